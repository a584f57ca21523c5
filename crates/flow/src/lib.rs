#![doc = include_str!("../README.md")]
#![warn(missing_debug_implementations)]

mod amount;
mod error;
#[cfg(feature = "exact")]
mod exact;
mod max_flow;
mod network;
mod pinning;
mod plain;
mod relaxation;
mod scratch;

pub use error::{DimacsCause, FlowError, Violation};
#[cfg(feature = "exact")]
pub use exact::{Cut, Flow, Fraction, Optimum, Outcome, Stopped};
#[cfg(feature = "exact")]
pub use gridsmith_run as run;
pub use max_flow::{MaxFlow, MaxFlowProblem, MinCut};
pub use network::{Edge, EdgeId, Network, Node, NodeId};
pub use relaxation::Verdict;
pub use scratch::Scratch;
