//! A set of tiles, one bit each.

use crate::{Size, Tile};

/// A set of tiles. Single tiles cost O(1), and whole-set operations one step per 64 tiles.
///
/// Methods may panic on a tile of a larger grid.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct BitLayer {
    size: Size,
    words: Vec<u64>,
}

impl BitLayer {
    /// The empty set.
    pub fn new(size: Size) -> Self {
        Self { size, words: vec![0; size.area().div_ceil(64)] }
    }

    /// The tiles for which `member` is true.
    pub fn from_fn(size: Size, mut member: impl FnMut(Tile) -> bool) -> Self {
        let mut set = Self::new(size);
        size.tiles().for_each(|tile| set.set(tile, member(tile)));
        set
    }

    /// The grid's dimensions.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Whether `tile` is in the set.
    #[inline]
    pub fn contains(&self, tile: Tile) -> bool {
        self.words[tile.index() / 64] >> (tile.index() % 64) & 1 == 1
    }

    /// Puts `tile` in the set or takes it out, without a branch.
    #[inline]
    pub fn set(&mut self, tile: Tile, member: bool) {
        let (word, bit) = (&mut self.words[tile.index() / 64], tile.index() % 64);
        *word = *word & !(1 << bit) | u64::from(member) << bit;
    }

    /// Empties the set.
    #[inline]
    pub fn clear(&mut self) {
        self.words.fill(0);
    }

    /// The number of tiles in the set.
    pub fn len(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Whether the set has no tile.
    pub fn is_empty(&self) -> bool {
        self.words.iter().all(|&word| word == 0)
    }

    /// The tiles of the set, in tile order.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Tile> + '_ {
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
}
