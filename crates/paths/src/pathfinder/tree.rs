//! What a search leaves behind, and the views of it that users get.

use gridsmith_grid::{Size, Tile};

pub(super) const UNREACHED: u64 = u64::MAX;

#[derive(Clone, Debug)]
pub(super) struct Tree {
    pub size: Size,
    pub costs: Vec<u64>,
    /// For a reached tile, the one before it. A start is its own parent.
    pub parents: Vec<Tile>,
    /// The first `reached` are the tiles reached, cheapest first. One spare slot takes idle writes.
    pub order: Vec<Tile>,
    pub reached: usize,
    route: Vec<Tile>,
}

impl Tree {
    pub fn new(size: Size) -> Self {
        Self {
            size,
            costs: vec![UNREACHED; size.area()],
            parents: size.tiles().collect(),
            order: size.tiles().chain(size.tile_at(0)).collect(),
            reached: 0,
            route: Vec::new(),
        }
    }

    /// Forgets the last search, and reaches each of `starts` once.
    pub fn plant(&mut self, starts: impl IntoIterator<Item = Tile>) {
        self.costs.fill(UNREACHED);
        self.reached = 0;
        for start in starts {
            if self.costs.get(start.index()) == Some(&UNREACHED) {
                (self.costs[start.index()], self.parents[start.index()]) = (0, start);
                self.order[self.reached] = start;
                self.reached += 1;
            }
        }
    }

    #[inline]
    fn cost(&self, tile: Tile) -> Option<u64> {
        self.costs.get(tile.index()).copied().filter(|&cost| cost != UNREACHED)
    }

    pub fn route(&mut self, mut tile: Tile) -> Option<Route<'_>> {
        let cost = self.cost(tile)?;
        self.route.clear();
        self.route.push(tile);
        while self.parents[tile.index()] != tile {
            tile = self.parents[tile.index()];
            self.route.push(tile);
        }
        self.route.reverse();
        Some(Route { cost, tiles: &self.route })
    }
}

/// A route that a [`Pathfinder`](super::Pathfinder) has found. It is borrowed until the next search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Route<'a> {
    /// The sum of its steps' costs, or their number if they have none.
    pub cost: u64,
    /// Its tiles from the start to the goal, both included.
    pub tiles: &'a [Tile],
}

/// All that a search has reached. It is borrowed until the next search.
#[derive(Debug)]
pub struct Reach<'a>(&'a mut Tree);

impl<'a> Reach<'a> {
    pub(super) fn new(tree: &'a mut Tree) -> Self {
        Self(tree)
    }

    /// The cost from the nearest start to `tile`, or the steps if they have none, if it was reached. O(1).
    #[inline]
    pub fn cost(&self, tile: Tile) -> Option<u64> {
        self.0.cost(tile)
    }

    /// The tiles reached, cheapest first, starts included. O(1).
    pub fn tiles(&self) -> &[Tile] {
        &self.0.order[..self.0.reached]
    }

    /// The tile before `tile` on its route, unless it is a start or was not reached. Search from an exit, and
    /// this leads there from everywhere. O(1).
    #[inline]
    pub fn previous(&self, tile: Tile) -> Option<Tile> {
        self.cost(tile)?;
        Some(self.0.parents[tile.index()]).filter(|&parent| parent != tile)
    }

    /// The route from the nearest start to `tile`, if that was reached. O(its length).
    pub fn route(&mut self, tile: Tile) -> Option<Route<'_>> {
        self.0.route(tile)
    }
}
