//! Maximum flow in whole numbers, with no source or sink node: each node has a signed *excess*,
//! which is supply to get rid of when above 0, and a *deficit* that can absorb some when below. An arc is
//! *open* while it has residual capacity.
//!
//! A network whose nodes fit in a bit mask is solved by [`push_relabel`], and any other by [`pseudoflow`].

mod levels;
mod pseudoflow;
mod push_relabel;
mod residual;

use pseudoflow::Pseudoflow;
use push_relabel::PushRelabel;

use crate::amount::Amount;

/// A residual network, and the work space for moving its excess.
#[derive(Clone, Debug, Default)]
pub(crate) struct Plain<A> {
    /// For each node. The sum of those above 0 must be less than `A::INFINITY`.
    pub excesses: Vec<A>,
    small: PushRelabel<A>,
    large: Pseudoflow<A>,
}

impl<A: Amount> Plain<A> {
    #[inline]
    fn is_small(&self) -> bool {
        self.excesses.len() <= push_relabel::MOST_NODES
    }

    /// Starts afresh with a node for each of the present excesses, and with no more than `edge_bound`
    /// edges `(from, to, capacity)`.
    #[inline]
    pub fn build(&mut self, edge_bound: usize, edges: impl Iterator<Item = (u32, u32, A)>) {
        match self.is_small() {
            true => self.small.build(self.excesses.len(), edge_bound, edges),
            false => self.large.residual.build(self.excesses.len(), edge_bound, edges),
        }
    }

    /// Moves as much excess into deficits as can be moved.
    pub fn drain(&mut self) {
        match self.is_small() {
            true => self.small.drain(&mut self.excesses),
            false => self.large.drain(&mut self.excesses),
        }
    }

    /// The sum of the excesses above 0.
    #[inline]
    pub fn stranded(&self) -> A {
        self.excesses.iter().fold(A::ZERO, |sum, &excess| sum + excess.positive_part())
    }

    /// After draining, whether each node is on the side of a minimum cut that has the stranded excess.
    #[inline]
    pub fn source_side(&self) -> impl Iterator<Item = bool> {
        (0..self.excesses.len()).map(|node| match self.is_small() {
            true => self.small.is_on_source_side(node),
            false => self.large.is_on_source_side(node),
        })
    }

    /// The flow on the edge that was given at `index`, with that `capacity`.
    #[inline]
    pub fn flow(&self, index: usize, capacity: A) -> A {
        match self.is_small() {
            true => self.small.flow(index, capacity),
            false => self.large.residual.flow(index, capacity),
        }
    }
}
