//! The clauses that every search starts with: a direction for each edge, and coordinates that follow.
//!
//! Coordinates are in order encoding, one literal for each "at least", so the size grows in step with the
//! width. Nothing here keeps pieces apart: see `lazy` and `cells`.

use std::collections::HashMap;

use batsat::Lit;
use gridsmith_run::Random;

use super::formula::Formula;
use crate::refraction::evaluate::Graph;
use crate::refraction::rules::{Cell, Grid, Kind, Sense, Side};

pub struct Model<'a> {
    pub graph: &'a Graph<'a>,
    /// The part of the grid that is searched.
    pub grid: Grid,
    pub formula: Formula<'a>,
    /// The pieces that are searched, in breadth-first order.
    pub pieces: Vec<usize>,
    /// By edge and side: the edge leaves its first piece by that side.
    leaves: Vec<Vec<Lit>>,
    /// By edge and axis: the edge runs along that axis.
    pub along: Vec<Vec<Lit>>,
    /// By piece, and then by axis and step from 0 to the width: its coordinate is at least that.
    steps: Vec<Vec<Lit>>,
    /// For the pieces whose ports are searched too, by sense and side.
    pub ports: HashMap<usize, [Vec<Lit>; 2]>,
    /// Literals that have been made on demand.
    pub below: HashMap<(usize, usize, usize), Lit>,
    pub on: HashMap<(usize, Cell), Lit>,
}

impl<'a> Model<'a> {
    pub fn new(
        graph: &'a Graph,
        grid: Grid,
        pieces: Vec<usize>,
        mut formula: Formula<'a>,
        random: &mut Random,
    ) -> Self {
        let leaves = graph.edges().iter().map(|_| {
            let first_try = random.below(2 * grid.dimensions());
            (0..2 * grid.dimensions()).map(|side| formula.fresh(side == first_try)).collect()
        });
        let leaves = leaves.collect();
        let mut model = Self::with_leaves(graph, grid, pieces, formula, leaves);
        model.add_axes(|formula, [a, b]| !formula.all_of(&[!a, !b]));
        for piece in model.pieces.clone() {
            model.add_coordinates(piece, random);
            model.add_sides(piece);
        }
        (0..graph.edges().len()).for_each(|edge| model.add_beam(edge));
        model
    }

    /// A model without coordinates, whose search tries the edges' directions in a random order.
    pub fn of_directions(
        graph: &'a Graph,
        pieces: &[usize],
        mut formula: Formula<'a>,
        random: &mut Random,
    ) -> Self {
        let (grid, edges) = (graph.task.grid, graph.edges().len());
        let sides = 2 * grid.dimensions();
        let mut literals = Vec::from_iter((0..edges * sides).map(|_| formula.fresh(true)));
        random.shuffle(&mut literals);
        let leaves = literals.chunks(sides).map(<[Lit]>::to_vec).collect();
        let mut model = Self::with_leaves(graph, grid, pieces.to_vec(), formula, leaves);
        model.add_axes(Formula::either);
        pieces.iter().for_each(|&piece| model.add_sides(piece));
        model
    }

    fn with_leaves(
        graph: &'a Graph,
        grid: Grid,
        pieces: Vec<usize>,
        formula: Formula<'a>,
        leaves: Vec<Vec<Lit>>,
    ) -> Self {
        let steps = vec![Vec::new(); graph.links.len()];
        let (along, ports, below, on) = Default::default();
        Self { graph, grid, formula, pieces, leaves, along, steps, ports, below, on }
    }

    /// The piece's coordinate is at least `step`.
    pub fn at_least(&self, piece: usize, axis: usize, step: u32) -> Lit {
        let width = self.grid.width();
        self.steps[piece][axis * (width as usize + 1) + step.min(width) as usize]
    }

    /// The edge meets `piece`, one of its ends, on this side of it.
    pub fn meets(&self, edge: usize, piece: usize, side: Side) -> Lit {
        let side = if self.graph.edges()[edge].0 == piece { side } else { side.opposite() };
        self.leaves[edge][usize::from(side.0)]
    }

    /// Literals that all hold just when `piece` is on `cell`.
    pub fn being_on(&self, piece: usize, cell: Cell) -> Vec<Lit> {
        let both = |axis: usize| {
            [self.at_least(piece, axis, cell[axis]), !self.at_least(piece, axis, cell[axis] + 1)]
        };
        self.grid.axes().flat_map(both).collect()
    }

    /// By piece, its cell in the last solution; 0 for those that are not searched.
    pub fn cells(&self) -> Vec<Cell> {
        let mut cells = vec![Cell::default(); self.steps.len()];
        for &piece in &self.pieces {
            for (step, literals) in cells[piece]
                .iter_mut()
                .zip(self.steps[piece].chunks(self.grid.width() as usize + 1))
            {
                *step =
                    literals[1..].partition_point(|&literal| self.formula.holds(literal)) as u32;
            }
        }
        cells
    }

