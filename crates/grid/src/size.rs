//! Dimensions, the tile identifiers whose range they vouch for, and the geometry between tiles.

use std::fmt;

use crate::{GridError, Offset};

/// A place on a grid. Tiles are ordered row by row from the top left. A [`Size`] makes them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tile(u32);

impl Tile {
    /// Callers have checked `index` against a [`Size`], so it fits.
    #[inline]
    pub(crate) fn at(index: usize) -> Self {
        Self(index as u32)
    }

    /// `y * width + x`. O(1).
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The width and height of a grid, both at least 1.
///
/// Every method is O(1), as is each item of its iterators, and none allocates or panics. A foreign tile is
/// taken to lie in a row below the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Size {
    width: usize,
    height: usize,
}

impl Size {
    /// Checks the dimensions once, for every layer that will share them: neither is 0, and there are fewer
    /// than 2³² tiles.
    pub fn new(width: usize, height: usize) -> Result<Self, GridError> {
        match width.checked_mul(height).map(u32::try_from) {
            Some(Ok(0)) => Err(GridError::Empty),
            Some(Ok(_)) => Ok(Self { width, height }),
            _ => Err(GridError::TooLarge { width, height }),
        }
    }

    /// The number of columns.
    #[inline]
    pub fn width(self) -> usize {
        self.width
    }

    /// The number of rows.
    #[inline]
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

    /// [`tile`](Self::tile), with an error that names the position.
    #[inline]
    pub fn try_tile(self, x: usize, y: usize) -> Result<Tile, GridError> {
        self.tile(x, y).ok_or(GridError::Outside { x, y, size: self })
    }

    /// The tile with this [index](Tile::index), if that is on the grid.
    #[inline]
    pub fn tile_at(self, index: usize) -> Option<Tile> {
        (index < self.area()).then(|| Tile::at(index))
    }

    /// Whether `tile` is on the grid, and so not foreign.
    #[inline]
    pub fn contains(self, tile: Tile) -> bool {
        tile.index() < self.area()
    }

    /// `tile` itself, or an error if it is foreign.
    #[inline]
    pub fn check(self, tile: Tile) -> Result<Tile, GridError> {
        self.tile_at(tile.index()).ok_or(GridError::Foreign { index: tile.index(), size: self })
    }

    pub(crate) fn check_same(self, other: Self) -> Result<(), GridError> {
        (self == other).then_some(()).ok_or(GridError::Mismatch { found: other, expected: self })
    }

    pub(crate) fn transposed(self) -> Self {
        Self { width: self.height, height: self.width }
    }

    /// The column and row of `tile`, at the price of a division.
    #[inline]
    pub fn position(self, tile: Tile) -> (usize, usize) {
        let width = self.width as u32;
        ((tile.0 % width) as usize, (tile.0 / width) as usize)
    }

    /// Every tile, in order.
    #[inline]
    pub fn tiles(self) -> impl DoubleEndedIterator<Item = Tile> + ExactSizeIterator + Clone {
        (0..self.area()).map(Tile::at)
    }

    /// The tile at an offset from `tile`, if that is on the grid. Nothing wraps.
    #[inline]
    pub fn step(self, tile: Tile, offset: Offset) -> Option<Tile> {
        self.step_from(self.position(tile), offset)
    }

    #[inline]
    fn step_from(self, (x, y): (usize, usize), (dx, dy): Offset) -> Option<Tile> {
        self.tile(x.checked_add_signed(dx)?, y.checked_add_signed(dy)?)
    }

    /// The tile at an offset from `tile` on a torus, where each border meets the opposite one.
    pub fn wrapping_step(self, tile: Tile, (dx, dy): Offset) -> Tile {
        let wrap = |from: usize, by: isize, length: usize| {
            (from as i64 + by as i64 % length as i64).rem_euclid(length as i64) as usize
        };
        let (x, y) = self.position(tile);
        Tile::at(wrap(y, dy, self.height) * self.width + wrap(x, dx, self.width))
    }

    /// The tiles at `offsets` from `tile` that are on the grid, in that order. An inner loop does better with
    /// a table of [`Neighbours`](crate::Neighbours).
    #[inline]
    pub fn neighbours(self, tile: Tile, offsets: &[Offset]) -> impl Iterator<Item = Tile> + Clone {
        let position = self.position(tile);
        offsets.iter().filter_map(move |&offset| self.step_from(position, offset))
    }

    /// The tiles met by repeating `offset` as far as the border, without `tile` itself. The offset `(0, 0)`
    /// meets none.
    pub fn ray(self, tile: Tile, offset: Offset) -> impl Iterator<Item = Tile> + Clone {
        let first = self.step(tile, offset).filter(|_| offset != (0, 0));
        std::iter::successors(first, move |&tile| self.step(tile, offset))
    }

    /// Whether `tile` is in the first or last row or column.
    pub fn is_border(self, tile: Tile) -> bool {
        let (x, y) = self.position(tile);
        self.contains(tile) && (x == 0 || y == 0 || x == self.width - 1 || y == self.height - 1)
    }

    /// The tiles of the border, each once, in tile order.
    pub fn border(self) -> impl Iterator<Item = Tile> + Clone {
        let Self { width, height } = self;
        (0..height).flat_map(move |y| {
            let gap = if y == 0 || y == height - 1 { 1 } else { (width - 1).max(1) };
            (y * width..(y + 1) * width).step_by(gap).map(Tile::at)
        })
    }

    /// The offset that leads from one tile to the other.
    #[inline]
    pub fn offset(self, from: Tile, to: Tile) -> Offset {
        let (from, to) = (self.position(from), self.position(to));
        (to.0.wrapping_sub(from.0) as isize, to.1.wrapping_sub(from.1) as isize)
    }

    /// The steps between two tiles where each has four neighbours.
    #[inline]
    pub fn manhattan(self, one: Tile, other: Tile) -> usize {
        let (dx, dy) = self.offset(one, other);
        dx.unsigned_abs() + dy.unsigned_abs()
    }

    /// The steps between two tiles where each has eight neighbours.
    #[inline]
    pub fn chebyshev(self, one: Tile, other: Tile) -> usize {
        let (dx, dy) = self.offset(one, other);
        dx.unsigned_abs().max(dy.unsigned_abs())
    }

    /// The length of the straight line between the centres of two tiles.
    #[inline]
    pub fn euclidean(self, one: Tile, other: Tile) -> f64 {
        let (dx, dy) = self.offset(one, other);
        ((dx as f64).powi(2) + (dy as f64).powi(2)).sqrt()
    }
}

/// As in `3 x 2`: the width, then the height.
impl fmt::Display for Size {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} x {}", self.width, self.height)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Size {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        #[derive(serde::Deserialize)]
        struct Size {
            width: usize,
            height: usize,
        }
        let Size { width, height } = Size::deserialize(from)?;
        Self::new(width, height).map_err(serde::de::Error::custom)
    }
}
