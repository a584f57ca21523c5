//! Union-find over tiles, with a total for each set.

use std::ops::AddAssign;

use gridsmith_grid::{GridError, Layer, Size, Tile};

/// Tiles joined into networks, each with the sum of what was added to its tiles.
///
/// A network is named by its first tile. Look-ups halve the paths that they walk, so each operation
/// costs O(log tiles) amortised, and nothing allocates after [`new`](Self::new). For sizes, add 1 to each
/// tile, or use [`UndoableNetworks`](crate::UndoableNetworks).
///
/// # Panics
/// Methods that take a tile panic on a foreign one, unlike their `try_` twins. Once
/// [`try_find`](Self::try_find) has passed a tile, no method panics on it.
#[derive(Clone, Debug)]
pub struct Networks<T = u32> {
    /// An earlier tile of the same network; the first tile is its own parent.
    parents: Layer<Tile>,
    /// The parents before any join.
    alone: Layer<Tile>,
    /// Up to date only at a network's first tile.
    totals: Layer<T>,
}

impl<T: Default + AddAssign> Networks<T> {
    /// Each tile by itself, with the default total. O(tiles).
    pub fn new(size: Size) -> Self {
        Self {
            parents: Layer::from_fn(size, |tile| tile),
            alone: Layer::from_fn(size, |tile| tile),
            totals: Layer::from_fn(size, |_| T::default()),
        }
    }

    /// Makes it as new, in O(tiles).
    pub fn clear(&mut self) {
        self.parents.values_mut().copy_from_slice(self.alone.values());
        self.totals.values_mut().fill_with(T::default);
    }

    /// The first tile of the network that `tile` is in.
    #[inline]
    pub fn find(&mut self, mut tile: Tile) -> Tile {
        loop {
            let parent = self.parents[tile];
            let grandparent = self.parents[parent];
            if parent == grandparent {
                return parent;
            }
            self.parents[tile] = grandparent;
            tile = grandparent;
        }
    }

    /// Whether the two are in one network.
    #[inline]
    pub fn connects(&mut self, one: Tile, other: Tile) -> bool {
        self.find(one) == self.find(other)
    }

    /// Makes one network of two, and says whether they were apart.
    #[inline]
    pub fn join(&mut self, one: Tile, other: Tile) -> bool {
        let were_apart = !self.connects(one, other);
        self.join_all(one, [other]);
        were_apart
    }

    /// Joins `tile` to each of `others`, which is quicker than one [`join`](Self::join) for each.
    #[inline(always)]
    pub fn join_all(&mut self, tile: Tile, others: impl IntoIterator<Item = Tile>) {
        let mut first = self.find(tile);
        let mut total = std::mem::take(&mut self.totals[first]);
        for other in others {
            // If it is in this network already, its total has been taken, and nothing changes.
            let other = self.find(other);
            total += std::mem::take(&mut self.totals[other]);
            self.parents[first.max(other)] = first.min(other);
            first = first.min(other);
        }
        self.totals[first] = total;
    }

    /// Adds `amount` to the total of the network that `tile` is in.
    #[inline]
    pub fn add(&mut self, tile: Tile, amount: T) {
        let first = self.find(tile);
        self.totals[first] += amount;
    }

    /// The total of the network that `tile` is in.
    #[inline]
    pub fn total(&mut self, tile: Tile) -> &T {
        let first = self.find(tile);
        &self.totals[first]
    }

    /// The first tile and the total of every network, lone tiles included, in tile order. O(tiles) in all.
    pub fn iter(&self) -> impl Iterator<Item = (Tile, &T)> {
        self.totals.iter().filter(|&(tile, _)| self.parents[tile] == tile)
    }

    /// [`find`](Self::find), with an error for a foreign tile.
    pub fn try_find(&mut self, tile: Tile) -> Result<Tile, GridError> {
        Ok(self.find(self.parents.size().check(tile)?))
    }

    /// [`join`](Self::join), with an error for a foreign tile.
    pub fn try_join(&mut self, one: Tile, other: Tile) -> Result<bool, GridError> {
        self.parents.size().check(one.max(other))?;
        Ok(self.join(one, other))
    }

    /// [`add`](Self::add), with an error for a foreign tile.
    pub fn try_add(&mut self, tile: Tile, amount: T) -> Result<(), GridError> {
        self.try_find(tile).map(|first| self.add(first, amount))
    }
}
