//! The search for the best stable layout by a scenario's goal: simulated annealing and large-neighbourhood search on
//! `gridsmith-layout`, or as a baseline a plain genetic algorithm.

mod cheapen;
mod checkpoint;
mod classic;
mod game;
mod islands;
mod limits;
mod moves;
mod perturb;
mod plan;
mod ranking;
mod runs;
mod schedule;
mod search;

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
/// The answer has passed the referee. It is worth no less than the scenario's start, if that is stable and
/// allowed. There is none only if nothing stable was found that keeps to the locks and the limits.
pub fn solve(
    scenario: &Scenario,
    options: Options,
    control: &dyn Control,
) -> Result<Option<Answer>, SearchError> {
    let mut search = Search::new(scenario, options)?;
    search.run(control);
    Ok(search.best().cloned())
}
