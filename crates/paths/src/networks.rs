//! Union-find over tiles, with a total for each set.

use std::ops::AddAssign;

use gridsmith_grid::{Layer, Size, Tile};

/// Tiles joined into networks, each with the sum of what was added to its tiles.
///
/// A network is named by its first tile. Look-ups halve the paths that they walk, so each operation
/// costs O(log tiles) amortised, and nothing allocates after [`new`](Self::new). A tile of a larger
/// grid panics.
#[derive(Clone, Debug)]
pub struct Networks<T> {
    /// An earlier tile of the same network; the first tile is its own parent.
    parents: Layer<Tile>,
    /// The parents before any join.
    alone: Layer<Tile>,
    /// Up to date only at a network's first tile.
    totals: Layer<T>,
}

impl<T: Default + AddAssign> Networks<T> {
    /// Each tile by itself, with the default total.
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

    /// Makes one network of two, and says whether they were apart.
    #[inline]
    pub fn join(&mut self, one: Tile, other: Tile) -> bool {
        let were_apart = self.find(one) != self.find(other);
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
}
