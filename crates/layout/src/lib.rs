#![doc = include_str!("../README.md")]
#![warn(missing_debug_implementations)]

mod bandit;
mod error;
mod game;
pub mod local;
mod moves;
mod penalty;
mod region;
mod score;
mod search;
mod shortlist;
mod sites;
mod space;
mod stage;
mod symmetry;
#[cfg(feature = "testing")]
pub mod testing;
mod tuned;
mod tuning;
mod walk;

pub use gridsmith_grid as grid;
pub use gridsmith_run as run;

pub use error::LayoutError;
pub use game::{Design, Edit, Evaluator, Game, Patience};
pub use local::{Layouts, LocalRules, View};
pub use moves::{Move, MoveKind};
pub use score::{CONSTRAINTS, Rank, Score, Threshold};
pub use search::{Checkpoint, Options, Search, Solution};
pub use space::{Axis, EMPTY, Part, Space};
pub use stage::{Operator, Phase, Run, Stage};
pub use tuning::{Lattices, Tuning};
pub use walk::Walk;
