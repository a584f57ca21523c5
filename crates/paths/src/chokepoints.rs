//! Articulation points and bridges, by one depth-first search (Hopcroft and Tarjan).
//!
//! Tiles are numbered as they are met. A subtree hangs by its parent alone if no edge leads from it to a lower
//! number than the parent's, and by one edge alone if no other leads as low as the parent's.

use gridsmith_grid::{Adjacency, Neighbours, Shape, Size, Tile};

/// What the networks of a grid cannot lose without falling apart. It is borrowed until the next search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cuts<'a> {
    /// The articulation points, in tile order.
    pub tiles: &'a [Tile],
    /// The edges that are on no cycle, each with its earlier tile first, in that order.
    pub bridges: &'a [(Tile, Tile)],
}

/// A tile on the stack.
#[derive(Clone, Copy, Debug)]
struct Visit {
    tile: Tile,
    /// The lowest number that an edge leads to from its subtree, but for the edge to its parent.
    lowest: u32,
    /// How many of its neighbours have been tried.
    tried: u8,
}

/// A subtree that has been searched to the end.
struct Limb {
    parent: Tile,
    root: Tile,
    lowest: u32,
}

/// Scratch for finding the tiles and edges that a network depends on, on grids of one size.
///
/// Each search takes O(tiles), and allocates nothing once warm.
#[derive(Clone, Debug)]
pub struct Chokepoints {
    neighbours: Neighbours,
    /// By tile, from 1 in the order met; 0 if not yet met.
    numbers: Vec<u32>,
    count: u32,
    stack: Vec<Visit>,
    tiles: Vec<Tile>,
    bridges: Vec<(Tile, Tile)>,
}

impl Chokepoints {
    /// Scratch for tiles with four neighbours. O(tiles).
    pub fn new(size: Size) -> Self {
        Self {
            neighbours: Neighbours::new(&Shape::full(size), Adjacency::Four.offsets()),
            numbers: vec![0; size.area()],
            count: 0,
            stack: Vec::new(),
            tiles: Vec::new(),
            bridges: Vec::new(),
        }
    }

    /// Chooses which tiles touch. O(tiles).
    #[must_use]
    pub fn with_adjacency(self, adjacency: Adjacency) -> Self {
        Self { neighbours: Neighbours::new(&Shape::full(self.size()), adjacency.offsets()), ..self }
    }

    /// The grid's dimensions. O(1).
    pub fn size(&self) -> Size {
        self.neighbours.size()
    }

    /// The articulation points and bridges of every network. O(tiles), and a sort of what it finds.
    ///
    /// `is_edge` says whether two neighbours are joined, and must say the same both ways round. For walls it is
    /// `|a, b| open[a] && open[b]`, and for ports [`are_connected`](crate::are_connected).
    pub fn cuts(&mut self, mut is_edge: impl FnMut(Tile, Tile) -> bool) -> Cuts<'_> {
        self.clear();
        for start in self.size().tiles() {
            if self.numbers[start.index()] != 0 {
                continue;
            }
            self.enter(start);
            let mut limbs_of_start = 0;
            while let Some(Limb { parent, root, lowest }) = self.next_limb(&mut is_edge) {
                let number = self.numbers[parent.index()];
                limbs_of_start += u32::from(parent == start);
                if lowest >= number && (parent != start || limbs_of_start > 1) {
                    self.tiles.push(parent);
                }
                if lowest > number {
                    self.bridges.push((parent.min(root), parent.max(root)));
                }
            }
        }
        self.tiles.sort_unstable();
        self.tiles.dedup();
        self.bridges.sort_unstable();
        Cuts { tiles: &self.tiles, bridges: &self.bridges }
    }

    /// The tiles that every route over open tiles passes between `from` and `to`, in that order and without
    /// those two, if there is a route. A wall on any other tile leaves one. `from` counts as open. O(tiles).
    pub fn between(
        &mut self,
        from: Tile,
        to: Tile,
        mut is_open: impl FnMut(Tile) -> bool,
    ) -> Option<&[Tile]> {
        self.size().check(from.max(to)).ok()?;
        self.clear();
        self.enter(from);
        let mut is_edge = |_, next| next == from || is_open(next);
        while let Some(Limb { parent, root, lowest }) = self.next_limb(&mut is_edge) {
            // All that has been met since a limb's root is in that limb.
            let holds_goal = self.numbers[to.index()] >= self.numbers[root.index()];
            if holds_goal && lowest >= self.numbers[parent.index()] && parent != from {
                self.tiles.push(parent);
            }
        }
        self.tiles.reverse();
        (self.numbers[to.index()] != 0).then_some(&self.tiles)
    }

    fn clear(&mut self) {
        self.numbers.fill(0);
        self.count = 0;
        self.stack.clear();
        self.tiles.clear();
        self.bridges.clear();
    }

    #[inline]
    fn enter(&mut self, tile: Tile) {
        self.count += 1;
        self.numbers[tile.index()] = self.count;
        self.stack.push(Visit { tile, lowest: self.count, tried: 0 });
    }

    /// Searches on until a subtree is done, or the whole network.
    fn next_limb(&mut self, is_edge: &mut impl FnMut(Tile, Tile) -> bool) -> Option<Limb> {
        loop {
            let (visit, earlier) = self.stack.split_last_mut()?;
            let Some(&next) = self.neighbours.of(visit.tile).get(usize::from(visit.tried)) else {
                let done = self.stack.pop()?;
                let parent = self.stack.last_mut()?;
                parent.lowest = parent.lowest.min(done.lowest);
                return Some(Limb { parent: parent.tile, root: done.tile, lowest: done.lowest });
            };
            visit.tried += 1;
            if earlier.last().is_none_or(|parent| parent.tile != next) && is_edge(visit.tile, next)
            {
                match self.numbers[next.index()] {
                    0 => self.enter(next),
                    number => visit.lowest = visit.lowest.min(number),
                }
            }
        }
    }
}
