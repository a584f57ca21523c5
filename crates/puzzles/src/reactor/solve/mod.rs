//! The search for the most powerful stable layout.

mod answer;
mod classic;
mod search;
mod tidy;
mod tuned;

use gridsmith_evolve::SettingsError;
use gridsmith_run::Control;
use serde::{Deserialize, Serialize};

pub use self::answer::Answer;
pub use self::search::{Checkpoint, Search};
use super::Scenario;

/// An algorithm.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Method {
    /// A population that anneals layouts together with their heat and water.
    Tuned,
    /// The plain genetic algorithm of Ebert's thesis, guided by the one-step evaluator: the baseline.
    Classic,
}

/// All that decides the course of a search, besides its scenario and its budget.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Options {
    /// The algorithm.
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
}

impl Default for Options {
    fn default() -> Self {
        Self::new(Method::Tuned, 4)
    }
}

/// Why a search cannot start or carry on.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    /// The population is below 2.
    #[error("the population is {0}, but must be at least 2")]
    Population(usize),
    /// The genetic algorithm refuses the options, or the checkpoint's population.
    #[error(transparent)]
    Settings(#[from] SettingsError),
    /// The checkpoint was saved from a search of something else.
    #[error("it is for another scenario")]
    OtherScenario,
    /// The checkpoint's contents do not fit together.
    #[error("it is damaged")]
    Damaged,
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
    while !search.is_over(control) {
        search.step(control);
        control.report(search.progress());
    }
    Ok(search.best().cloned())
}