    /// By edge, the side by which it leaves its first piece in the last solution.
    pub fn sides(&self) -> Vec<Side> {
        let chosen = |leaves: &Vec<Lit>| leaves.iter().position(|&it| self.formula.holds(it));
        self.leaves.iter().map(|it| Side(chosen(it).expect("an edge has a side") as u8)).collect()
    }

    /// Each edge leaves by one side. `either` makes the literal for the two sides of an axis.
    fn add_axes(&mut self, either: impl Fn(&mut Formula<'a>, [Lit; 2]) -> Lit) {
        let formula = &mut self.formula;
        for leaves in &self.leaves {
            let along = Vec::from_iter(leaves.chunks(2).map(|it| either(formula, [it[0], it[1]])));
            leaves.chunks(2).for_each(|sides| formula.at_most_one(sides));
            formula.at_most_one(&along);
            formula.add(along.iter().copied());
            self.along.push(along);
        }
    }

    fn add_coordinates(&mut self, piece: usize, random: &mut Random) {
        let (formula, width) = (&mut self.formula, self.grid.width());
        for _ in 0..self.grid.dimensions() {
            let first_try = random.below(width as usize) as u32;
            let mut last = formula.truth;
            self.steps[piece].push(last);
            for step in 1..=width {
                let next =
                    if step < width { formula.fresh(step <= first_try) } else { !formula.truth };
                formula.add([!next, last]);
                self.steps[piece].push(next);
                last = next;
            }
        }
        for &(axis, step) in &self.graph.pins[piece].steps {
            self.formula.add([self.at_least(piece, axis, step)]);
            self.formula.add([!self.at_least(piece, axis, step + 1)]);
        }
    }

    /// A side carries one beam, and a bender's two beams are on different axes.
    fn add_sides(&mut self, piece: usize) {
        let links = &self.graph.links[piece];
        for side in self.grid.sides() {
            let beams: Vec<Lit> =
                links.iter().map(|link| self.meets(link.0, piece, side)).collect();
            self.formula.at_most_one(&beams);
        }
        if let (Kind::Bender, [one, other], 2..) =
            (self.graph.kind(piece), &links[..], self.grid.dimensions())
        {
            self.along[one.0]
                .iter()
                .zip(&self.along[other.0])
                .for_each(|(&a, &b)| self.formula.add([!a, !b]));
        }
        if self.graph.pins[piece].ports != [0; 2] {
            self.add_ports(piece);
        }
    }

    /// Searches the piece's spare ports too.
    pub fn add_ports(&mut self, piece: usize) {
        if self.ports.contains_key(&piece) {
            return;
        }
        let (kind, sides) = (self.graph.kind(piece), self.grid.sides());
        let ports: [Vec<Lit>; 2] =
            Sense::ALL.map(|_| sides.clone().map(|_| self.formula.fresh(false)).collect());
        for (sense, literals) in Sense::ALL.into_iter().zip(&ports) {
            let count = self.graph.port_rule(piece).counts[sense as usize];
            self.formula.at_most(count, literals);
            self.formula
                .at_most(literals.len() - count, &Vec::from_iter(literals.iter().map(|&it| !it)));
            for (side, &port) in sides.clone().zip(literals) {
                for link in self.graph.links[piece].iter().filter(|link| link.2 == sense) {
                    self.formula.add([!self.meets(link.0, piece, side), port]);
                }
                if self.graph.pins[piece].ports[sense as usize] & side.bit() != 0 {
                    self.formula.add([port]);
                }
            }
        }
        for side in 0..ports[0].len() {
            self.formula.add([!ports[0][side], !ports[1][side]]);
            if kind == Kind::Bender && self.grid.dimensions() > 1 {
                self.formula.add([!ports[0][side], !ports[1][side ^ 1]]);
            }
        }
        self.ports.insert(piece, ports);
    }

    /// `condition` requires `high` to be at least `gap` steps beyond `low`.
    pub fn add_gap(&mut self, condition: Lit, axis: usize, [low, high]: [usize; 2], gap: u32) {
        if self.formula.is_abandoned() {
            return;
        }
        for step in 0..self.grid.width() {
            self.formula.add([
                !condition,
                !self.at_least(low, axis, step),
                self.at_least(high, axis, step.saturating_add(gap)),
            ]);
        }
    }

    /// The two ends have the same step on every axis but the edge's, and on that one are at least the spacing apart.
    fn add_beam(&mut self, edge: usize) {
        let (from, to) = self.graph.edges()[edge];
        for side in self.grid.sides() {
            let (leaves, [low, high]) = (
                self.meets(edge, from, side),
                if side.faces_larger() { [from, to] } else { [to, from] },
            );
            self.add_gap(leaves, side.axis(), [low, high], self.graph.spacing);
            self.add_gap(!leaves, side.axis(), [high, low], 0);
        }
    }
}
