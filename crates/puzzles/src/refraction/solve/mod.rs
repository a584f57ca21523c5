//! A SAT solver (CDCL) on an order encoding, with lazily added constraints and a parallel portfolio. It finds an
//! embedding, or proves that there is none.
//!
//! [`presolve`] looks for a simple refutation. [`model`] encodes the pieces that have an edge or a pin, and
//! [`implied`] adds implied and symmetry-breaking clauses. [`search`] solves that relaxation, and adds the clauses
//! that its solution violates ([`lazy`], [`cells`]) until it violates none. [`extend`] then places the other pieces.
//!
//! That encoding grows with pieces times width. So a large mission is first tried in two cheaper stages, which may
//! give up: [`shape`] finds the edges' directions, and [`coordinates`] the cells.

mod cells;
mod coordinates;
mod extend;
mod formula;
mod implied;
mod lazy;
mod model;
mod placement;
mod presolve;
mod search;
mod shape;

use std::cell::Cell;
use std::collections::HashSet;
use std::fmt;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::ControlFlow;

use gridsmith_run::{Control, Progress, Random, StopFlag};

pub use self::presolve::Reason;
use self::search::SearchResult;
use super::evaluate::{Graph, TaskError};
use super::referee::{Layout, judge_unless};
use super::rules::{Atom, Pose, Task, atoms};
use crate::builders::builders;

/// After this many repeats in a row, further embeddings are listed in order and not drawn at random.
const MOST_REPEATS: usize = 20;
/// Past this many embeddings they are listed too, since a list cannot repeat and so needs no record of them.
const MOST_REMEMBERED: usize = 1_000_000;
/// Listing gives way to random draws after this many checks of the stop flag without an embedding.
const MOST_IDLE_POLLS: u32 = 200;

/// An embedding of this many pieces is dropped if time is up when it is found, as checking it takes long.
const LARGE_EMBEDDING: usize = 4096;

/// All that decides a search's result, besides its task and its budget.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Options {
    /// Different seeds give different layouts. On one thread, the same seed gives the same.
    pub seed: u64,
    /// How many different embeddings to look for: at least 1, or `usize::MAX` for all.
    pub models: usize,
}

impl Options {
    builders!(with_seed(seed: u64), with_models(models: usize));
}

impl Default for Options {
    fn default() -> Self {
        Self { seed: 1, models: 1 }
    }
}

/// An embedding that has passed the referee.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Embedding {
    /// Its atoms, piece by piece.
    pub atoms: Vec<Atom>,
    /// What they come to.
    pub layout: Layout,
}

/// Its atoms, on one line.
impl fmt::Display for Embedding {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&Vec::from_iter(self.atoms.iter().map(Atom::to_string)).join(" "))
    }
}

/// What a search has found out.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    /// There are embeddings.
    #[non_exhaustive]
    Satisfiable {
        /// At least one, and all different.
        embeddings: Vec<Embedding>,
        /// Whether there are no others.
        are_all: bool,
    },
    /// It is proved that there is none.
    Unsatisfiable(Reason),
    /// The budget ran out first.
    Unknown,
}

/// An [`Outcome`] without its embeddings.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Summary {
    /// There are embeddings.
    #[non_exhaustive]
    Satisfiable {
        /// How many were found.
        models: usize,
        /// Whether there are no others.
        are_all: bool,
    },
    /// It is proved that there is none.
    Unsatisfiable(Reason),
    /// The budget ran out first.
    Unknown,
}

impl Summary {
    /// How many embeddings were found.
    pub fn models(&self) -> usize {
        if let Self::Satisfiable { models, .. } = self { *models } else { 0 }
    }
}

/// Runs one search on each thread, and takes the first result.
fn run_portfolio(
    graph: &Graph,
    seed: u64,
    round: u64,
    control: &dyn Control,
) -> Result<SearchResult, TaskError> {
    let is_settled = StopFlag::new();
    let worker = |configuration: usize| {
        let should_stop = || is_settled.is_raised() || control.is_over(round);
        let result = search::run(
            graph,
            configuration,
            &mut Random::stream(seed, &[round, configuration as u64]),
            &should_stop,
        );
        is_settled.raise();
        Some(result).filter(|result| !matches!(result, Ok(SearchResult::Stopped)))
    };
    #[cfg(feature = "threads")]
    let result = {
        use rayon::prelude::*;
        (0..rayon::current_num_threads()).into_par_iter().with_max_len(1).find_map_any(worker)
    };
    #[cfg(not(feature = "threads"))]
    let result = worker(0);
    result.unwrap_or(Ok(SearchResult::Stopped))
}

/// Counts the different embeddings that a search meets, and hands each on once the referee has accepted it.
struct Collector<'a> {
    task: &'a Task,
    control: &'a dyn Control,
    visit: &'a mut dyn FnMut(Embedding) -> ControlFlow<()>,
    wanted: usize,
    found: usize,
    /// Hashes of the first [`MOST_REMEMBERED`], as the embeddings themselves would soon fill the memory.
    seen: HashSet<[u64; 2]>,
    /// Whether no more are wanted.
    is_done: bool,
    error: Option<TaskError>,
}

