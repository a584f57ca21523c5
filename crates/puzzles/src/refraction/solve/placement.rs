//! A [`Shape`] with a step for each class, and its collisions. A move costs only the cells that it touches.

use super::shape::Shape;
use crate::refraction::evaluate::Graph;
use crate::refraction::rules::{Cell, Grid};

/// What is on one cell.
#[derive(Clone, Copy, Default)]
struct Load {
    /// The pieces and the beams.
    objects: i32,
    /// The sum of the pieces' weights.
    weight: i32,
}

/// A class that an edge leads to.
#[derive(Clone, Copy)]
struct Neighbour {
    class: usize,
    /// Whether the edge could run the opposite way, as neither end has another on that axis.
    is_reversible: bool,
}

/// A weight stops here, so that no sum of them overflows.
const MOST_WEIGHT: i32 = 1000;

pub struct Placement<'a> {
    graph: &'a Graph<'a>,
    shape: &'a Shape,
    grid: Grid,
    /// By axis, the difference that a step makes to a cell's number.
    strides: Vec<usize>,
    /// By class.
    steps: Vec<i64>,
    neighbours: Vec<Vec<Neighbour>>,
    /// By piece: its cell's number, and what it costs for each other object there.
    cells: Vec<usize>,
    weights: Vec<i32>,
    loads: Vec<Load>,
    /// The weight of all collisions, the length of all beams, and the cells that have something.
    collisions: i64,
    length: i64,
    used_cells: i64,
    effort: u64,
    /// The move under way: its classes, and the edges at their pieces.
    moved: Vec<usize>,
    edges: Vec<usize>,
    /// By class, how far the move takes it.
    shifts: Vec<i64>,
    /// By edge, whether the move has it.
    has_edge: Vec<bool>,
}

impl<'a> Placement<'a> {
    pub fn new(graph: &'a Graph, shape: &'a Shape, grid: Grid, steps: Vec<i64>) -> Self {
        let strides = Vec::from_iter(grid.axes().map(|it| (grid.width() as usize).pow(it as u32)));
        let mut cells = vec![0; graph.links.len()];
        for (class, &step) in shape.classes.iter().zip(&steps) {
            class.pieces.iter().for_each(|&it| cells[it] += step as usize * strides[class.axis]);
        }
        let mut neighbours = vec![Vec::new(); steps.len()];
        for (&(from, to), side) in graph.edges().iter().zip(&shape.sides) {
            let links = graph.links[from].iter().chain(&graph.links[to]);
            let is_reversible =
                links.filter(|it| shape.sides[it.0].axis() == side.axis()).count() == 2;
            let [from, to] = [from, to].map(|piece| shape.class_of[side.axis()][piece]);
            neighbours[from].push(Neighbour { class: to, is_reversible });
            neighbours[to].push(Neighbour { class: from, is_reversible });
        }
        let mut placement = Self {
            neighbours,
            graph,
            shape,
            grid,
            strides,
            cells,
            weights: vec![1; graph.links.len()],
            loads: vec![Load::default(); grid.cells() as usize],
            collisions: 0,
            length: 0,
            used_cells: 0,
            effort: 0,
            // The classes of one axis have every piece once.
            moved: (0..steps.len()).filter(|&class| shape.classes[class].axis == 0).collect(),
            edges: (0..graph.edges().len()).collect(),
            shifts: vec![0; steps.len()],
            has_edge: vec![false; graph.edges().len()],
            steps,
        };
        placement.count::<1>();
        placement.end_move();
        placement
    }

    pub fn collisions(&self) -> i64 {
        self.collisions
    }

    pub fn used_cells(&self) -> u64 {
        self.used_cells as u64
    }

    /// The classes, pieces and cells that it has visited.
    pub fn effort(&self) -> u64 {
        self.effort
    }

    pub fn step(&self, class: usize) -> i64 {
        self.steps[class]
    }

    /// By piece.
    pub fn cells(&self) -> Vec<Cell> {
        self.cells.iter().map(|&cell| self.grid.cell(cell as u64)).collect()
    }

    /// The numbers of the cells that an edge lights.
    #[inline]
    fn beam(&self, edge: usize) -> impl Iterator<Item = usize> + use<> {
        let (from, to) = self.graph.edges()[edge];
        let (from, to) = (self.cells[from], self.cells[to]);
        let (stride, end) = (self.strides[self.shape.sides[edge].axis()], from.max(to));
        let next = move |&cell: &usize| Some(cell + stride).filter(|&next| next < end);
        std::iter::successors(next(&from.min(to)), next)
    }

    /// Those of `pieces` that collide, and an end of each beam that does.
    pub fn colliding_pieces(&mut self, pieces: &[usize]) -> Vec<usize> {
        self.effort += self.length as u64 + pieces.len() as u64;
        let may_cross = !self.graph.task.wishes.forbids_crossings;
        let is_blocked = |load: Load| load.weight > 0 || load.objects > 1 && !may_cross;
        let edges = self.graph.edges().iter().enumerate();
        let blocked = edges.filter(|it| self.beam(it.0).any(|cell| is_blocked(self.loads[cell])));
        let crowded = pieces.iter().filter(|&&piece| self.loads[self.cells[piece]].objects > 1);
        crowded.copied().chain(blocked.map(|(_, ends)| ends.0)).collect()
    }

