#![cfg_attr(feature = "reactor", doc = include_str!("../README.md"))]
#![cfg_attr(not(feature = "reactor"), doc = "Referees, evaluators and solvers for grid puzzles.")]

#[cfg(any(feature = "reactor", feature = "ic2"))]
mod any_case;
#[cfg(any(feature = "railroads", feature = "tetris"))]
mod as_text;
#[allow(unused, reason = "a build may have no puzzle")]
mod builders;
pub mod checkpoint;
mod checksum;
mod error;
#[cfg(any(feature = "reactor", feature = "ic2", feature = "railroads", feature = "game"))]
pub mod genetic;
mod lock;
pub mod report;
pub mod scene;
#[cfg(feature = "csv")]
pub mod table;
pub mod text;

#[cfg(feature = "game")]
pub mod game;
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

pub use checksum::checksum;
pub use error::{InputError, UnknownName};
pub use gridsmith_draw::figures;
#[cfg(any(feature = "reactor", feature = "ic2", feature = "railroads", feature = "game"))]
pub use gridsmith_grid as grid;
#[cfg(all(feature = "testing", any(feature = "reactor", feature = "ic2")))]
pub use gridsmith_layout::testing;
#[cfg(any(feature = "reactor", feature = "railroads"))]
pub use gridsmith_paths as paths;
pub use gridsmith_run as run;
pub use lock::{Lock, LockError};
