//! One thread's forest, and the two steps of large-neighbourhood search on it: destroy and repair.
//!
//! The repair is the shortest-path heuristic for Steiner forests: join a component to the nearest that needs it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use gridsmith_grid::Tile;
use gridsmith_paths::{Ports, Router, Side, Tolls};
use gridsmith_run::{Control, Random};

use super::components::Components;
use super::forest::{Forest, side_towards};
use super::problem::Problem;
use crate::railroads::parameters::local_search::{LARGE_COMPONENT, MAX_NOISE, MAX_TOLL};

pub struct Scratch {
    pub forest: Forest,
    components: Components,
    router: Router,
    stubs: Vec<u32>,
    queue: BinaryHeap<Reverse<(u32, u16, usize)>>,
    /// The states reached and cells indexed, which is about the time in units of 25 nanoseconds.
    pub work: u64,
}

/// The tolls from one component to any other whose keys do not cancel: what new ports add to a cell's cost.
struct JoinTolls<'a> {
    problem: &'a Problem,
    forest: &'a Forest,
    components: &'a Components,
    from: usize,
    salt: u64,
    /// Masks for the noise on new track, and on track in use.
    noise: [u16; 2],
}

impl JoinTolls<'_> {
    #[inline(always)]
    fn toll(&self, cell: usize, added: Ports) -> u16 {
        let (tolls, used) = (
            &self.problem.tolls[usize::from(self.problem.starts[cell] & 15)],
            self.forest.used[cell],
        );
        tolls[usize::from((used | added).bits())] - tolls[usize::from(used.bits())]
    }
}

impl Tolls for JoinTolls<'_> {
    #[inline(always)]
    fn passing(&mut self, tile: Tile, entry: Option<Side>) -> [Option<u16>; 4] {
        let (cell, used) = (tile.index(), self.forest.used[tile.index()]);
        // Going back onto its own track is never of use to a path.
        if entry.is_some_and(|entry| {
            !used.has(entry) && self.components.at(self.forest, cell) == Some(self.from)
        }) {
            return [None; 4];
        }
        let entry = entry.map_or(Ports::NONE, Ports::from);
        let bits = (cell as u64 ^ self.salt).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let bits = (bits ^ bits >> 32).wrapping_mul(0xBF58_476D_1CE4_E5B9) >> 32;
        let mut tolls = [None; 4];
        for side in Side::ALL {
            let noise =
                (bits >> (8 * side as u32)) as u16 & self.noise[usize::from(used.has(side))];
            tolls[side as usize] = Some(self.toll(cell, entry | side) + noise);
        }
        tolls
    }

    #[inline(always)]
    fn ending(&mut self, tile: Tile, entry: Side) -> Option<u16> {
        let component = self.components.at(self.forest, tile.index())?;
        (component != self.from && self.components.all[component].key != 0)
            .then(|| self.toll(tile.index(), entry.into()))
    }
}

/// The rectangle whose track a move takes out.
#[derive(Clone, Copy)]
pub struct Neighbourhood {
    pub centre: usize,
    pub reach: (usize, usize),
}

impl Scratch {
    pub fn new(problem: &Problem) -> Self {
        let size = problem.world.size();
        Self {
            forest: Forest::new(problem),
            components: Components::new(size.area()),
            router: Router::new(size, MAX_TOLL as u16 + MAX_NOISE),
            stubs: Vec::new(),
            queue: BinaryHeap::new(),
            work: 0,
        }
    }

    pub fn reindex(&mut self, problem: &Problem) {
        self.forest.reindex(problem);
        self.work += self.forest.nodes.len() as u64;
    }

    /// Joins the trees of an indexed forest until all keys cancel. Says whether it was allowed to finish.
    pub fn reconnect(
        &mut self,
        problem: &Problem,
        noise: u16,
        random: &mut Random,
        control: &dyn Control,
    ) -> bool {
        while self.forest.unbalanced_roots().next().is_some() {
            self.components.clear();
            for root in self.forest.unbalanced_roots() {
                self.components.with_top(&self.forest, root);
            }
            let is_done = self.join_components(problem, u64::MAX, noise, random, control);
            self.reindex(problem);
            if !is_done {
                return false;
            }
        }
        true
    }

    /// Clears `neighbourhood` and joins the components again, with `noise` as a mask on each toll's random part. The
    /// change is taken back if the excess comes to more than `most`; otherwise the caller must reindex.
    pub fn try_move(
        &mut self,
        problem: &Problem,
        neighbourhood: Neighbourhood,
        most: u64,
        noise: u16,
        random: &mut Random,
        control: &dyn Control,
    ) -> bool {
        let before = self.forest.excess;
        self.destroy(problem, neighbourhood, random);
        let is_kept =
            self.join_components(problem, most, noise, random, control) && self.has_changed();
        if !is_kept {
            self.undo(before);
        }
        is_kept
    }

