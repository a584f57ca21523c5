//! Checks a maximum flow without solving anything.

use super::{MaxFlow, MaxFlowProblem};
use crate::{FlowError, Violation};

impl MaxFlow {
    /// Checks in O(nodes + edges) that this is a flow of `problem`, and that the cut's capacity is its
    /// value, so that no flow is greater.
    ///
    /// # Errors
    /// The first [`Violation`] found, or a mistake in `problem`.
    pub fn check(&self, problem: &MaxFlowProblem) -> Result<(), FlowError> {
        problem.validate()?;
        let &MaxFlowProblem { nodes, source, sink, ref edges } = problem;
        if self.edge_flows.len() != edges.len() || self.source_side.len() != nodes {
            return Err(Violation::WrongSize.into());
        }
        let mut gains = vec![0_i128; nodes];
        for (edge, (&(from, to, capacity), &flow)) in edges.iter().zip(&self.edge_flows).enumerate()
        {
            if flow > capacity {
                return Err(Violation::Capacity { edge }.into());
            }
            gains[from] -= i128::from(flow);
            gains[to] += i128::from(flow);
        }
        if let Some(node) = (0..nodes).find(|&it| gains[it] != 0 && it != source && it != sink) {
            return Err(Violation::Balance { node }.into());
        }
        if u128::try_from(gains[sink]) != Ok(self.value) {
            return Err(Violation::Value.into());
        }
        let across: u128 = self.cut_edges(problem).map(|edge| u128::from(edges[edge].2)).sum();
        if !self.source_side[source] || self.source_side[sink] || across != self.value {
            return Err(Violation::Cut.into());
        }
        Ok(())
    }
}
