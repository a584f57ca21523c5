//! The certificate that a network is feasible.

use std::ops::Index;

use super::Fraction;
use crate::{EdgeId, FlowError, Network, Node, NodeId, Violation};

/// What each edge of a [`Network`] carries, and what each node adds or absorbs.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Flow {
    pub(super) value: Fraction,
    pub(super) edge_flows: Vec<Fraction>,
    pub(super) node_amounts: Vec<Fraction>,
}

impl Flow {
    /// A flow of `network` from anywhere, given by what each edge carries, so that it can be
    /// [checked](Self::check). It takes O(nodes + edges) operations on fractions.
    ///
    /// # Errors
    /// [`Violation::WrongSize`], or a mistake in `network`.
    pub fn new(network: &Network, edge_flows: Vec<Fraction>) -> Result<Self, FlowError> {
        network.validate()?;
        if edge_flows.len() != network.edges.len() {
            return Err(Violation::WrongSize.into());
        }
        Ok(Self::along(network, edge_flows))
    }

    /// As [`new`](Self::new), for a valid network and the right number of flows.
    pub(super) fn along(network: &Network, edge_flows: Vec<Fraction>) -> Self {
        let mut node_amounts = vec![Fraction::ZERO; network.nodes.len()];
        for (edge, flow) in network.edges.iter().zip(&edge_flows) {
            node_amounts[edge.from.index()] += flow;
            node_amounts[edge.to.index()] -= flow;
        }
        let mut value = Fraction::ZERO;
        for (amount, (node, _)) in node_amounts.iter_mut().zip(&network.nodes) {
            if matches!(node, Node::Sink(_)) {
                *amount = -&*amount;
                value += &*amount;
            }
        }
        Self { value, edge_flows, node_amounts }
    }

    /// What the sinks absorb in all. O(1).
    pub fn value(&self) -> &Fraction {
        &self.value
    }

    /// What each edge carries, by its number. O(1).
    pub fn edge_flows(&self) -> &[Fraction] {
        &self.edge_flows
    }

    /// What each node absorbs if it is a sink, or else adds, by its number. A switch is on if this is
    /// above 0. O(1).
    pub fn node_amounts(&self) -> &[Fraction] {
        &self.node_amounts
    }

    /// Checks that it obeys every rule of `network`, in O(nodes + edges) operations on fractions.
    ///
    /// # Errors
    /// The first [`Violation`] found, or a mistake in `network`.
    pub fn check(&self, network: &Network) -> Result<(), FlowError> {
        let implied = Self::new(network, self.edge_flows.clone())?;
        if self.node_amounts.len() != network.nodes.len() {
            return Err(Violation::WrongSize.into());
        }
        let mut rates = vec![None; network.nodes.len()];
        for (index, (edge, flow)) in network.edges.iter().zip(&self.edge_flows).enumerate() {
            let node = edge.from.index();
            if flow.is_negative() || edge.capacity.is_some_and(|most| *flow > most.into()) {
                return Err(Violation::Capacity { edge: index }.into());
            } else if network.is_broadcast(edge.from) && *rates[node].get_or_insert(flow) != flow {
                return Err(Violation::UnequalShares { node }.into());
            }
        }
        for (node, (&(kind, _), amount)) in network.nodes.iter().zip(&self.node_amounts).enumerate()
        {
            if *amount != implied.node_amounts[node] {
                return Err(Violation::Balance { node }.into());
            } else if !allows(kind, amount) {
                return Err(Violation::Amount { node }.into());
            }
        }
        if self.value == implied.value { Ok(()) } else { Err(Violation::Value.into()) }
    }

    /// A copy of `network` in which each switch must stay as this flow sets it.
    pub(super) fn fix_switches(&self, network: &Network) -> Network {
        let mut fixed = network.clone();
        for ((node, _), added) in fixed.nodes.iter_mut().zip(&self.node_amounts) {
            if let Node::Switch(amount) = *node {
                *node = Node::Fixed(if added.is_zero() { 0 } else { amount });
            }
        }
        fixed
    }
}

/// Whether `node` may add or absorb `amount`.
pub(super) fn allows(node: Node, amount: &Fraction) -> bool {
    match node {
        Node::Transit => amount.is_zero(),
        Node::Fixed(all) => *amount == all.into(),
        Node::Switch(all) => amount.is_zero() || *amount == all.into(),
        Node::Source(most) | Node::Sink(most) => !amount.is_negative() && *amount <= most.into(),
    }
}

/// What an edge carries, in O(1). Panics if the edge is not of this flow's network.
impl Index<EdgeId> for Flow {
    type Output = Fraction;

    fn index(&self, edge: EdgeId) -> &Fraction {
        &self.edge_flows[edge.index()]
    }
}

/// What a node adds or absorbs, in O(1). Panics if the node is not of this flow's network.
impl Index<NodeId> for Flow {
    type Output = Fraction;

    fn index(&self, node: NodeId) -> &Fraction {
        &self.node_amounts[node.index()]
    }
}
