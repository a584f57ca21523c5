//! Dimensions, and the tile identifiers whose range they vouch for.

use crate::Offset;

/// Why a grid could not be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GridError {
    /// The width or the height is 0.
    #[error("the grid is empty")]
    Empty,
    /// There are more tiles than a [`Tile`] can number.
    #[error("a grid of {width} x {height} has more than {} tiles", u32::MAX)]
    TooLarge {
        /// The width asked for.
        width: usize,
        /// The height asked for.
        height: usize,
    },
    /// A row differs in length from the first.
    #[error("row {row} has {found} tiles, but the first has {expected}")]
    Ragged {
        /// The row, counted from 0.
        row: usize,
        /// Its length.
        found: usize,
        /// The length of the first row.
        expected: usize,
    },
}

/// A place on a grid. Tiles are ordered row by row from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tile(u32);

impl Tile {
    /// Callers have checked `index` against a [`Size`], so it fits.
    #[inline]
    pub(crate) fn at(index: usize) -> Self {
        Self(index as u32)
    }

    /// `y * width + x`.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The width and height of a grid, both at least 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    width: usize,
    height: usize,
}

impl Size {
    /// Checks the dimensions once, for every layer that will share them.
    pub fn new(width: usize, height: usize) -> Result<Self, GridError> {
        match width.checked_mul(height).map(u32::try_from) {
            Some(Ok(0)) => Err(GridError::Empty),
            Some(Ok(_)) => Ok(Self { width, height }),
            _ => Err(GridError::TooLarge { width, height }),
        }
    }

    /// The number of columns.
    pub fn width(self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(self) -> usize {
        self.height
    }

    /// The number of tiles.
    #[inline]
    pub fn area(self) -> usize {
        self.width * self.height
    }

    /// The tile in column `x` of row `y`, if that is on the grid.
    #[inline]
    pub fn tile(self, x: usize, y: usize) -> Option<Tile> {
        (x < self.width && y < self.height).then(|| Tile::at(y * self.width + x))
    }

    /// The tile with this [index](Tile::index), if that is on the grid.
    #[inline]
    pub fn tile_at(self, index: usize) -> Option<Tile> {
        (index < self.area()).then(|| Tile::at(index))
    }

    /// The column and row of `tile`.
    #[inline]
    pub fn position(self, tile: Tile) -> (usize, usize) {
        (tile.index() % self.width, tile.index() / self.width)
    }

    /// The tile at an offset from `tile`, if that is on the grid. Nothing wraps.
    #[inline]
    pub fn step(self, tile: Tile, (dx, dy): Offset) -> Option<Tile> {
        let (x, y) = self.position(tile);
        self.tile(x.checked_add_signed(dx)?, y.checked_add_signed(dy)?)
    }

    /// Every tile, in order.
    #[inline]
    pub fn tiles(self) -> impl DoubleEndedIterator<Item = Tile> + ExactSizeIterator + Clone {
        (0..self.area()).map(Tile::at)
    }
}
