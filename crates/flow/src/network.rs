//! The problem: a directed multigraph with supplies, sinks and broadcast nodes.

/// What a node adds to the flow or takes from it. Every node passes on the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Node {
    /// Adds nothing and takes nothing.
    Transit,
    /// Adds anything from 0 to this. Less supply never hurts, so it has no bearing on feasibility.
    Source(u64),
    /// Adds exactly this, or the network is infeasible.
    Fixed(u64),
    /// Takes anything from 0 to this.
    Sink(u64),
}

/// A node of the network that made it. Nodes are numbered from 0 in the order they were added.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(u32);

impl NodeId {
    /// Its number.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub from: NodeId,
    pub to: NodeId,
    pub capacity: Option<u64>,
}

/// A flow network. Adding to it costs O(1), and [`clear`](Self::clear) keeps its memory.
///
/// Mistakes in building it are reported when it is solved.
#[derive(Clone, Debug, Default)]
pub struct Network {
    /// Each node, and whether it broadcasts.
    pub(crate) nodes: Vec<(Node, bool)>,
    pub(crate) edges: Vec<Edge>,
    pub(crate) leeway: u64,
}

impl Network {
    /// A network with no nodes.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes it as new, but keeps its memory.
    pub fn clear(&mut self) {
        self.nodes.clear();
        self.edges.clear();
        self.leeway = 0;
    }

    /// Adds a node that may divide what it passes on in any way.
    #[inline]
    pub fn add_node(&mut self, node: Node) -> NodeId {
        self.push(node, false)
    }

    /// Adds a node that divides what it passes on equally among its outgoing edges. Every edge
    /// counts: parallel, looping or of capacity 0. A sink cannot broadcast.
    #[inline]
    pub fn add_broadcast_node(&mut self, node: Node) -> NodeId {
        self.push(node, true)
    }

    #[inline]
    fn push(&mut self, node: Node, broadcasts: bool) -> NodeId {
        self.nodes.push((node, broadcasts));
        // The solver refuses a network so large that this could wrap.
        NodeId((self.nodes.len() - 1) as u32)
    }

    /// Adds a one-way edge. A capacity of `None` is unlimited.
    #[inline]
    pub fn add_edge(&mut self, from: NodeId, to: NodeId, capacity: Option<u64>) {
        self.edges.push(Edge { from, to, capacity });
    }

    /// Lets this much of the fixed supply, in all, be left stranded wherever it has no forced way on.
    /// It is for amounts that were measured or rounded.
    pub fn set_leeway(&mut self, amount: u64) {
        self.leeway = amount;
    }
}
