//! The search for the most powerful stable layout: simulated annealing and large-neighbourhood search on
//! `gridsmith-layout`, or as a baseline a plain genetic algorithm.

mod checkpoint;
mod classic;
mod game;
mod moves;
mod perturb;
mod ranking;
mod runs;
mod search;
mod tuned;

use gridsmith_run::Control;
use serde::{Deserialize, Serialize};

pub use self::checkpoint::Checkpoint;
pub use self::search::Search;
use super::{Answer, Scenario};
use crate::builders::builders;
use crate::genetic::{GeneticSearch, Method, SearchError};

/// All that decides the course of a search, besides its scenario and its budget.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Options {
    /// The tuned method anneals layouts together with their heat and water. The classic one is that of Ebert's
    /// thesis, guided by the one-step evaluator.
    pub method: Method,
    /// Fixes every random choice.
    pub seed: u64,
    /// How many layouts are bred side by side; at least 2.
    pub population: usize,
}

impl Options {
    /// Options that keep a machine with this many cores busy.
    pub fn new(method: Method, cores: usize) -> Self {
        let population = match method {
            Method::Tuned => cores.max(2),
            Method::Classic => classic::POPULATION,
        };
        Self { method, seed: 1, population }
    }

    builders!(with_seed(seed: u64), with_population(population: usize));
}

impl Default for Options {
    fn default() -> Self {
        Self::new(Method::Tuned, 4)
    }
}

/// Searches until `control` says to stop, on the current rayon pool.
///
/// The answer has passed the referee. There is none only if the locked parts are not stable by
/// themselves, and nothing was found that makes them so.
pub fn solve(
    scenario: &Scenario,
    options: Options,
    control: &dyn Control,
) -> Result<Option<Answer>, SearchError> {
    let mut search = Search::new(scenario, options)?;
    search.run(control);
    Ok(search.best().cloned())
}
