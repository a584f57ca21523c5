//! Removes the nodes whose outflow is forced, and hands what they send to their receivers.
//!
//! A node is *pinned* when it is no sink, has one outgoing edge or broadcasts on several, and is fed
//! only by pinned nodes. Shares need not be whole, so all amounts are kept as multiples of
//! `1 / scale`, and the scale grows when a share calls for it. Cost: O(nodes + edges), plus O(nodes)
//! for each of at most 128 growths.

use crate::amount::Amount;
use crate::{FlowError, Network, Node};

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
    /// What each node that is not pinned must get rid of. The sum is below `A::MAX`.
    pub supply: Vec<A>,
    pub degrees: Vec<Degrees>,
    previous_edge: Vec<u32>,
    ready: Vec<usize>,
    total: A,
}

impl<A: Amount> Pinning<A> {
    /// Pins all that can be pinned, and says whether the forced rates fit their edges.
    pub fn run(&mut self, network: &Network) -> Result<bool, FlowError> {
        self.count(network)?;
        self.ready.clear();
        for node in 0..network.nodes.len() {
            self.offer(network, node);
        }
        while let Some(node) = self.ready.pop() {
            let rate = self.share(node)?;
            self.degrees[node].is_pinned = true;
            self.supply[node] = A::ZERO;
            let mut index = self.degrees[node].last_edge;
            while let Some(edge) = network.edges.get(index as usize) {
                if rate > self.scaled(edge.capacity) {
                    return Ok(false);
                }
                let receiver = edge.to.index();
                self.supply[receiver] += rate;
                self.degrees[receiver].waiting -= 1;
                self.offer(network, receiver);
                index = self.previous_edge[index as usize];
            }
        }
        Ok(true)
    }

    /// A capacity in the current unit. One too large to hold is more than all the supply.
    #[inline]
    pub fn scaled(&self, capacity: Option<u64>) -> A {
        if self.scale == A::from(1) {
            return capacity.map_or(A::MAX, A::from);
        }
        capacity.and_then(|capacity| A::from(capacity).try_mul(self.scale)).unwrap_or(A::MAX)
    }

    fn count(&mut self, network: &Network) -> Result<(), FlowError> {
        self.supply.resize(network.nodes.len(), A::ZERO);
        let mut total = A::ZERO;
        for (index, (&(node, broadcasts), supply)) in
            network.nodes.iter().zip(&mut self.supply).enumerate()
        {
            *supply = match node {
                Node::Fixed(amount) => A::from(amount),
                Node::Sink(_) if broadcasts => {
                    return Err(FlowError::BroadcastSink { node: index });
                }
                _ => A::ZERO,
            };
            total = total.try_add(*supply).ok_or(FlowError::Overflow)?;
        }
        (self.scale, self.total) = (A::from(1), total);
        let nodes = network.nodes.len();
        self.degrees.clear();
        self.degrees
            .resize(nodes, Degrees { outgoing: 0, waiting: 0, last_edge: NONE, is_pinned: false });
        self.previous_edge.resize(network.edges.len(), NONE);
        let degrees = &mut self.degrees[..];
        for (index, (edge, previous)) in
            (0..).zip(network.edges.iter().zip(&mut self.previous_edge))
        {
            let node = edge.from.index().max(edge.to.index());
            if node >= nodes {
                return Err(FlowError::NoSuchNode { node, nodes });
            }
            degrees[edge.to.index()].waiting += 1;
            let from = &mut degrees[edge.from.index()];
            from.outgoing += 1;
            *previous = std::mem::replace(&mut from.last_edge, index);
        }
        Ok(())
    }

    #[inline]
    fn offer(&mut self, network: &Network, node: usize) {
        let (Degrees { outgoing, waiting, .. }, (kind, broadcasts)) =
            (self.degrees[node], network.nodes[node]);
        let has_no_choice = (outgoing == 1) | broadcasts & (outgoing > 1);
        // One test of all three is easier to predict than three.
        if !matches!(kind, Node::Sink(_)) & (waiting == 0) & has_no_choice {
            self.ready.push(node);
        }
    }

    /// What `node` sends on each edge, after growing the scale until that is whole.
    fn share(&mut self, node: usize) -> Result<A, FlowError> {
        let ways = A::from(u64::from(self.degrees[node].outgoing));
        let remainder = self.supply[node] % ways;
        if remainder != A::ZERO {
            let factor = ways / ways.gcd(remainder);
            let grow = |amount: A| amount.try_mul(factor).ok_or(FlowError::Overflow);
            (self.scale, self.total) = (grow(self.scale)?, grow(self.total)?);
            for supply in &mut self.supply {
                *supply = grow(*supply)?;
            }
        }
        Ok(self.supply[node] / ways)
    }
}
