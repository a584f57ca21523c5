//! The complete solver: it finds an embedding, or proves that there is none.

mod attempt;
mod cells;
mod collisions;
mod formula;
mod furnish;
mod hints;
mod model;
mod obstacles;

use std::collections::HashSet;
use std::ops::ControlFlow;

use gridsmith_run::{Control, Progress, Random, StopFlag};

use self::attempt::Finding;
pub(super) use self::hints::breadth_first;
pub use self::obstacles::Reason;
use super::evaluate::{Graph, TaskError};
use super::referee::{Layout, judge};
use super::rules::{Atom, Pose, Task, atoms};
use crate::builders::builders;

/// After this many repeats in a row, further embeddings are listed in order and not drawn at random.
const MOST_REPEATS: usize = 20;

/// All that decides the course of a search, besides its task and its budget.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// Different seeds give different layouts. On one thread, the same seed gives the same.
    pub seed: u64,
    /// How many different embeddings to look for; at least 1.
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
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Embedding {
    /// Its atoms, piece by piece.
    pub atoms: Vec<Atom>,
    /// What they come to.
    pub layout: Layout,
}

/// What a search has found out.
#[derive(Clone, Debug, PartialEq, Eq)]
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

/// The first finding of one search on each thread.
fn race(graph: &Graph, seed: u64, round: u64, control: &dyn Control) -> Result<Finding, TaskError> {
    let is_settled = StopFlag::new();
    let runner = |taste: usize| {
        let should_stop = || is_settled.is_raised() || control.is_over(round);
        let finding = attempt::run(
            graph,
            taste,
            &mut Random::stream(seed, &[round, taste as u64]),
            &should_stop,
        );
        is_settled.raise();
        Some(finding).filter(|finding| !matches!(finding, Ok(Finding::Stopped)))
    };
    #[cfg(feature = "threads")]
    let finding = {
        use rayon::prelude::*;
        (0..rayon::current_num_threads()).into_par_iter().with_max_len(1).find_map_any(runner)
    };
    #[cfg(not(feature = "threads"))]
    let finding = runner(0);
    finding.unwrap_or(Ok(Finding::Stopped))
}

fn confirm(task: &Task, poses: &[Pose]) -> Result<Embedding, TaskError> {
    let atoms = atoms(task, poses);
    let layout = judge(task, &atoms);
    match layout.violations.first() {
        Some(violation) => Err(TaskError::Unconfirmed(violation.to_string())),
        None => Ok(Embedding { atoms, layout }),
    }
}

/// Looks for embeddings until it has enough or `control` says to stop, with a portfolio on the current rayon
/// pool. The unit of work is one search for one embedding, and the score that it reports is the embeddings found.
pub fn solve(task: &Task, options: Options, control: &dyn Control) -> Result<Outcome, TaskError> {
    let graph = &Graph::new(task)?;
    if let Some(reason) = obstacles::find(graph) {
        return Ok(Outcome::Unsatisfiable(reason));
    }
    let (mut embeddings, mut seen, mut repeats) = (Vec::new(), HashSet::new(), 0);
    // Each is confirmed as it comes, so that the budget covers that too.
    let mut keep = |poses: &[Pose], embeddings: &mut Vec<_>| {
        seen.insert(poses.to_vec()).then(|| {
            embeddings.push(confirm(task, poses));
            control.report(Progress::new(seen.len() as u64, seen.len() as f64, seen.len() as f64));
        })
    };
    for round in 0.. {
        match race(graph, options.seed, round, control)? {
            Finding::Embedding(poses) => {
                repeats = keep(&poses, &mut embeddings).map_or(repeats + 1, |()| 0)
            }
            Finding::Nothing => return Ok(Outcome::Unsatisfiable(Reason::Exhausted)),
            Finding::Stopped if embeddings.is_empty() => return Ok(Outcome::Unknown),
            Finding::Stopped => break,
        }
        if embeddings.len() >= options.models || repeats == MOST_REPEATS {
            break;
        }
    }
    let are_all = repeats == MOST_REPEATS
        && super::count::list(graph, control, |poses| {
            keep(poses, &mut embeddings);
            if embeddings.len() < options.models {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        });
    Ok(Outcome::Satisfiable {
        embeddings: embeddings.into_iter().collect::<Result<_, _>>()?,
        are_all,
    })
}
