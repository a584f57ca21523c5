//! The interface between a search and whoever runs it.

/// How a search is getting on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Progress {
    /// Work done, in the search's own unit (generations, moves).
    pub work: u64,
    /// The best score so far.
    pub best: f64,
    /// The mean score of what the search holds now.
    pub mean: f64,
}

/// Tells a search how much of its budget is gone, and hears its progress.
///
/// Searches read no clock and catch no signal: all of that comes through here.
pub trait Control: Sync {
    /// Whether to drop even the step under way. Long steps ask this from any thread, so it must be
    /// cheap. A budget of work never says yes, which is why such a run repeats exactly.
    fn should_stop(&self) -> bool;

    /// The share of the budget that is spent after `work` units of work, from 0 to 1.
    fn spent(&self, work: u64) -> f64;

    /// Receives the progress after each unit of work.
    fn report(&self, _progress: Progress) {}

    /// Whether a search that has done `work` units should start no more.
    fn is_over(&self, work: u64) -> bool {
        self.should_stop() || self.spent(work) >= 1.0
    }
}
