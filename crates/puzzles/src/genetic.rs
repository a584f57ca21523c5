//! What the puzzles that breed their answers share: Reactor Idle, IC2, railroads and games from rules files.

use std::convert::Infallible;
use std::fmt;
use std::sync::Arc;

pub use gridsmith_evolve::{EvolveError, Exchange};
use gridsmith_run::{Control, Progress, StopReason};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// An algorithm, for a puzzle that has two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Method {
    /// A small population whose operators and local search know the puzzle.
    #[default]
    Tuned,
    /// The textbook genetic algorithm, as a baseline.
    Classic,
}

/// `tuned` or `classic`.
impl fmt::Display for Method {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(if *self == Self::Tuned { "tuned" } else { "classic" })
    }
}

/// Why a search cannot start or carry on. `C` is a puzzle's own cause, if it has one.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError<C = Infallible> {
    /// The problem can have no answer.
    #[error(transparent)]
    Impossible(C),
    /// The population is too small for this puzzle.
    #[error("the population is {0}, but must be at least 2")]
    Population(usize),
    /// The genetic algorithm refuses the options.
    #[error(transparent)]
    Evolve(#[from] EvolveError),
    /// The checkpoint was saved from a search of something else.
    #[error("the checkpoint is for another problem")]
    OtherProblem,
    /// The checkpoint's contents do not fit together.
    #[error("the checkpoint is damaged")]
    Damaged,
}

/// A puzzle builds its own space, so the engine can refuse only the options or a checkpoint.
#[cfg(any(feature = "reactor", feature = "ic2", feature = "game"))]
impl<C> From<gridsmith_layout::LayoutError> for SearchError<C> {
    fn from(error: gridsmith_layout::LayoutError) -> Self {
        match error {
            gridsmith_layout::LayoutError::Evolve(error) => Self::Evolve(error),
            _ => Self::Damaged,
        }
    }
}

pub(crate) mod private {
    /// Keeps [`GeneticSearch`](super::GeneticSearch) free to grow.
    pub trait Sealed {}
}

/// A search that can be stepped, watched, saved and shared among processes. Its steps run on the current rayon
/// pool, and its unit of work is a generation. Each puzzle's `Search` has its own `new`, `resume` and `best`.
pub trait GeneticSearch: private::Sealed {
    /// The name of the puzzle's module.
    const PUZZLE: &'static str;
    /// All that decides its course, besides its problem and its budget.
    type Options: Copy + PartialEq;
    /// What `resume` takes. It has a fingerprint of the problem.
    type Checkpoint: Serialize + DeserializeOwned;

    /// The options that it was started with.
    fn options(&self) -> Self::Options;

    /// The search as of its last whole generation. It costs a copy of the population.
    fn checkpoint(&self) -> Self::Checkpoint;

    /// The generations finished, the best answer's score, and the mean of a population that need not all
    /// be answers.
    fn progress(&self) -> Progress;

    /// Why it should go no further, if it should not.
    fn stop_reason(&self, control: &dyn Control) -> Option<StopReason>;

    /// Breeds a generation or a few, and says whether that gave a new answer. It does nothing once there is
    /// a reason to stop.
    fn seek(&mut self, control: &dyn Control) -> bool;

    /// Shares the work with the other ranks of `exchange`. See
    /// [`Evolution::distribute`](gridsmith_evolve::Evolution::distribute).
    fn distribute(&mut self, exchange: Arc<dyn Exchange>);

    /// Steps until there is a reason to stop, and gives it. It reports to `control` after each step.
    fn run(&mut self, control: &dyn Control) -> StopReason {
        loop {
            if let Some(reason) = self.stop_reason(control) {
                return reason;
            }
            self.seek(control);
            control.report(self.progress());
        }
    }
}

/// Tells a checkpoint's problem from any other, by a text that describes it.
pub(crate) fn fingerprint(description: &str) -> String {
    format!("{:016x}", crate::checksum(description.as_bytes()))
}
