//! Cheapest routes where a tile's cost depends on the sides by which a route enters and leaves it.
//!
//! It is Dijkstra's algorithm over (tile, entry side), with a ring of buckets for a queue (Dial, 1969).

use gridsmith_grid::{Layer, Size, Tile};

use crate::{Ports, Side};

/// What a [`Router`] needs to know. `entry` is the side by which a route has come in.
pub trait Tolls {
    /// The cost of leaving `tile` by each [side](Side::ALL), or `None` where that is not allowed. `entry`
    /// is `None` at the start. The border and the way back are never taken, whatever their cost.
    fn passing(&mut self, tile: Tile, entry: Option<Side>) -> [Option<u16>; 4];

    /// The cost of ending on `tile`, if it is a goal.
    fn ending(&mut self, tile: Tile, entry: Side) -> Option<u16>;
}

/// A route that a [`Router`] has found. It is borrowed until the next search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TolledRoute<'a> {
    /// The sum of its tolls.
    pub cost: u32,
    /// Each tile after the start, with the side by which it is entered. Where tolls depend on turns, it may
    /// cross itself.
    pub steps: &'a [(Tile, Side)],
}

/// Marks an entry of the queue as a route that ends in its state.
const ENDING: u64 = 1 << 62;

/// Scratch for cheapest routes whose [`Tolls`] depend on turns, on grids of one size. It takes 21 bytes for each
/// tile, besides its queue. Where only the step matters, a [`Pathfinder`](crate::Pathfinder) is simpler.
#[derive(Clone, Debug)]
pub struct Router {
    inward: Layer<Ports>,
    /// By state, which is 4 times the tile plus the entry: its cost, and the entry of the state before.
    costs: Vec<u32>,
    before: Vec<Side>,
    touched: Vec<usize>,
    /// Its length is a power of two.
    buckets: Vec<Vec<u64>>,
    steps: Vec<(Tile, Side)>,
}

impl Router {
    /// A router for tolls up to `most`; a higher one counts as that. Small tolls are quicker.
    /// O(tiles + `most`).
    pub fn new(size: Size, most: u16) -> Self {
        Self {
            inward: Layer::from_fn(size, |tile| Ports::inward(size, tile)),
            costs: vec![u32::MAX; 4 * size.area()],
            before: vec![Side::North; 4 * size.area()],
            touched: Vec::new(),
            buckets: vec![Vec::new(); (usize::from(most) + 1).next_power_of_two()],
            steps: Vec::new(),
        }
    }

    /// How many pairs of a tile and an entry the last search reached: a measure of its work. O(1).
    pub fn reached(&self) -> usize {
        self.touched.len()
    }

    /// The cheapest route of one step or more from `start` to any goal, if one costs at most `limit`.
    ///
    /// It takes time in proportion to the tiles that are cheaper to reach, plus the cost.
    pub fn cheapest(
        &mut self,
        start: Tile,
        limit: u32,
        tolls: &mut impl Tolls,
    ) -> Option<TolledRoute<'_>> {
        self.touched.drain(..).for_each(|state| self.costs[state] = u32::MAX);
        let (size, mask) = (self.inward.size(), self.buckets.len() - 1);
        let limit = limit.min(u32::MAX - (1 << 17));
        let mut last = self.leave(size.tile_at(start.index())?, None, 0, limit, tolls);
        let (mut cost, mut end) = (0, None);
        while cost <= last && end.is_none() {
            let Some(entry) = self.buckets[cost as usize & mask].pop() else {
                cost += 1;
                continue;
            };
            let state = (entry & !ENDING) as usize;
            let (tile, side) = (size.tile_at(state / 4)?, Side::ALL[state % 4]);
            if entry & ENDING != 0 {
                end = Some(state);
            } else if self.costs[state] == cost {
                last = last.max(self.leave(tile, Some(side), cost, limit, tolls));
                let total =
                    tolls.ending(tile, side).map(|toll| cost + u32::from(toll).min(mask as u32));
                if let Some(total) = total.filter(|&total| total <= limit) {
                    self.buckets[total as usize & mask].push(entry | ENDING);
                    last = last.max(total);
                }
            }
        }
        (cost..=last).for_each(|cost| self.buckets[cost as usize & mask].clear());
        self.trace(end?, start)?;
        Some(TolledRoute { cost, steps: &self.steps })
    }

    /// Queues the states beyond `tile`, and returns the highest cost among them.
    #[inline(always)]
    fn leave(
        &mut self,
        tile: Tile,
        entry: Option<Side>,
        cost: u32,
        limit: u32,
        tolls: &mut impl Tolls,
    ) -> u32 {
        let (width, mask, mut last) = (self.inward.size().width(), self.buckets.len() - 1, 0);
        let open = self.inward[tile] & !entry.map_or(Ports::NONE, Ports::from);
        for (side, toll) in Side::ALL.into_iter().zip(tolls.passing(tile, entry)) {
            let Some(toll) = toll.filter(|_| open.has(side)) else { continue };
            let total = cost + u32::from(toll).min(mask as u32);
            let state = 4 * side.across(tile.index(), width) + side.opposite() as usize;
            if total < self.costs[state] && total <= limit {
                if self.costs[state] == u32::MAX {
                    self.touched.push(state);
                }
                // No route leaves by its entry, so that stands for the start.
                (self.costs[state], self.before[state]) = (total, entry.unwrap_or(side));
                self.buckets[total as usize & mask].push(state as u64);
                last = last.max(total);
            }
        }
        last
    }

    fn trace(&mut self, mut state: usize, start: Tile) -> Option<()> {
        let size = self.inward.size();
        self.steps.clear();
        loop {
            let (side, before) = (Side::ALL[state % 4], self.before[state]);
            self.steps.push((size.tile_at(state / 4)?, side));
            let previous = side.across(state / 4, size.width());
            if previous == start.index() && before == side.opposite() {
                self.steps.reverse();
                return Some(());
            }
            state = 4 * previous + before as usize;
        }
    }
}
