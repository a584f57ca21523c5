//! Work that is done now and then beside a search, such as saving it.

use std::time::{Duration, Instant};

#[derive(Clone, Copy)]
pub struct Chore {
    interval: Duration,
    due: Instant,
}

impl Chore {
    pub fn every(interval: Duration) -> Self {
        Self { interval, due: Instant::now() + interval }
    }

    /// Does `work` if it is due. Slow work comes less often, to cost under a twentieth of the time.
    pub fn if_due(&mut self, work: impl FnOnce()) {
        let start = Instant::now();
        if start >= self.due {
            work();
            self.due = Instant::now() + self.interval.max(20 * start.elapsed());
        }
    }
}
