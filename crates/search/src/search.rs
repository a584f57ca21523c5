//! What all the methods can do once they have started.

use gridsmith_run::{Control, Progress};

use crate::Problem;

/// A search under way. It can be stepped by hand, and has a line to show after every step.
pub trait Search<P: Problem> {
    /// Goes one move deeper, or backs out of a dead end. It does nothing and returns false when the
    /// search is over: the line is whole, it has given up, or the budget has ended.
    fn step(&mut self, control: &dyn Control) -> bool;

    /// The best of the longest lines found. It takes time in proportion to its length.
    fn line(&self) -> Vec<P::Move>;

    /// How many moves deep the search is now.
    fn depth(&self) -> usize;

    /// The best state at that depth.
    fn leader(&self) -> P::State;

    /// The states ranked so far, and the best and mean score of those that it holds.
    fn progress(&self) -> Progress;

    /// Steps to the end, and reports to `control` after each step.
    fn run(&mut self, control: &dyn Control) {
        while self.step(control) {
            control.report(self.progress());
        }
    }
}