impl Collector<'_> {
    /// Says whether the embedding is new.
    fn offer(&mut self, poses: &[Pose]) -> bool {
        let hasher = BuildHasherDefault::<DefaultHasher>::default();
        let hash = [0_u8, 1].map(|half| hasher.hash_one((half, poses)));
        if self.seen.contains(&hash) {
            return false;
        } else if self.seen.len() < MOST_REMEMBERED {
            self.seen.insert(hash);
        }
        self.is_done = true;
        if poses.len() >= LARGE_EMBEDDING && self.control.should_stop() {
            return true;
        }
        let atoms = atoms(self.task, poses);
        let Some(layout) = judge_unless(self.task, &atoms, &|| self.control.should_stop()) else {
            return true;
        };
        if let Some(violation) = layout.violations.first() {
            self.error = Some(TaskError::Unconfirmed(violation.to_string()));
            return true;
        }
        self.found += 1;
        self.control.report(Progress::new(self.found as u64, self.found as f64, self.found as f64));
        self.is_done =
            (self.visit)(Embedding { atoms, layout }).is_break() || self.found >= self.wanted;
        true
    }

    /// Offers every embedding in order, and says whether that was finished. If it `may_give_up`, it does so
    /// when backtracking finds nothing for long, as long as all that it has found are remembered.
    fn list(&mut self, graph: &Graph, may_give_up: bool) -> bool {
        let (control, idle_polls) = (self.control, Cell::new(0));
        let is_impatient = Cell::new(may_give_up);
        let should_stop = || {
            idle_polls.set(idle_polls.get() + 1);
            control.should_stop() || is_impatient.get() && idle_polls.get() > MOST_IDLE_POLLS
        };
        super::enumerate::list(graph, &should_stop, |poses| {
            self.offer(poses);
            idle_polls.set(0);
            is_impatient.set(may_give_up && self.found < MOST_REMEMBERED);
            if self.is_done { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })
    }
}

/// Looks for embeddings until it has enough or `control` says to stop, with a portfolio on the current rayon
/// pool. The unit of work is one search for one embedding, and the score that it reports is the embeddings found.
///
/// It keeps them all. For very many, use [`solve_each`].
pub fn solve(task: &Task, options: Options, control: &dyn Control) -> Result<Outcome, TaskError> {
    let mut embeddings = Vec::new();
    let summary = solve_each(task, options, control, |embedding| {
        embeddings.push(embedding);
        ControlFlow::Continue(())
    })?;
    Ok(match summary {
        Summary::Satisfiable { are_all, .. } => Outcome::Satisfiable { embeddings, are_all },
        Summary::Unsatisfiable(reason) => Outcome::Unsatisfiable(reason),
        Summary::Unknown => Outcome::Unknown,
    })
}

/// As [`solve`], but it hands each embedding to `visit` as soon as the referee has accepted it, and keeps none.
/// `visit` may end the search.
pub fn solve_each(
    task: &Task,
    options: Options,
    control: &dyn Control,
    mut visit: impl FnMut(Embedding) -> ControlFlow<()>,
) -> Result<Summary, TaskError> {
    let graph = &Graph::new(task)?;
    if let Some(reason) = presolve::refute(graph) {
        return Ok(Summary::Unsatisfiable(reason));
    }
    let mut collector = Collector {
        task,
        control,
        visit: &mut visit,
        wanted: options.models,
        found: 0,
        seen: HashSet::new(),
        is_done: false,
        error: None,
    };
    let (mut repeats, mut are_all) = (0, false);
    for round in 0.. {
        match run_portfolio(graph, options.seed, round, control) {
            // A later search that proves too large takes nothing from those before it.
            Err(_) if round > 0 => break,
            Err(error) => return Err(error),
            Ok(SearchResult::Embedding(poses)) => {
                repeats = if collector.offer(&poses) { 0 } else { repeats + 1 }
            }
            Ok(SearchResult::Nothing) => return Ok(Summary::Unsatisfiable(Reason::Exhausted)),
            Ok(SearchResult::Stopped) => break,
        }
        // Where all are wanted, listing them is far quicker than drawing them, unless the mission is hard.
        if round == 0 && options.models > MOST_REMEMBERED && !collector.is_done {
            are_all = collector.list(graph, true);
        }
        if are_all || collector.is_done || collector.found > MOST_REMEMBERED {
            break;
        } else if repeats == MOST_REPEATS || collector.found == MOST_REMEMBERED {
            are_all = collector.list(graph, false);
            break;
        }
    }
    match (collector.error, collector.found) {
        (Some(error), _) => Err(error),
        (None, 0) => Ok(Summary::Unknown),
        (None, models) => Ok(Summary::Satisfiable { models, are_all }),
    }
}
