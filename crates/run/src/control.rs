//! The interface between a search and whoever runs it.

/// How a search is getting on.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// Work done, in the search's own unit (generations, moves).
    pub work: u64,
    /// The best score of what the search holds, or has kept as its answer.
    pub best: f64,
    /// The mean score of what the search holds now.
    pub mean: f64,
}

impl Progress {
    /// The progress after `work` units of work.
    pub fn new(work: u64, best: f64, mean: f64) -> Self {
        Self { work, best, mean }
    }
}

/// Why a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum StopReason {
    /// Its time ran out.
    Time,
    /// It did all the work that it was allowed.
    Work,
    /// It was asked to stop, as by a [`StopFlag`](crate::StopFlag).
    Interrupted,
    /// It found an answer as good as the one asked for.
    Target,
    /// It went too long without a better answer.
    Stagnation,
    /// It had nothing left to do: its answer is whole, or cannot be bettered.
    Finished,
    /// It gave up without a whole answer.
    DeadEnd,
    /// Something that it needs has failed, such as a message between processes.
    Failed,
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

    /// Receives the progress now and then; each search says when.
    fn report(&self, _progress: Progress) {}

    /// Why a search that has done `work` units should start no more, if it should not. A control with a clock
    /// overrides this to tell [`StopReason::Time`] from the other two.
    fn stop_reason(&self, work: u64) -> Option<StopReason> {
        if self.should_stop() {
            Some(StopReason::Interrupted)
        } else {
            (self.spent(work) >= 1.0).then_some(StopReason::Work)
        }
    }

    /// Whether there is a [`stop_reason`](Self::stop_reason).
    fn is_over(&self, work: u64) -> bool {
        self.stop_reason(work).is_some()
    }
}
