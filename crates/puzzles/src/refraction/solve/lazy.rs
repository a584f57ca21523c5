//! Lazy constraints: clauses that are added only once a solution violates them. Most never are.

use std::collections::{HashMap, HashSet};

use batsat::Lit;

use super::model::Model;
use crate::refraction::evaluate::between;
use crate::refraction::rules::{Cell, Kind, Pose, Sense, Side, Symmetry};

/// A piece, or an edge with its ends.
#[derive(Clone, Copy)]
enum Object {
    Piece(usize),
    Edge(usize),
}

impl Model<'_> {
    /// A literal that requires `low` to be below `high` on `axis`.
    fn below(&mut self, axis: usize, low: usize, high: usize) -> Lit {
        if let Some(&literal) = self.below.get(&(axis, low, high)) {
            return literal;
        }
        let literal = self.formula.fresh(false);
        self.add_gap(literal, axis, [low, high], 1);
        if let Some(&above) = self.below.get(&(axis, high, low)) {
            self.formula.add([!literal, !above]);
        }
        self.below.insert((axis, low, high), literal);
        literal
    }

    /// Two objects that share no piece must be apart on some axis, while their edges run as they do now.
    fn separate(&mut self, objects: [Object; 2], cells: &[Cell]) {
        let mut clause = Vec::new();
        let ends = objects.map(|object| match object {
            Object::Piece(piece) => [piece; 2],
            Object::Edge(edge) => {
                let (from, to) = self.graph.edges()[edge];
                clause.extend(
                    Side::towards(&cells[from], &cells[to]).map(|it| !self.meets(edge, from, it.0)),
                );
                [from, to]
            }
        });
        for axis in self.grid.axes() {
            let [one, other] =
                ends.map(|[from, to]| match cells[from][axis].cmp(&cells[to][axis]) {
                    std::cmp::Ordering::Less => [from, to],
                    std::cmp::Ordering::Equal => [from, from],
                    std::cmp::Ordering::Greater => [to, from],
                });
            clause.extend([self.below(axis, one[1], other[0]), self.below(axis, other[1], one[0])]);
        }
        self.formula.add(clause);
    }

    /// Rules out each overlap, blocked beam and forbidden crossing in `cells`. Says whether there was any.
    pub fn forbid_collisions(&mut self, cells: &[Cell]) -> bool {
        let (mut owners, mut lights, mut found) = (HashMap::new(), HashMap::new(), Vec::new());
        for &piece in &self.pieces {
            found.extend(
                owners
                    .insert(cells[piece], piece)
                    .map(|other| [Object::Piece(piece), Object::Piece(other)]),
            );
        }
        for (edge, &(from, to)) in self.graph.edges().iter().enumerate() {
            for cell in between(cells[from], cells[to]) {
                found.extend(
                    owners.get(&cell).map(|&piece| [Object::Edge(edge), Object::Piece(piece)]),
                );
                if self.graph.task.wishes.forbids_crossings {
                    found.extend(
                        lights
                            .insert(cell, edge)
                            .map(|other| [Object::Edge(edge), Object::Edge(other)]),
                    );
                }
            }
        }
        found.iter().for_each(|&objects| self.separate(objects, cells));
        !found.is_empty()
    }

    /// Rules out the cells of all searched pieces together.
    pub fn forbid_placement(&mut self, cells: &[Cell]) {
        let clause: Vec<Lit> =
            self.pieces.iter().flat_map(|&piece| self.being_on(piece, cells[piece])).collect();
        self.formula.add(clause.into_iter().map(|literal| !literal));
    }

    /// A literal that holds just when `piece` is on `cell`.
    fn on(&mut self, piece: usize, cell: Cell) -> Lit {
        let known = self.on.get(&(piece, cell)).copied();
        let literal = known.unwrap_or_else(|| self.formula.all_of(&self.being_on(piece, cell)));
        *self.on.entry((piece, cell)).or_insert(literal)
    }

    /// Where all pieces and ports are searched: rules out each extra beam, unless something comes between.
    pub fn forbid_extra_beams(&mut self, poses: &[Pose]) -> bool {
        let cells: Vec<Cell> = poses.iter().map(|pose| pose.cell).collect();
        let mut lines = self.graph.sight_lines(&self.pieces, &cells);
        lines.retain(|&line| super::extend::is_extra(self.graph, poses, line));
        for &(from, side, to) in &lines {
            let port = |piece: usize, side: Side, sense: Sense| {
                self.ports[&piece][sense as usize][usize::from(side.0)]
            };
            let mut clause =
                vec![!port(from, side, Sense::Out), !port(to, side.opposite(), Sense::In)];
            clause.extend([!self.on(from, cells[from]), !self.on(to, cells[to])]);
            for cell in between(cells[from], cells[to]) {
                if self.formula.is_abandoned() {
                    return true;
                }
                clause
                    .extend((0..self.pieces.len()).map(|index| self.on(self.pieces[index], cell)));
            }
            self.formula.add(clause);
        }
        !lines.is_empty()
    }

    /// Where all blockers are searched: requires an image for each blocker that lacks one.
    pub fn forbid_asymmetry(&mut self, symmetry: Symmetry, cells: &[Cell]) -> bool {
        let blockers: Vec<usize> = self
            .pieces
            .iter()
            .copied()
            .filter(|&it| self.graph.kind(it) == Kind::Blocker)
            .collect();
        let (taken, grid): (HashSet<Cell>, _) =
            (blockers.iter().map(|&piece| cells[piece]).collect(), self.grid);
        let lone = blockers
            .iter()
            .map(|&piece| cells[piece])
            .filter(|&cell| !taken.contains(&symmetry.image(grid, cell)));
        let lone: Vec<Cell> = lone.collect();
        for &cell in &lone {
            if self.formula.is_abandoned() {
                break;
            }
            let [here, there] = [cell, symmetry.image(grid, cell)].map(|cell| {
                let absent: Vec<Lit> =
                    blockers.iter().map(|&piece| !self.on(piece, cell)).collect();
                self.formula.all_of(&absent)
            });
            self.formula.add([here, !there]);
            self.formula.add([!here, there]);
        }
        !lone.is_empty()
    }
}
