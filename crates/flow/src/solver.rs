//! The decision: pin what is forced, relax the other broadcast nodes, and solve what is left as plain.

use crate::amount::Amount;
use crate::pinning::Pinning;
use crate::push_relabel::PushRelabel;
use crate::{Network, Node};

/// Whether a network can carry all its fixed supply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It can.
    Feasible,
    /// It cannot.
    Infeasible,
    /// It could if the broadcast nodes that are not pinned might send unequal amounts.
    Undecided,
}

/// Why a network could not be solved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FlowError {
    /// An edge names a node of another network.
    #[error("an edge names node {node}, but there are only {nodes}")]
    NoSuchNode {
        /// The node's number.
        node: usize,
        /// How many nodes there are.
        nodes: usize,
    },
    /// A sink was added as a broadcast node.
    #[error("node {node} is a sink, and a sink cannot broadcast")]
    BroadcastSink {
        /// The node's number.
        node: usize,
    },
    /// There are too many nodes or edges.
    #[error("there are {given} nodes or edges, and the limit is {limit}")]
    TooLarge {
        /// The greater of the two counts.
        given: usize,
        /// The limit on each.
        limit: usize,
    },
    /// The total supply, over the common denominator of the broadcast shares, passes 128 bits.
    #[error("the supplies, once split exactly, do not fit in 128 bits")]
    Overflow,
}

/// Reusable work space. Once it has seen its largest network it allocates nothing.
#[derive(Clone, Debug, Default)]
pub struct Solver {
    narrow: Workspace<u64>,
    wide: Workspace<u128>,
}

impl Solver {
    /// Each edge becomes two arcs, and those are numbered in 32 bits.
    const LIMIT: usize = i32::MAX as usize;

    /// An empty work space.
    pub fn new() -> Self {
        Self::default()
    }

    /// Decides whether `network` can carry all its fixed supply.
    ///
    /// Takes O(nodes³) time at worst, and close to linear time on grids; O(nodes + edges) space.
    pub fn feasibility(&mut self, network: &Network) -> Result<Verdict, FlowError> {
        let given = network.nodes.len().max(network.edges.len());
        if given > Self::LIMIT {
            return Err(FlowError::TooLarge { given, limit: Self::LIMIT });
        }
        match self.narrow.feasibility(network) {
            Err(FlowError::Overflow) => self.wide.feasibility(network),
            decided => decided,
        }
    }
}

#[derive(Clone, Debug, Default)]
struct Workspace<A> {
    pinning: Pinning<A>,
    plain: PushRelabel<A>,
    /// The edges that leave nodes which are not pinned.
    edges: Vec<(u32, u32, A)>,
    /// For each broadcast node, the least capacity or flow among its outgoing edges.
    least: Vec<A>,
}

impl<A: Amount> Workspace<A> {
    fn feasibility(&mut self, network: &Network) -> Result<Verdict, FlowError> {
        if !self.pinning.run(network)? {
            return Ok(Verdict::Infeasible);
        }
        let Self { pinning, plain, edges, least } = self;
        let is_free = |node: u32| {
            network.nodes[node as usize].1 && pinning.degrees[node as usize].outgoing > 1
        };
        edges.clear();
        for edge in
            network.edges.iter().filter(|edge| !pinning.degrees[edge.from.index()].is_pinned)
        {
            edges.push((
                edge.from.index() as u32,
                edge.to.index() as u32,
                pinning.scaled(edge.capacity),
            ));
        }
        let has_free_rates = edges.iter().any(|&(from, ..)| is_free(from));
        if has_free_rates {
            least_by_node(
                least,
                network,
                edges.iter().map(|&(from, _, capacity)| (from, capacity)),
            );
            for (from, _, capacity) in edges.iter_mut().filter(|(from, ..)| is_free(*from)) {
                *capacity = least[*from as usize];
            }
        }

        let room = |node: Node| if let Node::Sink(room) = node { room } else { 0 };
        let nodes = pinning.supply.iter().zip(&network.nodes);
        let nodes = nodes.map(|(&supply, &(node, _))| (supply, pinning.scaled(Some(room(node)))));
        if !plain.solve(nodes, edges, pinning.scaled(Some(network.leeway))) {
            return Ok(Verdict::Infeasible);
        }
        if has_free_rates {
            let mut flows =
                edges.iter().enumerate().map(|(index, edge)| (edge.0, plain.flow(index)));
            least_by_node(least, network, flows.clone());
            if flows.any(|(from, flow)| is_free(from) && flow != least[from as usize]) {
                return Ok(Verdict::Undecided);
            }
        }
        Ok(Verdict::Feasible)
    }
}

fn least_by_node<A: Amount>(
    least: &mut Vec<A>,
    network: &Network,
    amounts: impl Iterator<Item = (u32, A)>,
) {
    least.clear();
    least.resize(network.nodes.len(), A::MAX);
    for (node, amount) in amounts {
        least[node as usize] = least[node as usize].min(amount);
    }
}
