//! The general problem: a directed multigraph with supplies, sinks and broadcast nodes.

use crate::FlowError;

/// What a node adds to the flow or takes from it. Every node passes on the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Node {
    /// Adds nothing and takes nothing.
    Transit,
    /// Adds anything from 0 to this.
    Source(u64),
    /// Adds exactly this, or the network is infeasible.
    Fixed(u64),
    /// Adds either 0 or exactly this, as the solver chooses.
    Switch(u64),
    /// Absorbs anything from 0 to this.
    Sink(u64),
}

impl Node {
    #[inline]
    pub(crate) fn fixed_supply(self) -> u64 {
        if let Self::Fixed(amount) = self { amount } else { 0 }
    }

    /// The supply that may be left off.
    #[inline]
    pub(crate) fn free_supply(self) -> u64 {
        if let Self::Source(amount) | Self::Switch(amount) = self { amount } else { 0 }
    }

    /// The most that it absorbs.
    #[inline]
    pub(crate) fn demand(self) -> u64 {
        if let Self::Sink(amount) = self { amount } else { 0 }
    }
}

/// A node of the network that made it. Nodes are numbered from 0 in the order they were added.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct NodeId(u32);

impl NodeId {
    /// Its number, in O(1).
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// An edge of the network that made it. Edges are numbered from 0 in the order they were added.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct EdgeId(u32);

impl EdgeId {
    /// Its number, in O(1).
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A one-way edge of a [`Network`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Edge {
    /// Where it starts.
    pub from: NodeId,
    /// Where it ends.
    pub to: NodeId,
    /// The most that it carries. `None` is unlimited.
    pub capacity: Option<u64>,
}

/// A flow problem with any number of supplies and sinks, in which some nodes may have to split evenly.
///
/// It is *feasible* if a flow in rational numbers carries all the fixed supply to the sinks, and its
/// *value* is the most that the sinks can absorb. Mistakes in building it are reported when it is solved.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Network {
    /// Each node, and whether it broadcasts.
    pub(crate) nodes: Vec<(Node, bool)>,
    pub(crate) edges: Vec<Edge>,
}

impl Network {
    /// A network with no nodes. It costs O(1) and allocates nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes it as new in O(1), but keeps its memory.
    pub fn clear(&mut self) {
        self.nodes.clear();
        self.edges.clear();
    }

    /// Adds a node that may divide what it passes on in any way. Amortised O(1).
    #[inline]
    pub fn add_node(&mut self, node: Node) -> NodeId {
        self.push(node, false)
    }

    /// Adds a node that divides what it passes on equally among its outgoing edges. Every edge
    /// counts: parallel, looping or of capacity 0. A sink cannot broadcast. Amortised O(1).
    #[inline]
    pub fn add_broadcast_node(&mut self, node: Node) -> NodeId {
        self.push(node, true)
    }

    #[inline]
    fn push(&mut self, node: Node, broadcasts: bool) -> NodeId {
        self.nodes.push((node, broadcasts));
        // A network so large that its numbers could wrap is refused when it is solved.
        NodeId((self.nodes.len() - 1) as u32)
    }

    /// Adds a one-way edge. A capacity of `None` is unlimited. Amortised O(1).
    #[inline]
    pub fn add_edge(&mut self, from: NodeId, to: NodeId, capacity: Option<u64>) -> EdgeId {
        self.edges.push(Edge { from, to, capacity });
        EdgeId((self.edges.len() - 1) as u32)
    }

    /// The nodes, in the order they were added. Each step costs O(1).
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = (NodeId, Node)> {
        self.nodes.iter().enumerate().map(|(index, &(node, _))| (NodeId(index as u32), node))
    }

    /// The edges, in the order they were added. Each step costs O(1).
    pub fn edges(&self) -> impl ExactSizeIterator<Item = (EdgeId, Edge)> {
        self.edges.iter().enumerate().map(|(index, &edge)| (EdgeId(index as u32), edge))
    }

    /// Whether this network has `node` as a broadcast node. O(1).
    pub fn is_broadcast(&self, node: NodeId) -> bool {
        self.nodes.get(node.index()).is_some_and(|&(_, broadcasts)| broadcasts)
    }

    /// Finds the mistakes in building it that solving would report, in O(nodes + edges).
    ///
    /// # Errors
    /// [`FlowError::NoSuchNode`], [`FlowError::BroadcastSink`] or [`FlowError::TooLarge`].
    pub fn validate(&self) -> Result<(), FlowError> {
        FlowError::check_size(self.nodes.len(), self.edges.len())?;
        if let Some(node) = self.nodes.iter().position(|it| matches!(it, (Node::Sink(_), true))) {
            return Err(FlowError::BroadcastSink { node });
        }
        let check =
            |edge: &Edge| FlowError::check_node(edge.from.max(edge.to).index(), self.nodes.len());
        self.edges.iter().try_for_each(check)
    }
}
