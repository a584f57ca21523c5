//! Solves a source-to-sink problem by turning the source's edges into supply and the sink's into demand.

use super::MaxFlowProblem;
use crate::FlowError;
use crate::amount::Amount;
use crate::plain::Plain;

#[derive(Clone, Copy, Debug, Default)]
struct Ends<A> {
    /// What the source offers to a node; after solving, what it sends.
    supply: A,
    /// What the sink offers to take from it; after solving, what it takes.
    demand: A,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Terminals<A> {
    plain: Plain<A>,
    ends: Vec<Ends<A>>,
}

impl<A: Amount> Terminals<A> {
    /// Gives the value and sets `source_side`, and `flows` if there are any to set. Fails only if the source's
    /// edges add up to more than `A` can hold. `problem` must be valid.
    pub fn solve(
        &mut self,
        problem: &MaxFlowProblem,
        source_side: &mut Vec<bool>,
        flows: Option<&mut Vec<u64>>,
    ) -> Result<u128, FlowError> {
        let offered = self.build(problem)?;
        let Self { plain, ends } = self;
        for (excess, end) in plain.excesses.iter_mut().zip(ends.iter()) {
            *excess = end.supply - end.demand;
        }
        plain.drain();
        let value = (offered - plain.stranded()).into() as u128;
        source_side.clear();
        source_side.extend(plain.source_side());
        (source_side[problem.source], source_side[problem.sink]) = (true, false);
        if let Some(flows) = flows {
            self.give_back();
            self.read_flows(problem, flows);
        }
        Ok(value)
    }

    /// The second phase turns the preflow into a flow: each supply becomes a deficit, to take excess back.
    fn give_back(&mut self) {
        let Self { plain, ends } = self;
        for (excess, end) in plain.excesses.iter_mut().zip(ends.iter_mut()) {
            end.demand -= (-*excess).positive_part();
            *excess = (*excess).positive_part() - end.supply;
        }
        plain.give_back();
        for (excess, end) in plain.excesses.iter_mut().zip(ends.iter_mut()) {
            end.supply = -*excess;
        }
    }

    /// Gives the total supply. An edge into the source or out of the sink is left out: it is no use.
    fn build(&mut self, problem: &MaxFlowProblem) -> Result<A, FlowError> {
        let &MaxFlowProblem { nodes, source, sink, ref edges } = problem;
        self.ends.clear();
        self.ends.resize(nodes, Ends::default());
        let (ends, mut offered) = (&mut self.ends[..], A::ZERO);
        // The sink keeps whatever the source sends straight to it.
        ends[sink].demand = A::INFINITY;
        let inner = edges.iter().filter_map(
            #[inline(always)]
            |&(from, to, capacity)| {
                let capacity = A::capped(capacity);
                if to == source || from == sink {
                    return None;
                } else if from == source {
                    offered = offered.capped_add(capacity);
                    ends[to].supply = ends[to].supply.capped_add(capacity);
                    return None;
                } else if to == sink {
                    ends[from].demand = ends[from].demand.capped_add(capacity);
                    return None;
                }
                Some((from as u32, to as u32, capacity))
            },
        );
        let is_terminal = |node: usize| (node == source) | (node == sink);
        let again = (edges.iter().filter(|&&(from, to, _)| !(is_terminal(from) | is_terminal(to))))
            .map(|&(from, to, capacity)| (from as u32, to as u32, A::capped(capacity)));
        self.plain.excesses.resize(nodes, A::ZERO);
        self.plain.build(edges.len(), inner, again);
        if offered < A::INFINITY { Ok(offered) } else { Err(FlowError::Overflow) }
    }

    fn read_flows(&mut self, problem: &MaxFlowProblem, flows: &mut Vec<u64>) {
        let &MaxFlowProblem { source, sink, ref edges, .. } = problem;
        let (plain, ends, mut inner) = (&self.plain, &mut self.ends[..], 0);
        flows.clear();
        flows.extend(edges.iter().map(|&(from, to, capacity)| {
            let capacity = A::capped(capacity);
            let take = |left: &mut A| {
                let flow = capacity.min(*left);
                *left -= flow;
                flow
            };
            let flow = if to == source || from == sink {
                A::ZERO
            } else if from == source {
                take(&mut ends[to].supply)
            } else if to == sink {
                take(&mut ends[from].demand)
            } else {
                inner += 1;
                plain.flow(inner - 1, capacity)
            };
            flow.into() as u64
        }));
    }
}