    /// Adds 1 to the weight of each piece that collides. If it `decays`, the others lose an eighth of their gains.
    pub fn reweigh(&mut self, pieces: &[usize], decays: bool) {
        for &piece in pieces {
            let (load, weight) = (&mut self.loads[self.cells[piece]], &mut self.weights[piece]);
            let change = match load.objects > 1 {
                true => i32::from(*weight < MOST_WEIGHT),
                false => -i32::from(decays) * ((*weight + 6) / 8),
            };
            *weight += change;
            load.weight += change;
            self.collisions += i64::from(change * (load.objects - 1));
        }
    }

    fn set_shift(&mut self, class: usize, shift: i64) {
        if std::mem::replace(&mut self.shifts[class], shift) == 0 && shift != 0 {
            self.moved.push(class);
        }
    }

    /// Plans to shift `classes`, which no edge joins to any other class of their axis.
    pub fn plan_shift(&mut self, classes: impl Iterator<Item = usize>, shift: i64) {
        classes.for_each(|class| self.set_shift(class, shift));
    }

    /// Plans to shift `class` and those in its way, or nothing if that takes over `most` pushes. If it `may_pass`, it
    /// turns round the edges that can be, and does not push along them.
    pub fn plan_push(&mut self, class: usize, shift: i64, may_pass: bool, mut most: usize) {
        if self.push(class, shift, may_pass, &mut most).is_none() {
            self.end_move();
        }
    }

    fn push(&mut self, class: usize, shift: i64, may_pass: bool, left: &mut usize) -> Option<()> {
        *left = left.checked_sub(1)?;
        self.set_shift(class, shift);
        let sign = shift.signum();
        let clear = self.steps[class] + shift + sign * i64::from(self.graph.spacing);
        for index in 0..self.neighbours[class].len() {
            let Neighbour { class: other, is_reversible } = self.neighbours[class][index];
            let is_ahead = (self.steps[other] - self.steps[class]) * sign > 0;
            let needed = clear - self.steps[other];
            if is_ahead && !(may_pass && is_reversible) && needed * sign > self.shifts[other] * sign
            {
                self.push(other, needed, may_pass, left)?;
            }
        }
        Some(())
    }

    /// Whether the move leaves `class` on the grid, and its edges long enough.
    fn fits(&self, class: usize) -> bool {
        let step = |class: usize| self.steps[class] + self.shifts[class];
        let is_apart =
            |it: &Neighbour| step(it.class).abs_diff(step(class)) >= self.graph.spacing.into();
        (0..self.grid.width().into()).contains(&step(class))
            && self.neighbours[class].iter().all(is_apart)
    }

    /// Makes the planned move if it fits, and raises the cost by no more than `allowance`.
    pub fn try_move(&mut self, length_cost: f64, allowance: f64) {
        if self.moved.iter().all(|&class| self.fits(class)) {
            for &piece in self.moved.iter().flat_map(|&it| &self.shape.classes[it].pieces) {
                for &(edge, ..) in &self.graph.links[piece] {
                    if !std::mem::replace(&mut self.has_edge[edge], true) {
                        self.edges.push(edge);
                    }
                }
            }
            let cost = |it: &Self| it.collisions as f64 + length_cost * it.length as f64;
            let most = cost(self) + allowance;
            self.shift(1);
            if cost(self) > most {
                self.shift(-1);
            }
        }
        self.end_move();
    }

    /// Makes the move, or with a `sign` of -1 takes it back.
    fn shift(&mut self, sign: i64) {
        self.count::<-1>();
        for &number in &self.moved {
            let (class, shift) = (&self.shape.classes[number], sign * self.shifts[number]);
            self.steps[number] += shift;
            let offset = shift as isize * self.strides[class.axis] as isize;
            for &piece in &class.pieces {
                self.cells[piece] = self.cells[piece].wrapping_add_signed(offset);
            }
        }
        self.count::<1>();
    }

    /// Puts the move's pieces and beams on the grid, or with a `CHANGE` of -1 takes them off.
    fn count<const CHANGE: i32>(&mut self) {
        let crossing = i32::from(self.graph.task.wishes.forbids_crossings);
        let (mut collisions, mut used_cells, mut pieces, mut length) = (0, 0, 0, 0);
        let mut change = |load: &mut Load, weight: i32| {
            let before = *load;
            load.objects += CHANGE;
            load.weight += CHANGE * weight;
            let others = if CHANGE > 0 { before } else { *load };
            collisions += i64::from(others.weight + (weight + crossing) * others.objects);
            used_cells += i64::from(others.objects == 0);
        };
        for &piece in self.moved.iter().flat_map(|&it| &self.shape.classes[it].pieces) {
            change(&mut self.loads[self.cells[piece]], self.weights[piece]);
            pieces += 1;
        }
        for &edge in &self.edges {
            for cell in self.beam(edge) {
                change(&mut self.loads[cell], 0);
                length += 1;
            }
        }
        self.collisions += i64::from(CHANGE) * collisions;
        self.used_cells += i64::from(CHANGE) * used_cells;
        self.length += i64::from(CHANGE) * length;
        self.effort += (pieces + length) as u64 + self.edges.len() as u64;
    }

    fn end_move(&mut self) {
        self.effort += 1 + self.moved.len() as u64;
        self.moved.drain(..).for_each(|class| self.shifts[class] = 0);
        self.edges.drain(..).for_each(|edge| self.has_edge[edge] = false);
    }
}
