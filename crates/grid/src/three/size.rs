//! The dimensions of a box of tiles.

use std::fmt;

use crate::{GridError, Size, Tile};

/// A step along a row, down the rows and through the levels.
pub type Offset3 = [isize; 3];

/// The six tiles that share a side with a tile. Sides `2 * axis` and `2 * axis + 1` are opposite.
pub const SIDES: [Offset3; 6] =
    [[-1, 0, 0], [1, 0, 0], [0, -1, 0], [0, 1, 0], [0, 0, -1], [0, 0, 1]];

/// The width, height and depth of a box, each at least 1. Its [`Tile`]s are ordered level by level, so those of
/// the first level are those of a [`Size`]. A position is `[x, y, z]`.
///
/// Every method is O(1), and none allocates or panics.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "[usize; 3]", into = "[usize; 3]"))]
pub struct Size3([usize; 3]);

impl Size3 {
    /// Checks that no dimension is 0, and that there are fewer than 2³² tiles.
    pub fn new(width: usize, height: usize, depth: usize) -> Result<Self, GridError> {
        let volume = Size::new(width, height)?.area().checked_mul(depth);
        match volume.map(u32::try_from) {
            Some(Ok(0)) => Err(GridError::Empty),
            Some(Ok(_)) => Ok(Self([width, height, depth])),
            _ => Err(GridError::TooManyLevels { width, height, depth }),
        }
    }

    /// The width, the height and the depth.
    #[inline]
    pub fn lengths(self) -> [usize; 3] {
        self.0
    }

    /// The number of tiles.
    #[inline]
    pub fn volume(self) -> usize {
        self.0[0] * self.0[1] * self.0[2]
    }

    /// The tile at a position, if that is in the box.
    #[inline]
    pub fn tile(self, [x, y, z]: [usize; 3]) -> Option<Tile> {
        let [width, height, depth] = self.0;
        (x < width && y < height && z < depth).then(|| Tile::at((z * height + y) * width + x))
    }

    /// The tile with this [index](Tile::index), if that is in the box.
    #[inline]
    pub fn tile_at(self, index: usize) -> Option<Tile> {
        (index < self.volume()).then(|| Tile::at(index))
    }

    /// The column, row and level of `tile`, at the price of two divisions.
    #[inline]
    pub fn position(self, tile: Tile) -> [usize; 3] {
        let [index, width, height] = [tile.index(), self.0[0], self.0[1]].map(|it| it as u32);
        [index % width, index / width % height, index / width / height].map(|it| it as usize)
    }

    /// Every tile, in order.
    #[inline]
    pub fn tiles(self) -> impl DoubleEndedIterator<Item = Tile> + ExactSizeIterator + Clone {
        (0..self.volume()).map(Tile::at)
    }

    /// The tile at an offset from `tile`, if that is in the box. An inner loop does better with a
    /// [`Stencil`](crate::Stencil).
    #[inline]
    pub fn step(self, tile: Tile, [dx, dy, dz]: Offset3) -> Option<Tile> {
        let [x, y, z] = self.position(tile);
        self.tile([x.checked_add_signed(dx)?, y.checked_add_signed(dy)?, z.checked_add_signed(dz)?])
    }
}

/// A box of one level.
impl From<Size> for Size3 {
    fn from(size: Size) -> Self {
        Self([size.width(), size.height(), 1])
    }
}

impl TryFrom<[usize; 3]> for Size3 {
    type Error = GridError;

    fn try_from([width, height, depth]: [usize; 3]) -> Result<Self, GridError> {
        Self::new(width, height, depth)
    }
}

impl From<Size3> for [usize; 3] {
    fn from(size: Size3) -> Self {
        size.0
    }
}

/// As in `3 x 2 x 4`, or `3 x 2` if there is one level.
impl fmt::Display for Size3 {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            [width, height, 1] => write!(formatter, "{width} x {height}"),
            [width, height, depth] => write!(formatter, "{width} x {height} x {depth}"),
        }
    }
}
