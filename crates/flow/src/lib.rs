//! Decides whether a network can carry its all-or-nothing supplies, where some nodes must send the
//! same amount along every outgoing edge.
//!
//! ```
//! use gridsmith_flow::{Network, Node, Solver, Verdict};
//!
//! let mut network = Network::new();
//! let heater = network.add_broadcast_node(Node::Fixed(10));
//! for size in [4, 6] {
//!     let boiler = network.add_node(Node::Sink(size));
//!     network.add_edge(heater, boiler, None);
//! }
//! // There is room for 10, but each boiler is sent 5.
//! assert_eq!(Solver::new().feasibility(&network)?, Verdict::Infeasible);
//! # Ok::<(), gridsmith_flow::FlowError>(())
//! ```
//!
//! Flows are rational numbers, and the arithmetic is exact. The verdict is definite on *plain*
//! networks (no broadcast node has two outgoing edges) and on *pinned* ones (each such node's rate is
//! forced from upstream). On the others, equal rates are relaxed to equal capacities: no feasible
//! network is ever called infeasible, but the verdict may be [`Verdict::Undecided`].
//!
//! The problem is from Ebert, *Optimal Layout for a Component Grid* (Cal Poly, 2017).

mod amount;
mod network;
mod pinning;
mod push_relabel;
mod solver;

pub use network::{Network, Node, NodeId};
pub use solver::{FlowError, Solver, Verdict};
