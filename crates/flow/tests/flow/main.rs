//! The public interface, on worked examples and on seeded random problems.

mod allocation;
#[cfg(feature = "exact")]
mod certificates;
mod dimacs;
mod feasibility;
#[cfg(feature = "exact")]
mod fraction;
mod max_flow;
#[cfg(feature = "exact")]
mod solve;
mod support;
