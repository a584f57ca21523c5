//! The quick decision: pin what is forced, relax the other broadcast nodes, and solve the rest as plain.
//!
//! A broadcast node that is not pinned has a *free rate*. Its edges need not carry equal amounts here,
//! but each is narrowed to the least capacity among them. Every true flow survives that.

use crate::amount::Amount;
use crate::pinning::Pinning;
use crate::plain::Plain;
use crate::{FlowError, Network, Scratch};

/// Whether a network can carry all its fixed supply.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Verdict {
    /// It can.
    Feasible,
    /// It cannot.
    Infeasible,
    /// It could if the broadcast nodes that are not pinned might send unequal amounts.
    Undecided,
}

impl Network {
    /// Decides quickly whether all the fixed supply can be carried, in exact arithmetic.
    ///
    /// The verdict is definite if every broadcast node with several outgoing edges is pinned. Otherwise
    /// it may be [`Verdict::Undecided`], but is never wrong. Sources and switches have no bearing on it.
    ///
    /// Costs at most one maximum flow: O(nodes² × edges) time at worst, and close to linear time on
    /// grids. It allocates nothing once `scratch` has grown.
    ///
    /// # Errors
    /// Those of [`validate`](Self::validate), or [`FlowError::Overflow`].
    pub fn feasibility(&self, scratch: &mut Scratch) -> Result<Verdict, FlowError> {
        self.feasibility_within(0, scratch)
    }

    /// As [`feasibility`](Self::feasibility), at the same cost, for amounts that were measured or
    /// rounded: `leeway` of the fixed supply, in all, may be left at nodes that are not pinned.
    ///
    /// # Errors
    /// As for [`feasibility`](Self::feasibility).
    pub fn feasibility_within(
        &self,
        leeway: u64,
        scratch: &mut Scratch,
    ) -> Result<Verdict, FlowError> {
        match scratch.relaxation.feasibility(self, leeway) {
            Err(FlowError::Overflow) => scratch.wide_relaxation.feasibility(self, leeway),
            decided => decided,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Relaxation<A> {
    pub pinning: Pinning<A>,
    pub plain: Plain<A>,
    /// The edges that leave nodes which are not pinned, as `(from, to, capacity)`.
    pub edges: Vec<(u32, u32, A)>,
    /// An amount for each node, whose meaning lasts for one method.
    by_node: Vec<A>,
}

impl<A: Amount> Relaxation<A> {
    fn feasibility(&mut self, network: &Network, leeway: u64) -> Result<Verdict, FlowError> {
        if self.pinning.run::<false>(network)?.is_some() {
            return Ok(Verdict::Infeasible);
        }
        self.relax(network);
        let leeway = self.pinning.scaled(Some(leeway));
        if self.pinning.free_rates == 0 && self.left_after_one_step() <= leeway {
            return Ok(Verdict::Feasible);
        }
        self.build();
        self.plain.drain();
        Ok(if self.plain.stranded() > leeway {
            Verdict::Infeasible
        } else if self.has_equal_shares(network) {
            Verdict::Feasible
        } else {
            Verdict::Undecided
        })
    }

    /// Takes the fixed supply and the edges that pinning leaves, and narrows those with a free rate.
    pub fn relax(&mut self, network: &Network) {
        let Self { pinning, plain, edges, by_node: least, .. } = self;
        plain.excesses.clear();
        plain.excesses.extend(fixed_excesses(network, pinning));
        edges.clear();
        for edge in &network.edges {
            let (from, to) = (edge.from.index(), edge.to.index());
            if !pinning.degrees[from].is_pinned {
                edges.push((from as u32, to as u32, pinning.scaled(edge.capacity)));
            }
        }
        if pinning.free_rates > 0 {
            least_by_node(least, network, edges.iter().map(|&(from, _, limit)| (from, limit)));
            for (from, _, capacity) in edges {
                if has_free_rate(network, pinning, *from as usize) {
                    *capacity = least[*from as usize];
                }
            }
        }
    }

    /// The supply that one greedy pass over the edges leaves. A deficit is often one edge away, and then
    /// this spares building the residual network.
    fn left_after_one_step(&mut self) -> A {
        self.by_node.clone_from(&self.plain.excesses);
        let (excesses, mut left) = (&mut self.by_node[..], self.plain.stranded());
        for &(from, to, capacity) in &self.edges {
            let (from, to) = (from as usize, to as usize);
            let flow =
                capacity.min(excesses[from].positive_part()).min((-excesses[to]).positive_part());
            excesses[from] -= flow;
            excesses[to] += flow;
            left -= flow;
        }
        left
    }

    pub fn build(&mut self) {
        let edges = self.edges.iter().copied();
        self.plain.build(self.edges.len(), edges.clone(), edges);
    }

    /// Whether the plain flow happens to be equal on the edges of each node with a free rate.
    pub fn has_equal_shares(&mut self, network: &Network) -> bool {
        if self.pinning.free_rates == 0 {
            return true;
        }
        let Self { pinning, plain, edges, by_node: least, .. } = self;
        plain.find_flows();
        let mut flows = (edges.iter().enumerate())
            .filter(|(_, edge)| has_free_rate(network, pinning, edge.0 as usize))
            .map(|(index, &(from, _, capacity))| (from, plain.flow(index, capacity)));
        least_by_node(least, network, flows.clone());
        flows.all(|(from, flow)| flow == least[from as usize])
    }
}

#[inline]
fn has_free_rate<A>(network: &Network, pinning: &Pinning<A>, node: usize) -> bool {
    let degrees = pinning.degrees[node];
    network.nodes[node].1 & (degrees.outgoing > 1) & !degrees.is_pinned
}

/// For each node, the fixed supply that pinning left there, less its demand.
#[inline]
fn fixed_excesses<A: Amount>(network: &Network, pinning: &Pinning<A>) -> impl Iterator<Item = A> {
    let nodes = network.nodes.iter().zip(&pinning.supply).zip(&pinning.degrees);
    nodes.map(|((&(node, _), &supply), degrees)| {
        (if degrees.is_pinned { A::ZERO } else { supply }) - pinning.scaled(Some(node.demand()))
    })
}

fn least_by_node<A: Amount>(
    least: &mut Vec<A>,
    network: &Network,
    amounts: impl Iterator<Item = (u32, A)>,
) {
    least.clear();
    least.resize(network.nodes.len(), A::INFINITY);
    for (node, amount) in amounts {
        least[node as usize] = least[node as usize].min(amount);
    }
}
