//! CPU time, which other programs on the machine disturb far less than they do the clock.

use rustix::time::{ClockId, clock_gettime};

/// The seconds that all threads of this process have run.
pub fn seconds() -> f64 {
    let time = clock_gettime(ClockId::ProcessCPUTime);
    time.tv_sec as f64 + time.tv_nsec as f64 / 1e9
}

/// What `work` gives, and its CPU seconds.
pub fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = seconds();
    (work(), seconds() - start)
}
