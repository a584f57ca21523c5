//! Routes over a plain grid. Every search grows a tree from its starts, and a route is read off that tree.

mod breadth_first;
mod cheapest_first;
mod tree;

use gridsmith_grid::{CROSS, Offset, Size, Tile};

use self::cheapest_first::Frontier;
use self::tree::Tree;
pub use self::tree::{Reach, Route};

/// Scratch for finding routes on grids of one size. It takes 20 bytes for each tile and 4 more for each
/// offset, besides its queue and its route. Give each thread its own.
///
/// A search first clears the scratch, which takes O(tiles) at the speed of memory, and then pays only for the
/// tiles that it reaches. Closures may be asked about one tile several times, and never about a foreign one.
/// Starts count as open. Ties fall the same way every time.
#[derive(Clone, Debug)]
pub struct Pathfinder {
    /// `degree` tiles for each tile. A step off the grid leads back to the tile itself.
    table: Vec<Tile>,
    degree: usize,
    tree: Tree,
    frontier: Frontier,
}

impl Pathfinder {
    /// A pathfinder that steps left, up, right and down. O(tiles).
    pub fn new(size: Size) -> Self {
        let (tree, frontier) = (Tree::new(size), Frontier::default());
        Self { table: Vec::new(), degree: 0, tree, frontier }.with_offsets(&CROSS)
    }

    /// Steps by `offsets` instead: [`RING`](gridsmith_grid::RING) for eight neighbours, or a knight's jumps.
    /// Only the tile where a step lands need be open. O(tiles × offsets).
    #[must_use]
    pub fn with_offsets(mut self, offsets: &[Offset]) -> Self {
        let size = self.size();
        let steps = |tile| offsets.iter().map(move |&by| size.step(tile, by).unwrap_or(tile));
        (self.table, self.degree) = (size.tiles().flat_map(steps).collect(), offsets.len());
        self
    }

    /// The grid's dimensions. O(1).
    pub fn size(&self) -> Size {
        self.tree.size
    }

    /// A route of fewest steps over open tiles, if there is one. Of several, it is the one whose steps come
    /// earliest among the offsets. O(tiles).
    pub fn shortest(
        &mut self,
        from: Tile,
        to: Tile,
        is_open: impl FnMut(Tile) -> bool,
    ) -> Option<Route<'_>> {
        self.nearest([from], |tile| tile == to, is_open)
    }

    /// A route of fewest steps over open tiles from any of `starts` to any goal, if there is one. O(tiles).
    pub fn nearest(
        &mut self,
        starts: impl IntoIterator<Item = Tile>,
        is_goal: impl FnMut(Tile) -> bool,
        is_open: impl FnMut(Tile) -> bool,
    ) -> Option<Route<'_>> {
        let goal = self.breadth_first(starts, is_goal, is_open)?;
        self.tree.route(goal)
    }

    /// The fewest steps over open tiles from any of `starts` to every tile. O(tiles).
    pub fn distances(
        &mut self,
        starts: impl IntoIterator<Item = Tile>,
        is_open: impl FnMut(Tile) -> bool,
    ) -> Reach<'_> {
        self.breadth_first(starts, |_| false, is_open);
        Reach::new(&mut self.tree)
    }

    /// A cheapest route, if there is one, by Dijkstra's algorithm. `cost(from, to)` is the price of a step, or
    /// `None` where it is not allowed. Sums have 64 bits, and cannot overflow. O(tiles log tiles).
    pub fn cheapest(
        &mut self,
        from: Tile,
        to: Tile,
        cost: impl FnMut(Tile, Tile) -> Option<u32>,
    ) -> Option<Route<'_>> {
        self.cheapest_guided([from], |tile| tile == to, cost, |_| 0)
    }

    /// A cheapest route from any of `starts` to any goal, by A*, with `cost` as in [`cheapest`](Self::cheapest).
    ///
    /// `estimate` guesses the cost from a tile to the nearest goal, and the route is the cheapest if it never
    /// guesses too high. 0 will do; the [Manhattan distance](Size::manhattan) times the least cost of a step is
    /// usual. It takes O(tiles log tiles) if no step lowers the estimate by more than it costs.
    pub fn cheapest_guided(
        &mut self,
        starts: impl IntoIterator<Item = Tile>,
        is_goal: impl FnMut(Tile) -> bool,
        cost: impl FnMut(Tile, Tile) -> Option<u32>,
        estimate: impl FnMut(Tile) -> u64,
    ) -> Option<Route<'_>> {
        let goal = self.cheapest_first(starts, is_goal, cost, estimate)?;
        self.tree.route(goal)
    }

    /// The least cost from any of `starts` to every tile, with `cost` as in [`cheapest`](Self::cheapest).
    /// O(tiles log tiles).
    pub fn costs(
        &mut self,
        starts: impl IntoIterator<Item = Tile>,
        cost: impl FnMut(Tile, Tile) -> Option<u32>,
    ) -> Reach<'_> {
        self.cheapest_first(starts, |_| false, cost, |_| 0);
        Reach::new(&mut self.tree)
    }
}
