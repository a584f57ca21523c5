//! The ready-made control: a limit on time, on work or on both, and a stop flag.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
use std::time::Instant;

#[cfg(all(target_family = "wasm", target_os = "unknown"))]
use web_time::Instant;

use crate::{Control, StopReason};

/// A switch that stops a search from another thread or a signal handler. Clones share the switch.
#[derive(Clone, Debug, Default)]
pub struct StopFlag(Arc<AtomicBool>);

impl StopFlag {
    /// A flag that is not raised. Raising and asking each cost one atomic operation.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks every search that holds this flag to stop.
    pub fn raise(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`raise`](Self::raise) has been called.
    pub fn is_raised(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// For a signal handler that sets a flag of its own, as those of `signal-hook` do.
impl From<Arc<AtomicBool>> for StopFlag {
    fn from(flag: Arc<AtomicBool>) -> Self {
        Self(flag)
    }
}

/// A [`Control`] that ends a search at the first of its limits. Asking it costs O(1), and one reading of the
/// clock if it has a limit on time.
#[derive(Clone, Debug, Default)]
pub struct Budget {
    time: Option<(Instant, Duration)>,
    work: Option<u64>,
    stop: StopFlag,
}

impl Budget {
    /// No limit: the search runs until it is finished or meets a condition of its own.
    pub fn unlimited() -> Self {
        Self::default()
    }

    /// A budget of wall time, counted from now. On `wasm32-unknown-unknown` the clock is JavaScript's
    /// `performance.now()`, through wasm-bindgen.
    pub fn time(limit: Duration) -> Self {
        Self::default().with_time(limit)
    }

    /// A budget of work. It reads no clock, so the run repeats exactly.
    pub fn work(limit: u64) -> Self {
        Self::default().with_work(limit)
    }

    /// Adds a limit on wall time, counted from now.
    #[must_use]
    pub fn with_time(mut self, limit: Duration) -> Self {
        self.time = Some((Instant::now(), limit));
        self
    }

    /// Adds a limit on work.
    #[must_use]
    pub fn with_work(mut self, limit: u64) -> Self {
        self.work = Some(limit);
        self
    }

    /// Also stops when `flag` is raised.
    #[must_use]
    pub fn with_stop_flag(mut self, flag: StopFlag) -> Self {
        self.stop = flag;
        self
    }
}

impl Control for Budget {
    fn should_stop(&self) -> bool {
        self.stop.is_raised() || self.time.is_some_and(|(start, limit)| start.elapsed() >= limit)
    }

    fn spent(&self, work: u64) -> f64 {
        let share = |used: f64, limit: f64| if used >= limit { 1.0 } else { used / limit };
        let by_work = self.work.map_or(0.0, |limit| share(work as f64, limit as f64));
        let by_time = self.time.map_or(0.0, |(start, limit)| {
            share(start.elapsed().as_secs_f64(), limit.as_secs_f64())
        });
        by_work.max(by_time)
    }

    fn stop_reason(&self, work: u64) -> Option<StopReason> {
        if self.stop.is_raised() {
            Some(StopReason::Interrupted)
        } else if self.work.is_some_and(|limit| work >= limit) {
            Some(StopReason::Work)
        } else {
            self.should_stop().then_some(StopReason::Time)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn work_is_spent_in_proportion_and_never_interrupts_a_step() {
        let budget = Budget::work(8);
        assert_eq!([0, 2, 8, 9].map(|work| budget.spent(work)), [0.0, 0.25, 1.0, 1.0]);
        assert!(!budget.is_over(7) && budget.is_over(8) && !budget.should_stop());
    }

    #[test]
    fn empty_budgets_are_over_at_once() {
        assert!(Budget::work(0).is_over(0));
        assert!(Budget::time(Duration::ZERO).should_stop());
        assert_eq!(Budget::time(Duration::ZERO).spent(0), 1.0);
    }

    #[test]
    fn a_raised_flag_stops_the_search() {
        let flag = StopFlag::default();
        let budget = Budget::time(Duration::MAX).with_stop_flag(flag.clone());
        assert!(!budget.is_over(0));
        flag.raise();
        assert!(budget.should_stop());
        assert_eq!(budget.stop_reason(0), Some(StopReason::Interrupted));
    }

    #[test]
    fn each_limit_gives_its_own_reason() {
        let budget = Budget::time(Duration::MAX).with_work(3);
        assert_eq!([2, 3].map(|work| budget.stop_reason(work)), [None, Some(StopReason::Work)]);
        assert_eq!(budget.with_time(Duration::ZERO).stop_reason(2), Some(StopReason::Time));
        assert_eq!(Budget::unlimited().stop_reason(u64::MAX), None);
    }
}
