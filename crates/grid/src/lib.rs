//! Grids as plain data: a [`Size`], one [`Layer`] per property, [`BitLayer`]s for sets, a masked
//! [`Shape`] for irregular boards, and [`Neighbours`] tables in place of edge tests.
//!
//! ```
//! use gridsmith_grid::{CROSS, Layer, Neighbours, Shape};
//!
//! let map = Layer::from_rows(["..~", "~.."].map(str::chars))?;
//! let land = Shape::from_layer(&map, |&terrain| terrain == '.');
//! let neighbours = Neighbours::new(&land, &CROSS);
//! let middle = map.size().tile(1, 0).unwrap();
//! assert_eq!(land.len(), 4);
//! assert_eq!(neighbours.of(middle).len(), 2);
//! # Ok::<(), gridsmith_grid::GridError>(())
//! ```

mod bits;
mod layer;
mod neighbours;
mod shape;
mod size;

pub use bits::BitLayer;
pub use layer::Layer;
pub use neighbours::{CROSS, Neighbours, Offset, diagonals, diamond};
pub use shape::Shape;
pub use size::{GridError, Size, Tile};
