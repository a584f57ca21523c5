//! Breadth-first search, for steps that all cost the same.

use std::hint::select_unpredictable;

use gridsmith_grid::Tile;

use super::Pathfinder;
use super::tree::{Tree, UNREACHED};

impl Pathfinder {
    /// Grows the tree until it meets a goal, and returns that.
    pub(super) fn breadth_first(
        &mut self,
        starts: impl IntoIterator<Item = Tile>,
        is_goal: impl FnMut(Tile) -> bool,
        is_open: impl FnMut(Tile) -> bool,
    ) -> Option<Tile> {
        self.tree.plant(starts);
        // The usual degree gets a copy of the loop in which it is a constant.
        match self.degree {
            4 => grow(&mut self.tree, &self.table, 4, is_goal, is_open),
            degree => grow(&mut self.tree, &self.table, degree, is_goal, is_open),
        }
    }
}

#[inline(always)]
fn grow(
    tree: &mut Tree,
    table: &[Tile],
    degree: usize,
    mut is_goal: impl FnMut(Tile) -> bool,
    mut is_open: impl FnMut(Tile) -> bool,
) -> Option<Tile> {
    let (costs, order) = (&mut tree.costs[..], &mut tree.order[..]);
    let parents = &mut tree.parents[..costs.len()];
    let (mut head, mut tail) = (0, tree.reached);
    while head < tail {
        let tile = order[head];
        if is_goal(tile) {
            return Some(tile);
        }
        head += 1;
        let cost = costs[tile.index()] + 1;
        for &next in &table[degree * tile.index()..][..degree] {
            // Walls are hard to predict, so every step writes, and only a fresh one changes anything.
            let (best, parent) = (&mut costs[next.index()], &mut parents[next.index()]);
            let is_fresh = (*best == UNREACHED) & is_open(next);
            *best = select_unpredictable(is_fresh, cost, *best);
            *parent = select_unpredictable(is_fresh, tile, *parent);
            order[tail] = next;
            tail += usize::from(is_fresh);
        }
    }
    tree.reached = tail;
    None
}