    pub fn undo(&mut self, excess: u64) {
        self.forest.undo();
        self.forest.excess = excess;
    }

    fn has_changed(&mut self) -> bool {
        let Forest { changes, used, .. } = &mut self.forest;
        // The sort is stable, so each cell's first change comes first, which is all that undoing needs.
        changes.sort_by_key(|change| change.0);
        changes.dedup_by_key(|change| change.0);
        changes.iter().any(|&(cell, before)| used[cell as usize] != before)
    }

    /// Takes out the edges of the neighbourhood's cells, and the track that then leads nowhere. A neighbourhood of one
    /// cell loses one edge, half of the time.
    fn destroy(
        &mut self,
        problem: &Problem,
        Neighbourhood { centre, reach }: Neighbourhood,
        random: &mut Random,
    ) {
        let (Self { forest, stubs, components, .. }, size) = (self, problem.world.size());
        let grid = (size.width(), size.height());
        let region = gridsmith_evolve::operators::Region::around(
            grid,
            (centre % grid.0, centre / grid.0),
            reach,
        );
        let only = (reach == (0, 0) && random.chance(0.5))
            .then(|| random.below(forest.used[centre].len()));
        stubs.clear();
        for cell in region.indices() {
            for (_, side) in forest.used[cell]
                .sides()
                .enumerate()
                .filter(|it| only.is_none_or(|only| only == it.0))
            {
                stubs.extend([cell as u32, forest.link(problem, cell, side, false) as u32]);
            }
        }
        for stub in stubs.iter_mut() {
            while forest.used[*stub as usize].len() == 1 && forest.keys[*stub as usize] == 0 {
                let Some(side) = forest.used[*stub as usize].sides().next() else { break };
                *stub = forest.link(problem, *stub as usize, side, false) as u32;
            }
        }
        stubs.retain(|&cell| {
            !forest.used[cell as usize].is_empty() || forest.keys[cell as usize] != 0
        });
        components.clear();
        components.cut(forest, stubs, |position| {
            let (node, width) = (forest.nodes[position as usize], problem.width());
            let (cell, parent) =
                (node.cell as usize, forest.nodes[node.parent as usize].cell as usize);
            node.parent != position && !forest.used[cell].has(side_towards(cell, parent, width))
        });
    }

    /// Joins each component whose keys do not cancel to the nearest other such, small components first, unless that
    /// takes the excess over `most`.
    fn join_components(
        &mut self,
        problem: &Problem,
        most: u64,
        noise: u16,
        random: &mut Random,
        control: &dyn Control,
    ) -> bool {
        let Self { forest, components, router, queue, work, .. } = self;
        let queue_entry = |components: &Components, component: usize, random: &mut Random| {
            Reverse((components.all[component].size.ilog2() / 3, random.bits() as u16, component))
        };
        queue.clear();
        queue.extend(
            (0..components.all.len()).map(|component| queue_entry(components, component, random)),
        );
        while let Some(Reverse((class, _, from))) = queue.pop() {
            let component = components.all[from];
            if component.key == 0
                || components.representative(from) != from
                || class != component.size.ilog2() / 3
            {
                continue;
            }
            let Some(slack) = most
                .checked_sub(forest.excess)
                .filter(|_| most < u64::MAX || !control.should_stop())
            else {
                return false;
            };
            // Noise makes a path look dearer than it is, by about this much.
            let allowed = slack as f64 * problem.toll_rate;
            let limit = (allowed + f64::from(noise) * (8.0 + allowed / 10.0)) as u32;
            let noise = [noise, if component.size < LARGE_COMPONENT { 0 } else { noise & 1 }];
            let mut tolls =
                JoinTolls { problem, forest, components, from, salt: random.bits(), noise };
            let start = problem.world.size().tile_at(component.start as usize);
            let path = start.and_then(|start| router.cheapest(start, limit, &mut tolls));
            let end = path.and_then(|path| path.steps.last()).map(|step| step.0.index());
            let joined = end.and_then(|end| components.at(forest, end)).zip(end);
            for &(tile, entry) in path.map_or(&[][..], |path| path.steps) {
                let is_idle = components.at(forest, tile.index()).is_none();
                if !forest.used[tile.index()].has(entry) {
                    forest.link(problem, tile.index(), entry, true);
                }
                if is_idle {
                    components.claim(tile.index(), from);
                }
            }
            *work += 2 * router.reached() as u64 + 50;
            let Some((other, end)) = joined else { return false };
            let representative = components.join(from, other, end);
            queue.push(queue_entry(components, representative, random));
        }
        forest.excess <= most
    }
}
