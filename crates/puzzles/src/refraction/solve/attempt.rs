//! One complete search. A portfolio runs several, which differ in their seeds and their tastes.

use batsat::Lit;
use gridsmith_run::Random;

use super::formula::Formula;
use super::furnish::{furnish, scatter, tighten};
use super::hints::breadth_first;
use super::model::Model;
use crate::refraction::evaluate::{Graph, TaskError};
use crate::refraction::rules::{Cell, Kind, Pose, Sense};

/// The most pieces times axes times width.
const MOST_COORDINATES: u64 = 1_000_000;
/// How often one placement is furnished, and how many placements are, before all pieces are searched.
const FURNISHINGS: usize = 12;
const PLACEMENTS: usize = 24;
/// By taste: the cells get their own clauses after one conflict for each so many pairs that those have.
const PAIRS_PER_CONFLICT: [f64; 3] = [8.0, 0.5, 1000.0];

pub enum Finding {
    Embedding(Vec<Pose>),
    Nothing,
    Stopped,
}

pub struct Attempt<'a> {
    model: Model<'a>,
    should_stop: &'a dyn Fn() -> bool,
    /// Whether every piece and port is searched, as some wishes may need. Otherwise the loose pieces are
    /// only a limit on the lit cells.
    is_whole: bool,
    most_lit: u64,
    /// The conflicts after which the cells get their own clauses, and their literals once they have.
    cells_due: u64,
    lit: Option<Vec<Lit>>,
    is_light_limited: bool,
}

impl<'a> Attempt<'a> {
    fn new(
        graph: &'a Graph,
        is_whole: bool,
        taste: usize,
        random: &mut Random,
        should_stop: &'a dyn Fn() -> bool,
    ) -> Result<Self, TaskError> {
        let (task, count) = (graph.task, graph.links.len());
        let pieces = breadth_first(
            graph,
            (0..count).filter(|&piece| is_whole || graph.is_bound(piece)).collect(),
        );
        let is_free = task.wishes.pins.is_empty() && (graph.is_movable() || !is_whole);
        // Closing up the gaps of a layout keeps it valid, so a wider grid than this offers nothing new.
        let useful_width = pieces.len().saturating_sub(1) as u64 * u64::from(graph.spacing) + 1;
        let grid = if is_free { task.grid.narrowed(useful_width) } else { task.grid };
        let size = (pieces.len() * grid.dimensions()) as u64 * u64::from(grid.width());
        if size > MOST_COORDINATES {
            return Err(TaskError::TooLarge { size, limit: MOST_COORDINATES });
        }
        let mut model = Model::new(graph, grid, pieces, Formula::new(random, should_stop), random);
        model.add_cycles();
        if is_free {
            model.break_symmetry();
        }
        if is_whole && task.wishes.forbids_extra_beams {
            (0..count)
                .filter(|&piece| graph.kind(piece) != Kind::Blocker)
                .for_each(|piece| model.add_ports(piece));
        }
        let pairs_per_conflict = PAIRS_PER_CONFLICT[taste % PAIRS_PER_CONFLICT.len()];
        let cells_due =
            model.cell_pairs().map_or(u64::MAX, |pairs| (pairs as f64 / pairs_per_conflict) as u64);
        let most_lit = task.grid.cells() - count as u64;
        Ok(Self {
            model,
            should_stop,
            is_whole,
            most_lit,
            cells_due,
            lit: None,
            is_light_limited: false,
        })
    }

    fn add_cells(&mut self, must_limit_light: bool) {
        if self.model.cell_pairs().is_some() {
            let lit = self.lit.get_or_insert_with(|| self.model.add_cells());
            // In a crowded grid the limit helps even before a solution has passed it.
            let is_crowded = self.most_lit < lit.len() as u64 / 3;
            if (must_limit_light || is_crowded) && !self.is_light_limited {
                self.is_light_limited = self.model.limit_light(lit, self.most_lit);
            }
        }
        self.cells_due = u64::MAX;
    }

