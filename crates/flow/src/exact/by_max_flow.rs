//! Values, flows and cuts from the relaxation, which are the true ones if the shares come out equal.

use super::{Cut, Flow, Fraction, Optimum};
use crate::amount::Amount;
use crate::relaxation::Relaxation;
use crate::{FlowError, Network};

/// What the relaxation shows about a network, with its switches taken as sources.
pub(super) enum Relaxed {
    Optimal(Optimum),
    Infeasible(Cut),
    /// The value is at most this.
    Undecided(Fraction),
}

enum Routing<A> {
    Delivered(A),
    /// This pinned node sends more than one of its edges can take.
    Overloaded(usize),
    Stranded,
}

impl<A: Amount> Relaxation<A> {
    pub(super) fn upper_bound(&mut self, network: &Network) -> Result<Option<Fraction>, FlowError> {
        Ok(match self.route(network)? {
            Routing::Delivered(value) => Some(self.unscaled(value)),
            Routing::Overloaded(_) | Routing::Stranded => None,
        })
    }

    pub(super) fn solve(&mut self, network: &Network) -> Result<Relaxed, FlowError> {
        let value = match self.route(network)? {
            Routing::Delivered(value) => value,
            Routing::Stranded => return Ok(Relaxed::Infeasible(self.minimum_cut(network))),
            Routing::Overloaded(node) => {
                let side = (0..network.nodes.len()).map(|other| other == node);
                return Ok(Relaxed::Infeasible(self.cut(network, side, Some(node))));
            }
        };
        let cut = self.minimum_cut(network);
        // Stranded supply goes back to the sources alone, so no fixed unit is handed back.
        for (excess, (node, _)) in self.plain.excesses.iter_mut().zip(&network.nodes) {
            *excess = (*excess).positive_part() - self.pinning.scaled(Some(node.free_supply()));
        }
        self.plain.drain_again(&self.edges);
        Ok(match self.has_equal_shares(network) {
            true => Relaxed::Optimal(Optimum { flow: self.flow(network), cut }),
            false => Relaxed::Undecided(self.unscaled(value)),
        })
    }

    /// Routes the fixed supply, and then as much of the rest as still fits.
    fn route(&mut self, network: &Network) -> Result<Routing<A>, FlowError> {
        if let Some(node) = self.pinning.run::<true>(network)? {
            return Ok(Routing::Overloaded(node));
        }
        self.relax(network);
        self.build();
        self.plain.drain();
        if self.plain.stranded() > A::ZERO {
            return Ok(Routing::Stranded);
        }
        let mut offered = A::ZERO;
        for (excess, (node, _)) in self.plain.excesses.iter_mut().zip(&network.nodes) {
            let free = self.pinning.scaled(Some(node.free_supply()));
            *excess += free;
            offered += free + self.pinning.scaled(Some(node.fixed_supply()));
        }
        self.plain.drain_again(&self.edges);
        Ok(Routing::Delivered(offered - self.plain.stranded()))
    }

    fn minimum_cut(&self, network: &Network) -> Cut {
        self.cut(network, self.plain.source_side(), None)
    }

    /// Gives each pinned node but `kept` the mean weight of its receivers, so that its edges add nothing
    /// to the capacity, and its supply counts where it arrives.
    fn cut(&self, network: &Network, side: impl Iterator<Item = bool>, kept: Option<usize>) -> Cut {
        let mut weights: Vec<_> = side.map(|inside| Fraction::from(u64::from(inside))).collect();
        for &node in self.pinning.order.iter().rev() {
            let degrees = self.pinning.degrees[node];
            if degrees.is_pinned && Some(node) != kept {
                let receivers = self.pinning.receivers(network, node);
                let sum: Fraction = receivers.map(|receiver| &weights[receiver]).sum();
                weights[node] = sum / Fraction::from(degrees.outgoing);
            }
        }
        Cut::new(weights)
    }

    fn flow(&mut self, network: &Network) -> Flow {
        self.plain.find_flows();
        let mut kept = 0;
        let flows = network.edges.iter().map(|edge| {
            let from = edge.from.index();
            self.unscaled(if self.pinning.degrees[from].is_pinned {
                self.pinning.supply[from]
            } else {
                kept += 1;
                self.plain.flow(kept - 1, self.edges[kept - 1].2)
            })
        });
        Flow::along(network, flows.collect())
    }

    fn unscaled(&self, amount: A) -> Fraction {
        Fraction::reduced(amount.into(), self.pinning.scale.into())
    }
}
