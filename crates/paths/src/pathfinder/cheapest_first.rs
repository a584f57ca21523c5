//! A*, which with no estimate is Dijkstra's algorithm.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use gridsmith_grid::Tile;

use super::Pathfinder;

/// The least bound on a whole route comes out first. Of equal bounds the dearest does, being nearest its goal.
/// A tile that gets cheaper is queued again, and its older entries are skipped.
pub(super) type Frontier = BinaryHeap<(Reverse<u64>, u64, Tile)>;

impl Pathfinder {
    /// Grows the tree until it meets a goal, and returns that.
    pub(super) fn cheapest_first(
        &mut self,
        starts: impl IntoIterator<Item = Tile>,
        mut is_goal: impl FnMut(Tile) -> bool,
        mut step_cost: impl FnMut(Tile, Tile) -> Option<u32>,
        mut estimate: impl FnMut(Tile) -> u64,
    ) -> Option<Tile> {
        let Self { table, degree, tree, frontier } = self;
        tree.plant(starts);
        frontier.clear();
        frontier
            .extend(tree.order[..tree.reached].iter().map(|&it| (Reverse(estimate(it)), 0, it)));
        tree.reached = 0;
        while let Some((_, cost, tile)) = frontier.pop() {
            if cost > tree.costs[tile.index()] {
                continue;
            }
            if is_goal(tile) {
                return Some(tile);
            }
            // Only an uneven estimate brings a tile up twice, and no one sees the order of such a search.
            if let Some(slot) = tree.order.get_mut(tree.reached) {
                *slot = tile;
                tree.reached += 1;
            }
            for &next in &table[*degree * tile.index()..][..*degree] {
                let best = &mut tree.costs[next.index()];
                if *best <= cost {
                    continue;
                }
                let total = step_cost(tile, next).map(|step| cost + u64::from(step));
                if let Some(total) = total.filter(|total| total < best) {
                    (*best, tree.parents[next.index()]) = (total, tile);
                    frontier.push((Reverse(total.saturating_add(estimate(next))), total, next));
                }
            }
        }
        None
    }
}
