//! Union-find that can take its changes back. It joins by size and never shortens a path, so that each change
//! touches two tiles at most.

use std::ops::AddAssign;

use gridsmith_grid::{GridError, Layer, Size, Tile};

/// A point in the history of an [`UndoableNetworks`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Mark(usize);

#[derive(Clone, Debug)]
struct Change<T> {
    root: Tile,
    /// What the root's total was. Subtracting would not restore a float.
    total: T,
    /// The root that was put under it, if this was a join.
    child: Option<Tile>,
}

/// Tiles joined into networks, each with its size and the sum of what was added to its tiles. Changes can be
/// undone, latest first. Without need of that or of sizes, [`Networks`](crate::Networks) is quicker.
///
/// A network is named by one of its tiles. The history grows by one entry for each change, in memory that
/// is reused.
///
/// # Panics
/// Methods that take a tile panic on a foreign one, unlike their `try_` twins. Once
/// [`try_find`](Self::try_find) has passed a tile, no method panics on it.
#[derive(Clone, Debug)]
pub struct UndoableNetworks<T = u32> {
    parents: Layer<Tile>,
    /// Both are up to date only at roots.
    sizes: Layer<u32>,
    totals: Layer<T>,
    count: usize,
    history: Vec<Change<T>>,
}

impl<T: Clone + Default + AddAssign> UndoableNetworks<T> {
    /// Each tile by itself, with the default total. O(tiles).
    pub fn new(size: Size) -> Self {
        Self {
            parents: Layer::from_fn(size, |tile| tile),
            sizes: Layer::filled(size, 1),
            totals: Layer::filled(size, T::default()),
            count: size.area(),
            history: Vec::new(),
        }
    }

    /// Makes it as new. O(changes), however large the grid.
    pub fn clear(&mut self) {
        self.undo_to(Mark(0));
    }

    /// The number of networks, lone tiles included. O(1).
    pub fn count(&self) -> usize {
        self.count
    }

    /// The tile that names the network of `tile`. O(log tiles).
    #[inline]
    pub fn find(&self, mut tile: Tile) -> Tile {
        while self.parents[tile] != tile {
            tile = self.parents[tile];
        }
        tile
    }

    /// Whether the two are in one network. O(log tiles).
    pub fn connects(&self, one: Tile, other: Tile) -> bool {
        self.find(one) == self.find(other)
    }

    /// The number of tiles in the network of `tile`. O(log tiles).
    pub fn tile_count(&self, tile: Tile) -> usize {
        self.sizes[self.find(tile)] as usize
    }

    /// The total of the network of `tile`. O(log tiles).
    pub fn total(&self, tile: Tile) -> &T {
        &self.totals[self.find(tile)]
    }

    /// Makes one network of two, and says whether they were apart. O(log tiles).
    pub fn join(&mut self, one: Tile, other: Tile) -> bool {
        let (one, other) = (self.find(one), self.find(other));
        if one == other {
            return false;
        }
        let (root, child) =
            if self.sizes[one] >= self.sizes[other] { (one, other) } else { (other, one) };
        self.change(root, self.totals[child].clone(), Some(child));
        self.parents[child] = root;
        self.sizes[root] += self.sizes[child];
        self.count -= 1;
        true
    }

    /// Adds `amount` to the total of the network of `tile`. O(log tiles).
    pub fn add(&mut self, tile: Tile, amount: T) {
        self.change(self.find(tile), amount, None);
    }

    fn change(&mut self, root: Tile, amount: T, child: Option<Tile>) {
        self.history.push(Change { root, total: self.totals[root].clone(), child });
        self.totals[root] += amount;
    }

    /// The present, to come back to. It is void once an earlier mark has been gone back to. O(1).
    pub fn mark(&self) -> Mark {
        Mark(self.history.len())
    }

    /// Takes back every join and addition since `mark`, in O(1) each.
    pub fn undo_to(&mut self, mark: Mark) {
        let kept = mark.0.min(self.history.len());
        for Change { root, total, child } in self.history.drain(kept..).rev() {
            self.totals[root] = total;
            if let Some(child) = child {
                self.parents[child] = child;
                self.sizes[root] -= self.sizes[child];
                self.count += 1;
            }
        }
    }

    /// [`find`](Self::find), at the same cost, with an error for a foreign tile.
    pub fn try_find(&self, tile: Tile) -> Result<Tile, GridError> {
        Ok(self.find(self.parents.size().check(tile)?))
    }

    /// [`join`](Self::join), at the same cost, with an error for a foreign tile.
    pub fn try_join(&mut self, one: Tile, other: Tile) -> Result<bool, GridError> {
        Ok(self.join(self.try_find(one)?, self.try_find(other)?))
    }

    /// [`add`](Self::add), at the same cost, with an error for a foreign tile.
    pub fn try_add(&mut self, tile: Tile, amount: T) -> Result<(), GridError> {
        self.try_find(tile).map(|root| self.add(root, amount))
    }
}
