//! Neighbourhoods, worked out once so that inner loops test no edge and no mask.

use crate::{GridError, Offset, Shape, Size, Tile};

/// For each tile of a shape, the tiles of that shape at some offsets from it.
#[derive(Clone, Debug)]
pub struct Neighbours {
    size: Size,
    /// Tile `i` owns `tiles[starts[i]..starts[i + 1]]`.
    starts: Vec<usize>,
    tiles: Vec<Tile>,
}

impl Neighbours {
    /// Builds the table, in time and space O(tiles × offsets).
    pub fn new(shape: &Shape, offsets: &[Offset]) -> Self {
        let size = shape.size();
        let mut table = Self { size, starts: vec![0], tiles: Vec::new() };
        for tile in size.tiles() {
            if shape.contains(tile) {
                table.tiles.extend(size.neighbours(tile, offsets).filter(|&it| shape.contains(it)));
            }
            table.starts.push(table.tiles.len());
        }
        table
    }

    /// The grid's dimensions. O(1).
    pub fn size(&self) -> Size {
        self.size
    }

    /// The neighbours of `tile`, in the order of the offsets; none for a tile outside the shape. O(1).
    ///
    /// # Panics
    /// On a foreign tile, unlike [`try_of`](Self::try_of).
    #[inline]
    pub fn of(&self, tile: Tile) -> &[Tile] {
        &self.tiles[self.starts[tile.index()]..self.starts[tile.index() + 1]]
    }

    /// [`of`](Self::of), with an error for a foreign tile. O(1).
    pub fn try_of(&self, tile: Tile) -> Result<&[Tile], GridError> {
        Ok(self.of(self.size.check(tile)?))
    }
}
