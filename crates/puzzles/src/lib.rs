//! Referees, evaluators and solvers for grid puzzles, one module and one feature each.

mod error;
pub mod scene;

#[cfg(feature = "reactor")]
pub mod reactor;

pub use error::{InputError, UnknownName};
