//! What solving a network can come to.

use gridsmith_run::StopReason;

use super::{Cut, Flow, Fraction};
use crate::{FlowError, Network, Violation};

/// The result of [`Network::solve`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The network is feasible, and no flow delivers more than this one.
    Optimal(Optimum),
    /// The fixed supply cannot be carried, as [`Cut::check_infeasible`] confirms.
    Infeasible(Cut),
    /// The control ended the search.
    Stopped(Stopped),
}

impl Outcome {
    /// The network's value, if it was found. O(1).
    pub fn value(&self) -> Option<&Fraction> {
        if let Self::Optimal(optimum) = self { Some(optimum.flow.value()) } else { None }
    }

    /// Checks whichever certificates it holds, in O(nodes + edges) operations on fractions.
    ///
    /// # Errors
    /// The first [`Violation`] found, or a mistake in `network`.
    pub fn check(&self, network: &Network) -> Result<(), FlowError> {
        match self {
            Self::Optimal(optimum) => optimum.check(network),
            Self::Infeasible(cut) => cut.check_infeasible(network),
            Self::Stopped(stopped) => stopped.best.iter().try_for_each(|flow| flow.check(network)),
        }
    }
}

/// A best flow, and its proof.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Optimum {
    /// The flow.
    pub flow: Flow,
    /// A minimum cut: it shows that no flow with the switches set the same way delivers more. That no
    /// other setting does better is the result of the search, and has no short proof in general.
    pub cut: Cut,
}

impl Optimum {
    /// Checks that the flow obeys every rule of `network`, and that the cut allows no greater one with
    /// the same switches on. It takes O(nodes + edges) operations on fractions.
    ///
    /// # Errors
    /// The first [`Violation`] found, or a mistake in `network`.
    pub fn check(&self, network: &Network) -> Result<(), FlowError> {
        self.flow.check(network)?;
        let bound = self.cut.upper_bound(&self.flow.fix_switches(network))?;
        if bound == *self.flow.value() { Ok(()) } else { Err(Violation::Cut.into()) }
    }
}

/// What was known when a search was stopped.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stopped {
    /// Why it was stopped.
    pub reason: StopReason,
    /// The best flow found. If there is one, the network is feasible.
    pub best: Option<Flow>,
    /// No flow delivers more than this.
    pub upper_bound: Fraction,
}
