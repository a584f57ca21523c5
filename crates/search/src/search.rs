//! What all the methods can do once they have started.

use gridsmith_run::{Control, Progress, StopReason};

use crate::Problem;

/// A search under way. It can be stepped by hand, and has a line to show after every step.
pub trait Search<P: Problem> {
    /// Goes one move deeper, or backs out of a dead end. It does nothing and returns false when there is a
    /// [`stop_reason`](Self::stop_reason). Each method's `start` gives the cost.
    fn step(&mut self, control: &dyn Control) -> bool;

    /// Why it can take no more steps, if it cannot.
    ///
    /// It is `Target` at a goal, `Finished` with a whole line or an end, and `DeadEnd` when it has given up
    /// without one. Any other reason is the control's, and under a new control the search can go on.
    fn stop_reason(&self, control: &dyn Control) -> Option<StopReason>;

    /// The answer so far: the line to a goal, or else the best that is whole or has ended, or else the best of
    /// the longest. O(its length).
    fn line(&self) -> Vec<P::Move>;

    /// The state that the [`line`](Self::line) leads to. O(its length).
    fn end_state(&self) -> P::State;

    /// How many moves deep the search is now.
    fn depth(&self) -> usize;

    /// The best state that it holds at that depth, which need not be the answer's.
    fn leader(&self) -> P::State;

    /// The states ranked so far, and the best and mean score of those that it holds.
    fn progress(&self) -> Progress;

    /// Steps until it stops, reports to `control` after each step, and says [why](Self::stop_reason) it stopped.
    fn run(&mut self, control: &dyn Control) -> StopReason {
        while self.step(control) {
            control.report(self.progress());
        }
        // A control may have said to stop only for a moment; the step was dropped all the same.
        self.stop_reason(control).unwrap_or(StopReason::Interrupted)
    }
}
