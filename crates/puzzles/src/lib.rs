//! Referees, evaluators and solvers for grid puzzles, one module and one feature each.

mod error;
pub mod pasted;
pub mod scene;

#[cfg(feature = "reactor")]
pub mod reactor;
#[cfg(feature = "tetris")]
pub mod tetris;

pub use error::{InputError, UnknownName};
