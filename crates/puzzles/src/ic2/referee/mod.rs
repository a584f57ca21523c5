//! The plain simulator: every part takes its turn, in every tick.

mod endless;
mod reactor;
mod simulation;
mod swaps;
mod whole_run;

pub(crate) use endless::endless_within;
pub use endless::{Cycle, Endless, Failure, SlotRates, Verdict, endless, heat_over_time};
pub use simulation::Simulation;
pub use swaps::Swaps;
pub use whole_run::{Breakage, Output, WholeRun, whole_run};
