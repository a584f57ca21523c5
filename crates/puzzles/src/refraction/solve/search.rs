//! One complete search. A portfolio runs several, which differ in their seeds and their configurations.

use batsat::Lit;
use gridsmith_run::Random;

use super::coordinates;
use super::extend::{apply_random_isometry, compact, extend};
use super::formula::Formula;
use super::model::Model;
use super::shape::{NoShape, Shape};
use crate::refraction::enumerate::breadth_first;
use crate::refraction::evaluate::{Graph, TaskError};
use crate::refraction::rules::{Cell, Kind, Pose, Sense};

/// The most pieces times axes times width.
const MOST_COORDINATES: u64 = 1_000_000;
/// From this many linked pieces on, the directions are searched first, and apart from the coordinates.
const LARGE_MISSION: usize = 128;
/// One shape is tried for each so many pieces, since the larger the mission, the less hope there is in the full search.
const PIECES_PER_SHAPE: u64 = 64;
/// The search for one shape gives up after this many conflicts for each piece.
const CONFLICTS_PER_PIECE: u64 = 50;
/// The tries to extend one placement to an embedding.
const EXTENSIONS: usize = 12;
/// The placements that are tried in that way, before all pieces and ports are encoded instead.
const PLACEMENTS: usize = 24;
/// When the clauses for single cells are added, by configuration: once the number of conflicts reaches their size
/// (pairs of a cell and a piece or an edge) divided by this. So the third configuration adds them almost at once.
const PAIRS_PER_CONFLICT: [f64; 3] = [8.0, 0.5, 1000.0];

pub enum SearchResult {
    Embedding(Vec<Pose>),
    Nothing,
    Stopped,
}

pub struct Search<'a> {
    model: Model<'a>,
    should_stop: &'a dyn Fn() -> bool,
    /// Whether every piece and port is searched, as some wishes may need. Otherwise the loose pieces are
    /// only a limit on the lit cells.
    is_full: bool,
    most_lit: u64,
    /// The conflicts after which the cells get their own clauses, and their literals once they have.
    cells_due: u64,
    lit: Option<Vec<Lit>>,
    is_light_limited: bool,
}

impl<'a> Search<'a> {
    fn new(
        graph: &'a Graph,
        is_full: bool,
        configuration: usize,
        random: &mut Random,
        should_stop: &'a dyn Fn() -> bool,
    ) -> Result<Self, TaskError> {
        let (task, count) = (graph.task, graph.links.len());
        let pieces = breadth_first(
            graph,
            (0..count).filter(|&piece| is_full || graph.is_constrained(piece)).collect(),
        );
        let is_free = task.wishes.pins.is_empty() && (graph.is_movable() || !is_full);
        // Closing up the gaps of a layout keeps it valid, so a wider grid than this offers nothing new.
        let useful_width = pieces.len().saturating_sub(1) as u64 * u64::from(graph.spacing) + 1;
        let grid = if is_free { task.grid.narrowed(useful_width) } else { task.grid };
        let size = (pieces.len() * grid.dimensions()) as u64 * u64::from(grid.width());
        if size > MOST_COORDINATES {
            return Err(TaskError::TooLarge { size, limit: MOST_COORDINATES });
        }
        let mut model = Model::new(graph, grid, pieces, Formula::new(random, should_stop), random);
        model.add_cycles(should_stop);
        if is_free {
            model.break_symmetry();
        }
        if is_full && task.wishes.forbids_extra_beams {
            (0..count)
                .filter(|&piece| graph.kind(piece) != Kind::Blocker)
                .for_each(|piece| model.add_ports(piece));
        }
        let pairs_per_conflict = PAIRS_PER_CONFLICT[configuration % PAIRS_PER_CONFLICT.len()];
        let cells_due =
            model.cell_pairs().map_or(u64::MAX, |pairs| (pairs as f64 / pairs_per_conflict) as u64);
        let most_lit = task.grid.cells() - count as u64;
        Ok(Self {
            model,
            should_stop,
            is_full,
            most_lit,
            cells_due,
            lit: None,
            is_light_limited: false,
        })
    }

    fn add_cells(&mut self, must_limit_light: bool) {
        if self.model.cell_pairs().is_some() {
            let lit = self.lit.get_or_insert_with(|| self.model.add_cells());
            // In a crowded grid the limit helps even before a solution has exceeded it.
            let is_crowded = self.most_lit < lit.len() as u64 / 3;
            if (must_limit_light || is_crowded) && !self.is_light_limited {
                self.is_light_limited = self.model.limit_light(lit, self.most_lit);
            }
        }
        self.cells_due = u64::MAX;
    }

