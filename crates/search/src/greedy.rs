//! Greedy choice.

use std::fmt::Debug;
use std::ops::Deref;

use crate::expander::Expander;
use crate::retreat::Retreat;
use crate::walk::{Policy, Turn, Walk};
use crate::{Problem, Search};

/// Takes the move whose state ranks best, and stops at the first dead end. Make one with `default()`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Greedy;

impl Greedy {
    /// A search that has made no move yet. A step ranks every child of one state.
    pub fn start<P: Problem>(self, problem: &P) -> impl Search<P> + Debug + Send + Sync {
        self.start_owning(problem)
    }

    /// Like [`start`](Self::start), for a problem in a `Box` or an `Arc`, which the search then holds.
    pub fn start_owning<P: Problem, H: Deref<Target = P> + Send + Sync>(
        self,
        problem: H,
    ) -> impl Search<P> + Debug + Send + Sync {
        Walk::new(problem, Expander::default(), Retreat::new(0, None))
    }
}

impl<P: Problem> Policy<P> for Expander<P> {
    fn choose(&mut self, turn: &Turn<P>, work: &mut u64) -> Option<P::Move> {
        *work += self.expand(turn.problem, turn.state, None);
        let goal = self.children.iter().find(|child| turn.problem.is_goal(&child.state));
        goal.or(self.children.first()).map(|child| child.choice)
    }
}
