//! Grids of three dimensions. A flat grid is one with a single level.

mod layer;
mod size;
mod stencil;
mod torus;

pub use layer::Layer3;
pub use size::{Offset3, SIDES, Size3};
pub use stencil::Stencil;
pub use torus::Torus;
