//! Removes the nodes whose outflow is forced, and hands what they send to their receivers.
//!
//! A node is *pinned* when it has no choice of what to add or absorb, has one outgoing edge or
//! broadcasts on several, and is fed only by pinned nodes. Shares need not be whole, so all amounts are
//! kept as multiples of `1 / scale`, and the scale grows when a share calls for it. Cost:
//! O(nodes + edges), plus O(nodes) for each of at most 126 growths.

use crate::amount::Amount;
use crate::{Edge, FlowError, Network, Node};

/// The end of a list of edges.
const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Degrees {
    pub outgoing: u32,
    /// Incoming edges from nodes that are not pinned yet.
    waiting: u32,
    /// The head of the list of outgoing edges.
    last_edge: u32,
    pub is_pinned: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Pinning<A> {
    pub scale: A,
    /// What each node must get rid of: along each of its edges if it is pinned, else in all.
    pub supply: Vec<A>,
    pub degrees: Vec<Degrees>,
    /// The nodes that can be pinned, each after all that feed it.
    pub order: Vec<usize>,
    /// How many nodes broadcast on several edges and are not pinned.
    pub free_rates: usize,
    previous_edge: Vec<u32>,
    /// All the supply that is in use. It is below `A::INFINITY`.
    total: A,
}

impl<A: Amount> Pinning<A> {
    /// Pins all that can be pinned. Stops at a node whose forced rate does not fit one of its edges,
    /// and gives that node. Without `FREE_SUPPLY`, sources and switches are taken to be off.
    pub fn run<const FREE_SUPPLY: bool>(
        &mut self,
        network: &Network,
    ) -> Result<Option<usize>, FlowError> {
        FlowError::check_size(network.nodes.len(), network.edges.len())?;
        self.count_supply::<FREE_SUPPLY>(network)?;
        self.count_degrees(network)?;
        self.order.clear();
        let mut free_rates = 0;
        for (node, &(_, broadcasts)) in network.nodes.iter().enumerate() {
            free_rates += usize::from(broadcasts & (self.degrees[node].outgoing > 1));
            self.offer::<FREE_SUPPLY>(network, node);
        }
        let mut done = 0;
        while let Some(&node) = self.order.get(done) {
            let rate = self.share(node)?;
            self.degrees[node].is_pinned = true;
            free_rates -= usize::from(self.degrees[node].outgoing > 1);
            self.supply[node] = rate;
            let mut index = self.degrees[node].last_edge;
            while let Some(&Edge { to, capacity, .. }) = network.edges.get(index as usize) {
                if rate > self.scaled(capacity) {
                    return Ok(Some(node));
                }
                self.supply[to.index()] += rate;
                self.degrees[to.index()].waiting -= 1;
                self.offer::<FREE_SUPPLY>(network, to.index());
                index = self.previous_edge[index as usize];
            }
            done += 1;
        }
        self.free_rates = free_rates;
        Ok(None)
    }

    /// A capacity in the current unit. One too large to hold is more than all the supply.
    #[inline]
    pub fn scaled(&self, capacity: Option<u64>) -> A {
        let amount = capacity.map_or(A::INFINITY, A::capped);
        if self.scale == A::ONE { amount } else { amount.capped_mul(self.scale) }
    }

    /// Where each edge from `node` ends.
    #[cfg(feature = "exact")]
    pub fn receivers(&self, network: &Network, node: usize) -> impl Iterator<Item = usize> {
        let mut index = self.degrees[node].last_edge as usize;
        std::iter::from_fn(move || {
            let edge = network.edges.get(index)?;
            index = self.previous_edge[index] as usize;
            Some(edge.to.index())
        })
    }

    fn count_supply<const FREE_SUPPLY: bool>(
        &mut self,
        network: &Network,
    ) -> Result<(), FlowError> {
        self.supply.resize(network.nodes.len(), A::ZERO);
        // At most 2²⁷ amounts of 64 bits, so this cannot overflow.
        let mut total = 0;
        for (index, (&(node, broadcasts), supply)) in
            network.nodes.iter().zip(&mut self.supply).enumerate()
        {
            if broadcasts & matches!(node, Node::Sink(_)) {
                return Err(FlowError::BroadcastSink { node: index });
            }
            *supply = A::capped(node.fixed_supply());
            total += i128::from(node.fixed_supply() + u64::from(FREE_SUPPLY) * node.free_supply());
        }
        let total = A::try_from(total).ok().filter(|&total| total < A::INFINITY);
        (self.scale, self.total) = (A::ONE, total.ok_or(FlowError::Overflow)?);
        Ok(())
    }

    fn count_degrees(&mut self, network: &Network) -> Result<(), FlowError> {
        let nodes = network.nodes.len();
        self.degrees.clear();
        self.degrees
            .resize(nodes, Degrees { outgoing: 0, waiting: 0, last_edge: NONE, is_pinned: false });
        self.previous_edge.resize(network.edges.len(), NONE);
        let degrees = &mut self.degrees[..];
        for (index, (edge, previous)) in
            (0..).zip(network.edges.iter().zip(&mut self.previous_edge))
        {
            FlowError::check_node(edge.from.index().max(edge.to.index()), nodes)?;
            degrees[edge.to.index()].waiting += 1;
            let from = &mut degrees[edge.from.index()];
            from.outgoing += 1;
            *previous = std::mem::replace(&mut from.last_edge, index);
        }
        Ok(())
    }

    #[inline]
    fn offer<const FREE_SUPPLY: bool>(&mut self, network: &Network, node: usize) {
        let (Degrees { outgoing, waiting, .. }, (kind, broadcasts)) =
            (self.degrees[node], network.nodes[node]);
        let has_one_way = (outgoing == 1) | broadcasts & (outgoing > 1);
        let has_choice = matches!(kind, Node::Sink(_)) | FREE_SUPPLY & (kind.free_supply() > 0);
        // One test of all three is easier to predict than three.
        if !has_choice & (waiting == 0) & has_one_way {
            self.order.push(node);
        }
    }

    /// What `node` sends on each edge, after growing the scale until that is whole.
    fn share(&mut self, node: usize) -> Result<A, FlowError> {
        let ways = A::capped(self.degrees[node].outgoing.into());
        let (share, remainder) = (self.supply[node] / ways, self.supply[node] % ways);
        if remainder == A::ZERO {
            return Ok(share);
        }

        let factor = ways / ways.gcd(remainder);
        // The total is at least the scale and at least each supply, so they fit if it does.
        self.total = self.total.capped_mul(factor);
        if self.total == A::INFINITY {
            return Err(FlowError::Overflow);
        }
        self.scale = self.scale.capped_mul(factor);
        for supply in &mut self.supply {
            *supply = supply.capped_mul(factor);
        }
        Ok(self.supply[node] / ways)
    }
}
