//! A set of tiles, one bit each.

mod algebra;
mod motion;

use crate::error::misuse;
use crate::{GridError, Layer, Size, Tile};

/// A set of tiles, at 64 to a *word*.
///
/// The operators `|` (union), `&` (intersection), `-` (difference), `^` and `!` (complement) take references
/// and cost O(words). Their assigning forms allocate nothing, nor does [`clone_from`](Clone::clone_from). They
/// panic on sets of different sizes, unlike [`try_combine`](Self::try_combine).
#[derive(Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct BitLayer {
    size: Size,
    /// In tile order, from the low bit. The bits past the last tile are 0.
    words: Vec<u64>,
}

impl BitLayer {
    /// The empty set. O(words).
    pub fn new(size: Size) -> Self {
        Self { size, words: vec![0; size.area().div_ceil(64)] }
    }

    /// The set of all tiles. O(words).
    pub fn full(size: Size) -> Self {
        let mut set = Self::new(size);
        set.invert();
        set
    }

    /// The tiles for which `member` is true, asked in tile order. O(tiles).
    pub fn from_fn(size: Size, member: impl FnMut(Tile) -> bool) -> Self {
        let mut set = Self::new(size);
        set.fill_with(member);
        set
    }

    /// The tiles of `layer` whose value is a `member`. O(tiles).
    pub fn from_layer<T>(layer: &Layer<T>, mut member: impl FnMut(&T) -> bool) -> Self {
        Self::from_fn(layer.size(), |tile| member(&layer[tile]))
    }

    /// The tiles at `positions`, if all are on the grid. O(words + positions).
    pub fn from_positions(
        size: Size,
        positions: impl IntoIterator<Item = (usize, usize)>,
    ) -> Result<Self, GridError> {
        let mut set = Self::new(size);
        for (x, y) in positions {
            set.set(size.try_tile(x, y)?, true);
        }
        Ok(set)
    }

    /// The tiles at `positions`, moved onto the smallest grid that holds them all. It is an error if there
    /// are none, or if they are too far apart. O(words + positions).
    pub fn enclosing(
        positions: impl IntoIterator<Item = (isize, isize)>,
    ) -> Result<Self, GridError> {
        let positions: Vec<_> = positions.into_iter().collect();
        let left = positions.iter().map(|it| it.0).min().unwrap_or(0);
        let top = positions.iter().map(|it| it.1).min().unwrap_or(0);
        let moved = positions.iter().map(|&(x, y)| (x.abs_diff(left), y.abs_diff(top)));
        let (width, height) = moved.clone().fold((0, 0), |(width, height), (x, y)| {
            (x.saturating_add(1).max(width), y.saturating_add(1).max(height))
        });
        Self::from_positions(Size::new(width, height)?, moved)
    }

    /// For each tile, whether it is in the set. O(tiles).
    pub fn to_layer(&self) -> Layer<bool> {
        Layer::from_fn(self.size, |tile| self.contains(tile))
    }

    /// The grid's dimensions. O(1).
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// Whether `tile` is in the set. A foreign one is not. O(1).
    #[inline]
    pub fn contains(&self, tile: Tile) -> bool {
        self.words.get(tile.index() / 64).is_some_and(|word| word >> (tile.index() % 64) & 1 == 1)
    }

    /// Puts `tile` in the set or takes it out. O(1).
    ///
    /// # Panics
    /// On a foreign tile, unlike [`try_set`](Self::try_set).
    #[inline]
    #[track_caller]
    pub fn set(&mut self, tile: Tile, member: bool) {
        if let Err(error) = self.try_set(tile, member) {
            misuse(error);
        }
    }

    /// [`set`](Self::set), with an error for a foreign tile. O(1).
    #[inline]
    pub fn try_set(&mut self, tile: Tile, member: bool) -> Result<(), GridError> {
        let index = self.size.check(tile)?.index();
        let (word, bit) = (&mut self.words[index / 64], index % 64);
        *word = *word & !(1 << bit) | u64::from(member) << bit;
        Ok(())
    }

    /// Empties the set. O(words).
    #[inline]
    pub fn clear(&mut self) {
        self.words.fill(0);
    }

    /// Makes it the tiles for which `member` is true, asked in tile order. O(tiles).
    pub fn fill_with(&mut self, mut member: impl FnMut(Tile) -> bool) {
        let area = self.size.area();
        for (first, word) in (0..area).step_by(64).zip(&mut self.words) {
            let bits = 0..(area - first).min(64);
            *word =
                bits.fold(0, |word, bit| word | u64::from(member(Tile::at(first + bit))) << bit);
        }
    }

    /// The number of tiles in the set. O(words).
    pub fn len(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Whether the set has no tile. O(words).
    pub fn is_empty(&self) -> bool {
        self.words.iter().all(|&word| word == 0)
    }

    /// The tiles of the set, in tile order. O(words + tiles in the set) in all.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Tile> + Clone + '_ {
        let (mut next_word, mut rest) = (0, 0_u64);
        std::iter::from_fn(move || {
            while rest == 0 {
                rest = *self.words.get(next_word)?;
                next_word += 1;
            }
            let bit = rest.trailing_zeros() as usize;
            rest &= rest - 1;
            Some(Tile::at((next_word - 1) * 64 + bit))
        })
    }

    /// Clears the bits past the last tile.
    fn trim(&mut self) {
        let spare = self.size.area().wrapping_neg() % 64;
        if let Some(last) = self.words.last_mut() {
            *last &= u64::MAX >> spare;
        }
    }
}

impl Clone for BitLayer {
    fn clone(&self) -> Self {
        Self { size: self.size, words: self.words.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.words.clone_from(&source.words);
        self.size = source.size;
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for BitLayer {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        #[derive(serde::Deserialize)]
        struct BitLayer {
            size: Size,
            words: Vec<u64>,
        }
        let BitLayer { size, words } = BitLayer::deserialize(from)?;
        let (found, expected) = (words.len(), size.area().div_ceil(64));
        if found != expected {
            return Err(serde::de::Error::custom(GridError::Length { found, expected }));
        }
        if let Some(bit) = words[found - 1].checked_ilog2() {
            let index = 64 * (found - 1) + bit as usize;
            if index >= size.area() {
                return Err(serde::de::Error::custom(GridError::Foreign { index, size }));
            }
        }
        Ok(Self { size, words })
    }
}