    /// The cells of the searched pieces in a layout that leaves room for the rest, or why there are none.
    fn next_placement(&mut self) -> Result<Vec<Cell>, SearchResult> {
        let graph = self.model.graph;
        loop {
            if self.model.formula.conflicts() >= self.cells_due {
                self.add_cells(false);
            }
            match self.model.formula.solve(self.cells_due - self.model.formula.conflicts()) {
                Some(false) => return Err(SearchResult::Nothing),
                _ if self.model.formula.is_abandoned() || (self.should_stop)() => {
                    return Err(SearchResult::Stopped);
                }
                None => self.cells_due = 0,
                Some(true) => {
                    let found = self.model.cells();
                    if self.model.forbid_collisions(&found) {
                        continue;
                    }
                    let mut cells = found.clone();
                    let lights_too_many =
                        |cells: &[Cell]| graph.lit_cells(cells).len() as u64 > self.most_lit;
                    if graph.task.wishes.pins.is_empty() && !self.is_full && lights_too_many(&cells)
                    {
                        compact(graph, &self.model.pieces, &mut cells);
                    }
                    if !lights_too_many(&cells) {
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

    /// Places the constrained pieces, and extends that to the rest. It gives up, with `None`, if the wishes keep failing.
    fn run_relaxed(&mut self, random: &mut Random) -> Option<SearchResult> {
        let graph = self.model.graph;
        for tried in 0..PLACEMENTS {
            let cells = match self.next_placement() {
                Ok(cells) => cells,
                // Placements that were skipped might have been extended in some other way.
                Err(SearchResult::Nothing) if tried > 0 => break,
                Err(result) => return Some(result),
            };
            let result = try_extending(graph, &self.model.pieces, cells, random, self.should_stop);
            if result.is_some() {
                return result;
            }
            self.model.forbid_placement(&self.model.cells());
        }
        None
    }

    fn run_full(&mut self, random: &mut Random) -> SearchResult {
        let (graph, wishes) = (self.model.graph, &self.model.graph.task.wishes);
        loop {
            let cells = match self.next_placement() {
                Ok(cells) => cells,
                Err(result) => return result,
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
                    graph
                        .port_rule(piece)
                        .random_orientation(graph.needed_ports(piece, &cells), random)
                });
                Pose { cell: cells[piece], ports }
            };
            let poses: Vec<Pose> = (0..cells.len()).map(&mut pose).collect();
            let has_extra_beams =
                wishes.forbids_extra_beams && self.model.forbid_extra_beams(&poses);
            let is_asymmetric = wishes
                .symmetry
                .is_some_and(|symmetry| self.model.forbid_asymmetry(symmetry, &cells));
            if !has_extra_beams && !is_asymmetric {
                return SearchResult::Embedding(poses);
            }
        }
    }
}

/// Tries to extend a placement of `pieces` to an embedding. It gives up, with `None`, if the wishes keep failing.
fn try_extending(
    graph: &Graph,
    pieces: &[usize],
    mut cells: Vec<Cell>,
    random: &mut Random,
    should_stop: &dyn Fn() -> bool,
) -> Option<SearchResult> {
    (0..EXTENSIONS).find_map(|_| {
        if graph.task.wishes.pins.is_empty() {
            apply_random_isometry(graph.task.grid, pieces, &mut cells, random);
        }
        let poses = extend(graph, pieces, cells.clone(), random, should_stop);
        poses
            .map(SearchResult::Embedding)
            .or_else(|| should_stop().then_some(SearchResult::Stopped))
    })
}

/// For a large mission without pins: finds directions first, and then coordinates. It gives up with `None`.
fn run_shape_first(
    graph: &Graph,
    random: &mut Random,
    should_stop: &dyn Fn() -> bool,
) -> Option<SearchResult> {
    let pieces = Vec::from_iter((0..graph.links.len()).filter(|&it| graph.is_constrained(it)));
    if pieces.len() < LARGE_MISSION || !graph.task.wishes.pins.is_empty() {
        return None;
    }
    let count = pieces.len() as u64;
    for _ in 0..count / PIECES_PER_SHAPE {
        let conflicts = CONFLICTS_PER_PIECE * count;
        let shape = match Shape::find(graph, &pieces, conflicts, random, should_stop) {
            Ok(shape) => shape,
            Err(NoShape::Impossible) => return Some(SearchResult::Nothing),
            Err(NoShape::GaveUp) => break,
        };
        let cells = coordinates::find(graph, &pieces, &shape, random, should_stop);
        let result = cells.and_then(|it| try_extending(graph, &pieces, it, random, should_stop));
        if result.is_some() {
            return result;
        }
    }
    should_stop().then_some(SearchResult::Stopped)
}

/// Searches a task that presolving has not refuted, until it is settled or `should_stop`.
pub fn run(
    graph: &Graph,
    configuration: usize,
    random: &mut Random,
    should_stop: &dyn Fn() -> bool,
) -> Result<SearchResult, TaskError> {
    // It draws from a copy, so that the full search goes the same way whatever was tried before it.
    if let Some(result) = run_shape_first(graph, &mut random.clone(), should_stop) {
        return Ok(result);
    }
    let relaxed =
        Search::new(graph, false, configuration, random, should_stop)?.run_relaxed(random);
    relaxed.map_or_else(
        || Ok(Search::new(graph, true, configuration, random, should_stop)?.run_full(random)),
        Ok,
    )
}
