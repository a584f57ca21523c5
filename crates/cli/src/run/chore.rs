//! Work that is done now and then beside a search, such as saving it.

use std::time::{Duration, Instant};

/// However slow its work is, it takes under a twentieth of the time.
pub struct Chore {
    interval: Duration,
    /// When it last ended, and how long it took.
    last: Option<(Instant, Duration)>,
}

impl Chore {
    /// It is due at once.
    pub fn every(interval: Duration) -> Self {
        Self { interval, last: None }
    }

    pub fn if_due(&mut self, work: impl FnOnce()) {
        self.after(self.interval, work);
    }

    /// Whether it is due, for work that takes no time to speak of. If so, it counts as done.
    pub fn take_turn(&mut self) -> bool {
        self.after(self.interval, || {})
    }

    /// Does `work` ahead of its turn, if there is time for it.
    pub fn if_cheap(&mut self, work: impl FnOnce()) {
        self.after(Duration::ZERO, work);
    }

    fn after(&mut self, interval: Duration, work: impl FnOnce()) -> bool {
        let start = Instant::now();
        let is_due = self.last.is_none_or(|(end, cost)| start - end >= interval.max(20 * cost));
        if is_due {
            work();
            self.last = Some((Instant::now(), start.elapsed()));
        }
        is_due
    }
}
