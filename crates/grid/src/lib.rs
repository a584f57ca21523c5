#![doc = include_str!("../README.md")]
#![warn(missing_debug_implementations)]

mod bits;
mod error;
mod layer;
mod neighbours;
mod offsets;
mod shape;
mod size;
mod symmetry;
mod text;
mod three;
mod window;

pub use bits::BitLayer;
pub use error::GridError;
pub use layer::Layer;
pub use neighbours::Neighbours;
pub use offsets::{Adjacency, CROSS, Offset, RING, diagonals, diamond, square};
pub use shape::Shape;
pub use size::{Size, Tile};
pub use symmetry::Symmetry;
pub use three::{Layer3, Offset3, SIDES, Size3, Stencil, Torus};
pub use window::Window;
