//! Maximum flow in whole numbers, with no source or sink node: each node has a signed *excess*,
//! which is supply to get rid of when above 0, and a *deficit* that can absorb some when below. An arc is
//! *open* while it has residual capacity.
//!
//! A network whose nodes fit in a bit mask is solved by [`push_relabel`], and any other by [`pseudoflow`].

mod pseudoflow;
mod push_relabel;
mod recovery;
mod residual;

use pseudoflow::Pseudoflow;
pub(crate) use push_relabel::MOST_NODES as MOST_SMALL_NODES;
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
        self.excesses.len() <= MOST_SMALL_NODES
    }

    /// Starts afresh with a node for each of the present excesses, and with no more than `edge_bound`
    /// edges `(from, to, capacity)`. `edges` is read to its end; `again` gives the same, and may be left unread.
    #[inline]
    pub fn build(
        &mut self,
        edge_bound: usize,
        edges: impl Iterator<Item = (u32, u32, A)>,
        again: impl Iterator<Item = (u32, u32, A)>,
    ) {
        match self.is_small() {
            true => self.small.build(self.excesses.len(), edge_bound, edges),
            false => self.large.build(self.excesses.len(), edges, again),
        }
    }

    /// Moves as much excess into deficits as can be moved, in a network that has just been built.
    pub fn drain(&mut self) {
        match self.is_small() {
            true => self.small.drain(&mut self.excesses),
            false => self.large.drain(&mut self.excesses),
        }
    }

    /// Drains on from the present flow, after any change to the excesses. `edges` are those that it was built with.
    #[cfg(feature = "exact")]
    pub fn drain_again(&mut self, edges: &[(u32, u32, A)]) {
        if !self.is_small() {
            self.large.restart(edges);
        }
        self.drain();
    }

    /// Makes the edges' flows ready to be read.
    pub fn find_flows(&mut self) {
        if !self.is_small() {
            self.large.find_flows();
        }
    }

    /// As [`find_flows`](Self::find_flows), but turns the first drain's preflow into a flow. Every node that had supply
    /// must have been given a deficit of that size, to take it back. Only the flows can be read after this.
    pub fn give_back(&mut self) {
        if self.is_small() {
            return self.small.drain(&mut self.excesses);
        }
        self.large.find_flows();
        self.large.give_back(&mut self.excesses);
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

    /// The flow on the edge that was given at `index`, with that `capacity`, once the flows have been found.
    #[inline]
    pub fn flow(&self, index: usize, capacity: A) -> A {
        match self.is_small() {
            true => self.small.flow(index, capacity),
            false => self.large.flows[index],
        }
    }
}
