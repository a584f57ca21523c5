//! Referees, evaluators and solvers for grid puzzles, one module and one feature each.

mod error;
#[cfg(any(feature = "reactor", feature = "ic2", feature = "railroads"))]
mod fingerprint;
pub mod pasted;
pub mod scene;

#[cfg(feature = "ic2")]
pub mod ic2;
#[cfg(feature = "railroads")]
pub mod railroads;
#[cfg(feature = "reactor")]
pub mod reactor;
#[cfg(feature = "refraction")]
pub mod refraction;
#[cfg(feature = "tetris")]
pub mod tetris;

pub use error::{InputError, UnknownName};
