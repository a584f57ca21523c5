//! Limits how often side work, such as saving, is done during a search.

use std::time::{Duration, Instant};

/// Runs a task at most once in each interval, and for at most a twentieth of the time.
pub struct Throttle {
    interval: Duration,
    /// When the task last ended, and how long it took.
    last: Option<(Instant, Duration)>,
}

impl Throttle {
    /// The first run is due at once.
    pub fn every(interval: Duration) -> Self {
        Self { interval, last: None }
    }

    pub fn if_due(&mut self, task: impl FnOnce()) {
        self.after(self.interval, task);
    }

    /// Whether a run is due, for a task too quick to time. If so, it counts as done.
    pub fn take_turn(&mut self) -> bool {
        self.after(self.interval, || {})
    }

    /// Runs `task` without waiting for the interval, if that keeps within its share of the time.
    pub fn if_cheap(&mut self, task: impl FnOnce()) {
        self.after(Duration::ZERO, task);
    }

    fn after(&mut self, interval: Duration, task: impl FnOnce()) -> bool {
        let start = Instant::now();
        let is_due = self.last.is_none_or(|(end, cost)| start - end >= interval.max(20 * cost));
        if is_due {
            task();
            self.last = Some((Instant::now(), start.elapsed()));
        }
        is_due
    }
}
