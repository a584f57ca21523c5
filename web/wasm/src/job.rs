//! A search as a worker drives it.

use std::time::Duration;

use gridsmith_puzzles::run::Budget;
use serde::{Deserialize, Serialize};

use crate::json::Result;

/// The bytes that a search may take, of the four gibibytes that a module can address.
pub const MEMORY: u64 = 2 << 30;

/// A search's limits, and this worker's place among those that share it.
#[derive(Clone, Copy, Deserialize)]
pub struct Plan {
    pub seconds: Option<f64>,
    pub work: Option<u64>,
    pub seed: u64,
    pub population: Option<usize>,
    pub rank: usize,
    pub ranks: usize,
}

impl Plan {
    /// The limit on time by this worker's own clock, from now.
    pub fn deadline(&self) -> Result<Budget> {
        let time = self.seconds.map(Duration::try_from_secs_f64).transpose();
        let time = time.or(Err("expected a time in seconds, 0 or more"))?;
        Ok(time.map_or(Budget::unlimited(), Budget::time))
    }

    pub fn has_end(&self) -> bool {
        self.seconds.is_some() || self.work.is_some()
    }
}

#[derive(Clone, Copy, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Status {
    pub is_over: bool,
    /// It grows whenever the answer changes, and is 0 while there is none.
    pub revision: u64,
    pub work: u64,
    /// The share that is done, if the search has an end.
    pub done: Option<f64>,
    pub score: Option<f64>,
}

pub trait Job {
    /// See [`Search::step`](crate::Search::step).
    fn step(&mut self, spent: f64, messages: Vec<Vec<u8>>) -> Result<Option<Vec<u8>>>;

    fn status(&self) -> Status;

    /// The JSON of the best answer so far, or of why there is none.
    fn answer(&self, is_last: bool) -> Result<String>;
}

/// A search that is over before it starts, with the JSON that says why.
pub struct Refuted(pub String);

impl Job for Refuted {
    fn step(&mut self, _: f64, _: Vec<Vec<u8>>) -> Result<Option<Vec<u8>>> {
        Ok(None)
    }

    fn status(&self) -> Status {
        Status { is_over: true, ..Status::default() }
    }

    fn answer(&self, _: bool) -> Result<String> {
        Ok(self.0.clone())
    }
}