    /// The cells of the searched pieces in a layout that leaves room for the rest, or why there are none.
    fn next_placement(&mut self) -> Result<Vec<Cell>, Finding> {
        let graph = self.model.graph;
        loop {
            if self.model.formula.conflicts() >= self.cells_due {
                self.add_cells(false);
            }
            match self.model.formula.solve(self.cells_due - self.model.formula.conflicts()) {
                Some(false) => return Err(Finding::Nothing),
                _ if (self.should_stop)() => return Err(Finding::Stopped),
                None => self.cells_due = 0,
                Some(true) => {
                    let found = self.model.cells();
                    if self.model.forbid_collisions(&found) {
                        continue;
                    }
                    let mut cells = found.clone();
                    let is_too_bright =
                        |cells: &[Cell]| graph.lit_cells(cells).len() as u64 > self.most_lit;
                    if graph.task.wishes.pins.is_empty() && !self.is_whole && is_too_bright(&cells)
                    {
                        tighten(graph, &self.model.pieces, &mut cells);
                    }
                    if !is_too_bright(&cells) {
                        return Ok(cells);
                    }
                    self.add_cells(true);
                    if !self.is_light_limited {
                        self.model.forbid_placement(&found);
                    }
                }
            }
        }
    }

    /// Searches the bound pieces and furnishes them. It gives up, with `None`, if the wishes keep failing.
    fn run_loosely(&mut self, random: &mut Random) -> Option<Finding> {
        let graph = self.model.graph;
        for tried in 0..PLACEMENTS {
            let mut cells = match self.next_placement() {
                Ok(cells) => cells,
                // Placements that were passed over might have been furnished in some other way.
                Err(Finding::Nothing) if tried > 0 => break,
                Err(finding) => return Some(finding),
            };
            for _ in 0..FURNISHINGS {
                if graph.task.wishes.pins.is_empty() {
                    scatter(graph.task.grid, &self.model.pieces, &mut cells, random);
                }
                if let Some(poses) = furnish(graph, &self.model.pieces, cells.clone(), random) {
                    return Some(Finding::Embedding(poses));
                } else if (self.should_stop)() {
                    return Some(Finding::Stopped);
                }
            }
            self.model.forbid_placement(&self.model.cells());
        }
        None
    }

    fn run_wholly(&mut self, random: &mut Random) -> Finding {
        let (graph, wishes) = (self.model.graph, &self.model.graph.task.wishes);
        loop {
            let cells = match self.next_placement() {
                Ok(cells) => cells,
                Err(finding) => return finding,
            };
            let mut pose = |piece: usize| {
                let formula = &self.model.formula;
                let bits = |literals: &Vec<Lit>| {
                    (0..)
                        .zip(literals)
                        .map(|(side, &it)| u16::from(formula.holds(it)) << side)
                        .sum()
                };
                let searched = self
                    .model
                    .ports
                    .get(&piece)
                    .map(|it| Sense::ALL.map(|sense| bits(&it[sense as usize])));
                let ports = searched.unwrap_or_else(|| {
                    graph.any_turn(graph.kind(piece), graph.needed_ports(piece, &cells), random)
                });
                Pose { cell: cells[piece], ports }
            };
            let poses: Vec<Pose> = (0..cells.len()).map(&mut pose).collect();
            let has_extra_beams =
                wishes.forbids_extra_beams && self.model.forbid_extra_beams(&poses);
            let is_lopsided = wishes
                .symmetry
                .is_some_and(|symmetry| self.model.forbid_asymmetry(symmetry, &cells));
            if !has_extra_beams && !is_lopsided {
                return Finding::Embedding(poses);
            }
        }
    }
}

/// Searches a task that has no simple obstacle, until it is settled or `should_stop`.
pub fn run(
    graph: &Graph,
    taste: usize,
    random: &mut Random,
    should_stop: &dyn Fn() -> bool,
) -> Result<Finding, TaskError> {
    let loosely = Attempt::new(graph, false, taste, random, should_stop)?.run_loosely(random);
    loosely.map_or_else(
        || Ok(Attempt::new(graph, true, taste, random, should_stop)?.run_wholly(random)),
        Ok,
    )
}
