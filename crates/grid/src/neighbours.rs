//! Neighbourhoods, worked out once so that inner loops test no edge and no mask.

use crate::{Shape, Tile};

/// A step `(dx, dy)`; x grows to the right and y downward.
pub type Offset = (isize, isize);

/// The four tiles that share an edge: left, up, right, down.
pub const CROSS: [Offset; 4] = [(-1, 0), (0, -1), (1, 0), (0, 1)];

/// The offsets at Manhattan distance 1 to `radius`, in tile order.
pub fn diamond(radius: u8) -> Vec<Offset> {
    let radius = isize::from(radius);
    (-radius..=radius)
        .flat_map(|dy| (-radius..=radius).map(move |dx| (dx, dy)))
        .filter(|(dx, dy)| (1..=radius).contains(&(dx.abs() + dy.abs())))
        .collect()
}

/// The offsets 1 to `length` steps along the four diagonals, nearest first.
pub fn diagonals(length: u8) -> Vec<Offset> {
    (1..=isize::from(length)).flat_map(|k| [(-k, -k), (k, -k), (-k, k), (k, k)]).collect()
}

/// For each tile of a shape, the tiles of that shape at some offsets from it.
#[derive(Clone, Debug)]
pub struct Neighbours {
    /// Tile `i` owns `tiles[starts[i]..starts[i + 1]]`.
    starts: Vec<usize>,
    tiles: Vec<Tile>,
}

impl Neighbours {
    /// Builds the table, in time and space O(area × offsets).
    pub fn new(shape: &Shape, offsets: &[Offset]) -> Self {
        let size = shape.size();
        let mut table = Self { starts: vec![0], tiles: Vec::new() };
        for tile in size.tiles() {
            if shape.contains(tile) {
                let on_grid = offsets.iter().filter_map(|&offset| size.step(tile, offset));
                table.tiles.extend(on_grid.filter(|&other| shape.contains(other)));
            }
            table.starts.push(table.tiles.len());
        }
        table
    }

    /// The neighbours of `tile`, in the order of the offsets; none for a tile outside the shape.
    #[inline]
    pub fn of(&self, tile: Tile) -> &[Tile] {
        &self.tiles[self.starts[tile.index()]..self.starts[tile.index() + 1]]
    }
}
