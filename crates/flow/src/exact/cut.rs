//! The certificate that no flow can do better, or that there is none.

use std::ops::Index;

use super::Fraction;
use crate::{FlowError, Network, NodeId, Violation};

/// A weight of 0 or more for each node of a [`Network`].
///
/// Without broadcast nodes this is an ordinary cut: 1 on the source side and 0 on the sink side. With
/// them a weight can be any fraction, since a node that splits evenly may be partly on each side.
///
/// Write `w` for the weights, and `x⁺` for the greater of `x` and 0. The cut's *capacity* is the sum of
///
/// - `amount × w` for each sink,
/// - `capacity × (w[from] − w[to])⁺` for each edge from a node that does not broadcast, and
/// - `least capacity × (Σ (w[from] − w[to]))⁺` for each broadcast node, over its outgoing edges.
///
/// In any flow, `Σ added × w` over the nodes is at most that capacity. Both of the proofs below follow.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Cut {
    weights: Vec<Fraction>,
}

impl Cut {
    /// A cut from anywhere, with a weight for each node, so that it can be checked. O(1).
    pub fn new(weights: Vec<Fraction>) -> Self {
        Self { weights }
    }

    /// Each node's weight, by its number. O(1).
    pub fn weights(&self) -> &[Fraction] {
        &self.weights
    }

    /// Checks that `Σ amount × w` over the fixed nodes is more than the capacity, so that `network` is
    /// infeasible. It takes O(nodes + edges) operations on fractions.
    ///
    /// # Errors
    /// [`Violation::Cut`], [`Violation::WrongSize`], or a mistake in `network`.
    pub fn check_infeasible(&self, network: &Network) -> Result<(), FlowError> {
        let nodes = network.nodes.iter().zip(&self.weights);
        let load: Fraction =
            nodes.map(|((node, _), weight)| weight * Fraction::from(node.fixed_supply())).sum();
        if load > self.capacity(network)? { Ok(()) } else { Err(Violation::Cut.into()) }
    }

    /// The most that this cut lets a flow of `network` deliver: the capacity, plus `amount × (1 − w)`
    /// for each fixed node, plus `amount × (1 − w)⁺` for each source and switch. It takes
    /// O(nodes + edges) operations on fractions.
    ///
    /// # Errors
    /// [`Violation::Cut`] if a weight is below 0 or the capacity is unlimited,
    /// [`Violation::WrongSize`], or a mistake in `network`.
    pub fn upper_bound(&self, network: &Network) -> Result<Fraction, FlowError> {
        let mut bound = self.capacity(network)?;
        for ((node, _), weight) in network.nodes.iter().zip(&self.weights) {
            let outside = Fraction::ONE - weight;
            bound += &outside * Fraction::from(node.fixed_supply());
            bound += outside.max(Fraction::ZERO) * Fraction::from(node.free_supply());
        }
        Ok(bound)
    }

    fn capacity(&self, network: &Network) -> Result<Fraction, FlowError> {
        network.validate()?;
        if self.weights.len() != network.nodes.len() {
            return Err(Violation::WrongSize.into());
        } else if self.weights.iter().any(Fraction::is_negative) {
            return Err(Violation::Cut.into());
        }
        let across = |fall: Fraction, capacity: Option<u64>| match capacity {
            _ if fall <= Fraction::ZERO => Ok(Fraction::ZERO),
            Some(capacity) => Ok(fall * Fraction::from(capacity)),
            None => Err(Violation::Cut),
        };
        let mut capacity = Fraction::ZERO;
        let mut broadcasts = vec![(Fraction::ZERO, None); network.nodes.len()];
        for edge in &network.edges {
            let fall = &self[edge.from] - &self[edge.to];
            if network.is_broadcast(edge.from) {
                let (falls, least) = &mut broadcasts[edge.from.index()];
                *falls += fall;
                *least = least.iter().copied().chain(edge.capacity).min();
            } else {
                capacity += across(fall, edge.capacity)?;
            }
        }
        for ((id, node), (falls, least)) in network.nodes().zip(broadcasts) {
            capacity += across(falls, least)? + &self[id] * Fraction::from(node.demand());
        }
        Ok(capacity)
    }
}

/// A node's weight, in O(1). Panics if the node is not of this cut's network.
impl Index<NodeId> for Cut {
    type Output = Fraction;

    fn index(&self, node: NodeId) -> &Fraction {
        &self.weights[node.index()]
    }
}
