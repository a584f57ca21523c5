//! Railroads: swap track tiles so that every train arrives, at the least cost.
//!
//! ```
//! use gridsmith_puzzles::railroads::{Method, Options, Weights, World, report, solve};
//! use gridsmith_run::Budget;
//!
//! let world = World::seeded(10, 10, 3, 7)?;
//! let options = Options::new(&world, Method::Tuned, 2, 1 << 30);
//! let answer = solve(&world, Weights::default(), options, &Budget::work(50))?;
//! assert!(answer.report.stranded.is_empty() && answer.lower_bound <= answer.report.cost);
//! println!("{}", report::solve(&world, Weights::default(), &answer, Default::default()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bound;
mod evaluate;
mod format;
mod parameters;
mod referee;
pub mod report;
mod rules;
mod scene;
mod solve;

pub use bound::lower_bound;
pub use evaluate::Evaluator;
pub use format::{Fault, grid_rows, read_solution, read_world, write_world};
pub use referee::{Report, WrongSize, judge};
pub use rules::tariff::floor;
pub use rules::{Alphabet, Grid, MAX_SIDE, MAX_TRAINS, Track, Train, Weights, World, WorldError};
pub use scene::scene;
pub use solve::{Answer, Checkpoint, Options, Search, solve};

pub use crate::genetic::{GeneticSearch, Method, SearchError};
