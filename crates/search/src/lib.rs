#![doc = include_str!("../README.md")]
#![warn(missing_debug_implementations)]

mod beam;
mod expander;
mod greedy;
mod incumbent;
mod look_ahead;
mod monte_carlo;
mod pace;
mod problem;
mod retreat;
mod search;
mod walk;
mod workers;

pub use gridsmith_run as run;

pub use beam::{Beam, BeamSearch, Candidate};
pub use greedy::Greedy;
pub use look_ahead::LookAhead;
pub use monte_carlo::MonteCarlo;
pub use problem::Problem;
pub use search::Search;
