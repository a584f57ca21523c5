//! The whole answer for any network: its value, a flow and a proof, in exact fractions.

mod by_max_flow;
mod cut;
mod flow;
mod fraction;
mod gcd;
mod meter;
mod outcome;
mod program;
mod simplex;
mod switches;

pub use cut::Cut;
pub use flow::Flow;
pub use fraction::Fraction;
use gridsmith_run::Control;
pub use outcome::{Optimum, Outcome, Stopped};

use crate::{FlowError, Network, Scratch};

impl Network {
    /// Finds the value, a flow that has it and a cut that proves it, or else a proof that the network is
    /// infeasible. The arithmetic is exact and cannot overflow.
    ///
    /// The cost is that of one maximum flow if every broadcast node is pinned. Otherwise it is that of a
    /// linear program: usually a few pivots for each node, each in time linear in the network, but
    /// exponential at worst. Switches multiply that by up to 2 for each. `control` can end the search:
    /// its unit of work is one pivot, or one setting of the switches.
    ///
    /// ```
    /// use gridsmith_flow::run::Budget;
    /// use gridsmith_flow::{Network, Node, Outcome};
    ///
    /// let mut network = Network::new();
    /// let pump = network.add_broadcast_node(Node::Fixed(7));
    /// let tanks = [4, 9].map(|size| network.add_node(Node::Sink(size)));
    /// let pipes = tanks.map(|tank| network.add_edge(pump, tank, None));
    /// let spare = network.add_node(Node::Switch(5));
    /// network.add_edge(spare, tanks[1], None);
    ///
    /// let Outcome::Optimal(optimum) = network.solve(&Budget::unlimited())? else { panic!() };
    /// assert_eq!(optimum.flow.value().to_string(), "12");
    /// assert_eq!(optimum.flow[pipes[0]].to_string(), "7/2");
    /// optimum.check(&network)?;
    /// # Ok::<(), gridsmith_flow::FlowError>(())
    /// ```
    ///
    /// # Errors
    /// Those of [`validate`](Self::validate).
    pub fn solve(&self, control: &dyn Control) -> Result<Outcome, FlowError> {
        self.validate()?;
        Ok(switches::search(self, control))
    }

    /// A number that the value cannot pass, or `None` if the network is certainly infeasible. It is the
    /// value when switches act as sources, and broadcast nodes that are not pinned may send unequal
    /// amounts up to the least capacity among their edges.
    ///
    /// Costs one maximum flow, as [`feasibility`](Self::feasibility) does.
    ///
    /// # Errors
    /// Those of [`validate`](Self::validate), or [`FlowError::Overflow`].
    pub fn upper_bound(&self, scratch: &mut Scratch) -> Result<Option<Fraction>, FlowError> {
        match scratch.relaxation.upper_bound(self) {
            Err(FlowError::Overflow) => scratch.wide_relaxation.upper_bound(self),
            bound => bound,
        }
    }
}
