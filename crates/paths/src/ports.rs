//! The sides of a tile, and the sets of them through which it can connect.

use std::ops::{BitAnd, BitOr, BitOrAssign, Not};

use gridsmith_grid::{Layer, Offset, Size, Symmetry, Tile};

/// One side of a tile. North is up. Every method is O(1).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[allow(missing_docs, reason = "the points of the compass")]
pub enum Side {
    North,
    East,
    South,
    West,
}

impl Side {
    /// Clockwise from the north.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// The side of the neighbour that faces this one.
    #[inline]
    pub fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 2]
    }

    /// The side that `offset` crosses, if it is one step along a row or a column.
    pub fn from_offset(offset: Offset) -> Option<Self> {
        Self::ALL.into_iter().find(|side| side.offset() == offset)
    }

    /// What it becomes when its tile is turned or flipped.
    #[must_use]
    pub fn transformed(self, symmetry: Symmetry) -> Self {
        Self::from_offset(symmetry.offset(self.offset())).unwrap_or(self)
    }

    /// The step across this side, for [`Size::step`].
    #[inline]
    pub fn offset(self) -> Offset {
        [(0, -1), (1, 0), (0, 1), (-1, 0)][self as usize]
    }

    /// The index of the tile across this side of the tile at `index`, in rows of `width`. It is for inner
    /// loops that know there is one, as by [`Ports::inward`]: it costs one addition, and at an edge gives nonsense.
    /// Its checked twin is [`Size::step`].
    #[inline]
    pub fn across(self, index: usize, width: usize) -> usize {
        index.wrapping_add([width.wrapping_neg(), 1, width, usize::MAX][self as usize])
    }
}

/// A set of sides. Two tiles are *connected* when each has a port on the side that they share, and within
/// a tile every port reaches every other. Every method is O(1), as are the operators `|`, `&` and `!`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Ports(u8);

impl Ports {
    /// No side.
    pub const NONE: Self = Self(0);
    /// All four.
    pub const ALL: Self = Self(15);

    /// North is 1, east 2, south 4 and west 8. Higher bits are dropped.
    #[inline]
    pub const fn from_bits(bits: u8) -> Self {
        Self(bits & 15)
    }

    /// The inverse of [`from_bits`](Self::from_bits).
    #[inline]
    pub const fn bits(self) -> u8 {
        self.0 & 15
    }

    /// The sides of `tile` that have a neighbour.
    pub fn inward(size: Size, tile: Tile) -> Self {
        Side::ALL.into_iter().filter(|side| size.step(tile, side.offset()).is_some()).collect()
    }

    /// Whether it has `side`.
    #[inline]
    pub fn has(self, side: Side) -> bool {
        self.0 >> side as u8 & 1 == 1
    }

    /// Whether it has every side of `other`.
    #[inline]
    pub fn covers(self, other: Self) -> bool {
        self & other == other
    }

    /// How many sides it has.
    #[inline]
    pub fn len(self) -> usize {
        (0x4332_3221_3221_2110_u64 >> (4 * self.bits()) & 7) as usize
    }

    /// Whether it has none.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// What it becomes when its tile is turned or flipped.
    #[must_use]
    pub fn transformed(self, symmetry: Symmetry) -> Self {
        self.sides().map(|side| side.transformed(symmetry)).collect()
    }

    /// Its sides, clockwise from the north.
    #[inline]
    pub fn sides(self) -> impl Iterator<Item = Side> + Clone {
        let mut bits = self.0;
        std::iter::from_fn(move || {
            let side = (bits != 0).then(|| Side::ALL[bits.trailing_zeros() as usize % 4])?;
            bits &= bits - 1;
            Some(side)
        })
    }
}

/// Whether two tiles are neighbours, each with a port on the side that they share. Foreign tiles are not.
/// It lets a search over a plain grid follow ports. O(1).
pub fn are_connected(ports: &Layer<Ports>, one: Tile, other: Tile) -> bool {
    let has = |tile, side| ports.at(tile).is_some_and(|ports| ports.has(side));
    Side::from_offset(ports.size().offset(one, other))
        .is_some_and(|side| has(one, side) && has(other, side.opposite()))
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Ports {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        #[derive(serde::Deserialize)]
        struct Ports(u8);
        match Ports::deserialize(from)?.0 {
            bits @ 0..16 => Ok(Self(bits)),
            bits => Err(serde::de::Error::custom(format!("ports are 0 to 15, not {bits}"))),
        }
    }
}

impl From<Side> for Ports {
    #[inline]
    fn from(side: Side) -> Self {
        Self(1 << side as u8)
    }
}

impl FromIterator<Side> for Ports {
    fn from_iter<I: IntoIterator<Item = Side>>(sides: I) -> Self {
        sides.into_iter().fold(Self::NONE, |ports, side| ports | side)
    }
}

impl<T: Into<Self>> BitOr<T> for Ports {
    type Output = Self;

    #[inline]
    fn bitor(self, other: T) -> Self {
        Self(self.0 | other.into().0)
    }
}

impl<T: Into<Self>> BitOrAssign<T> for Ports {
    #[inline]
    fn bitor_assign(&mut self, other: T) {
        *self = *self | other;
    }
}

impl BitAnd for Ports {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Not for Ports {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0 ^ 15)
    }
}
