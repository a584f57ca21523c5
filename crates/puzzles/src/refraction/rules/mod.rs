//! Pieces, missions, grids and embeddings.

mod atom;
mod grid;
mod kind;
mod mission;
mod task;

pub use atom::Atom;
pub(crate) use atom::{Pose, atoms};
pub use grid::{Cell, Grid, GridError, MAX_DIMENSIONS, MAX_WIDTH, Side};
pub use kind::{Kind, Sense};
pub(crate) use mission::CustomType;
pub use mission::{Mission, Piece, Warning};
pub use task::{Symmetry, Task, Wishes};
