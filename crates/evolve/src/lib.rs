#![doc = include_str!("../README.md")]
#![warn(missing_debug_implementations)]

mod anneal;
mod archive;
mod driver;
pub mod encodings;
mod epochs;
mod error;
mod evolution;
mod exchange;
mod fitness;
mod generation;
mod genome;
mod link;
#[cfg(feature = "mpi")]
mod mpi;
mod objective;
mod offspring;
pub mod operators;
mod paced;
mod pareto;
mod replacement;
mod selection;
mod settings;
mod shared_clock;
mod state;
mod workers;

pub use gridsmith_run as run;

#[cfg(feature = "mpi")]
pub use self::mpi::Mpi;
pub use anneal::{Annealer, Landscape, Temperature};
pub use driver::{Driver, Task};
pub use epochs::Epochs;
pub use error::EvolveError;
pub use evolution::Evolution;
pub use exchange::Exchange;
pub use fitness::{Fitness, Minimise, Ordered};
pub use genome::{Context, Genome, key_of};
pub use objective::Objective;
pub use paced::{Annealed, Measured, PacedAnnealer};
pub use replacement::Replacement;
pub use selection::Selection;
pub use settings::Settings;
pub use shared_clock::SharedClock;
pub use state::{Member, State};
