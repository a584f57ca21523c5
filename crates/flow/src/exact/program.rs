//! A network as a linear program.
//!
//! Each node has a row: what it sends or absorbs, less what it receives or adds, is 0. There is a
//! column for each node's amount, each ordinary edge and each broadcast node's rate. Supply costs −1,
//! so the rows' prices are the weights of a minimum cut.

use gridsmith_run::StopReason;

use super::by_max_flow::Relaxed;
use super::meter::Meter;
use super::simplex::{Column, Ending, Simplex};
use super::{Cut, Flow, Fraction, Optimum};
use crate::{Network, Node};

pub(super) struct Program {
    /// Its first columns are the nodes' amounts.
    simplex: Simplex,
    column_of_edge: Vec<usize>,
}

impl Program {
    pub fn new(network: &Network) -> Self {
        let mut columns: Vec<_> = (network.nodes.iter().enumerate())
            .map(|(row, &(node, _))| {
                let (sign, cost) = if matches!(node, Node::Sink(_)) { (1, 0) } else { (-1, -1) };
                let (lower, upper) = range(node);
                Column { entries: vec![(row, sign)], cost, lower, upper: Some(upper) }
            })
            .collect();
        let mut column_of_rate = vec![None; network.nodes.len()];
        let mut column_of_edge = Vec::with_capacity(network.edges.len());
        for edge in &network.edges {
            let (from, to) = (edge.from.index(), edge.to.index());
            let index = match network.is_broadcast(edge.from) {
                true => *column_of_rate[from].get_or_insert(columns.len()),
                false => columns.len(),
            };
            if index == columns.len() {
                columns.push(Column { entries: vec![(from, 0)], cost: 0, lower: 0, upper: None });
            }
            let column = &mut columns[index];
            column.entries[0].1 += 1;
            column.entries.push((to, -1));
            column.upper = column.upper.into_iter().chain(edge.capacity).min();
            column_of_edge.push(index);
        }
        Self { simplex: Simplex::new(network.nodes.len(), columns), column_of_edge }
    }

    /// Solves `setting`, which may differ from the first network only in how its switches are set.
    pub fn solve(&mut self, setting: &Network, meter: &mut Meter) -> Result<Relaxed, StopReason> {
        for (column, &(node, _)) in setting.nodes.iter().enumerate() {
            let (lower, upper) = range(node);
            self.simplex.set_bounds(column, lower, upper);
        }
        // Raising a weight to 0 never weakens a cut, because less supply never hurts.
        let cut = |prices: Vec<Fraction>| {
            Cut::new(prices.into_iter().map(|price| price.max(Fraction::ZERO)).collect())
        };
        Ok(match self.simplex.solve(|| meter.tick())? {
            Ending::Infeasible(ray) => Relaxed::Infeasible(cut(ray)),
            Ending::Optimal(prices) => {
                let flows = self.column_of_edge.iter().map(|&it| self.simplex.value(it).clone());
                let flow = Flow::along(setting, flows.collect());
                Relaxed::Optimal(Optimum { flow, cut: cut(prices) })
            }
        })
    }
}

/// The least and the most that `node` adds or absorbs.
fn range(node: Node) -> (u64, u64) {
    (node.fixed_supply(), node.fixed_supply() + node.free_supply() + node.demand())
}
