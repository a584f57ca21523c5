//! The search for the best design: a memetic algorithm on `gridsmith-layout`, whose local search is simulated annealing.

mod checkpoint;
mod game;
mod palette;
mod search;
mod tuning;

use gridsmith_run::Control;
use serde::{Deserialize, Serialize};

pub use self::checkpoint::Checkpoint;
pub use self::search::Search;
use super::answer::Answer;
use super::rules::brief::{Brief, Impossible};
use crate::builders::builders;
use crate::genetic::{self, GeneticSearch};

/// All that decides the course of a search, besides its brief and its budget.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Options {
    /// Fixes every random choice.
    pub seed: u64,
    /// How many designs are bred side by side.
    pub population: usize,
    /// How many distinct answers to keep.
    pub top: usize,
}

impl Options {
    /// Options that keep a machine with this many cores busy.
    pub fn new(cores: usize) -> Self {
        Self { seed: 1, population: (2 * cores).max(8), top: 1 }
    }

    builders!(with_seed(seed: u64), with_population(population: usize), with_top(top: usize));
}

impl Default for Options {
    fn default() -> Self {
        Self::new(4)
    }
}

/// Why a search cannot start or carry on.
pub type SearchError = genetic::SearchError<Impossible>;

/// Searches until `control` says to stop, on the current rayon pool. The answers, the best first, have
/// all passed the referee. There are none if no design that meets the brief was found.
pub fn solve(
    brief: &Brief,
    options: Options,
    control: &dyn Control,
) -> Result<Vec<Answer>, SearchError> {
    let mut search = Search::new(brief, options)?;
    search.run(control);
    Ok(search.answers().to_vec())
}
