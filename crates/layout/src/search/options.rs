//! What a user may choose of a search.

use serde::{Deserialize, Serialize};

/// All that decides the course of a search, besides its game and its budget.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Options {
    /// Fixes every random choice. The default is 1.
    pub seed: u64,
    /// How many layouts are annealed side by side. The default is one for each core, and at least 2, so give it for a
    /// run that is to repeat on another machine.
    pub population: usize,
    /// How many answers to keep that are unlike one another: 1.
    pub top: usize,
}

impl Default for Options {
    fn default() -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Self { seed: 1, population: cores.max(2), top: 1 }
    }
}

impl Options {
    /// Sets the [`seed`](Self::seed).
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets the [`population`](Self::population).
    #[must_use]
    pub fn with_population(self, population: usize) -> Self {
        Self { population, ..self }
    }

    /// Sets [`top`](Self::top).
    #[must_use]
    pub fn with_top(self, top: usize) -> Self {
        Self { top, ..self }
    }
}
