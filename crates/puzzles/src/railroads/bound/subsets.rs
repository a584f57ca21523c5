//! The subset programme of Dreyfus and Wagner (1971), over (cell, entry side).
//!
//! It finds the cheapest tree for every set of train ends, and then the best split of the trains into
//! trees. It is only a bound, since two branches may each pay for one cell as if alone. Costs are bytes
//! that stop at 255, which can only lower it, and lets a vector hold sixteen.

use gridsmith_paths::{Ports, Side};
use gridsmith_run::Control;

use super::instance::Instance;
use crate::railroads::parameters::bounds::{MAX_SUBSET_BYTES, MAX_TIME};

/// A guess at the nanoseconds that it takes, unless it is out of reach.
pub fn time(cells: u64, trains: usize) -> Option<u64> {
    let ends = u32::try_from(2 * trains).ok().filter(|ends| (2..=16).contains(ends))? - 1;
    let time = (cells + 100) * (3_u64.pow(ends) / 2 + (100 << ends));
    (time <= MAX_TIME && (10 * cells) << ends <= MAX_SUBSET_BYTES).then_some(time)
}

/// The memory that it takes, if it is within reach.
pub fn bytes(cells: u64, trains: usize) -> u64 {
    (10 * cells) << (2 * trains - 1)
}

/// For one set of ends and each set of one or two exits, by cell: the cheapest branches beyond those exits
/// that reach all those ends between them. Other sets of exits have no entries.
type Branches = [Vec<u8>; 16];

fn relax(best: &mut [u8], one: &[u8], other: &[u8]) {
    for (best, (one, other)) in best.iter_mut().zip(one.iter().zip(other)) {
        *best = (*best).min(one.saturating_add(*other));
    }
}

/// The sets within `set`, but for the empty one and itself.
fn parts(set: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(set), move |&part| Some(part.wrapping_sub(1) & set))
        .skip(1)
        .take_while(|&it| it != 0)
}

struct Programme<'a> {
    instance: &'a Instance,
    ends: Vec<usize>,
    /// By set of ends.
    branches: Vec<Branches>,
    buckets: Vec<Vec<u32>>,
}

impl Programme<'_> {
    /// The cheapest way to reach `set` from `cell`, which has the ports `taken` in use besides.
    fn serve(&self, cell: usize, set: usize, taken: Ports) -> u8 {
        let costs = self.instance.costs_at(cell);
        let set =
            self.ends.iter().position(|&end| end == cell).map_or(set, |end| set & !(1 << end));
        let with = |exits: usize| costs[exits | usize::from(taken.bits())] as u8;
        let beyond = |exits: usize| match exits.count_ones() {
            0 => {
                if set == 0 {
                    0
                } else {
                    u8::MAX
                }
            }
            _ if set == 0 => u8::MAX,
            1 | 2 => self.branches[set][exits][cell],
            _ => {
                let (rest, pair) = split(exits);
                let sum = |part: usize| {
                    self.branches[part][pair][cell]
                        .saturating_add(self.branches[set ^ part][rest][cell])
                };
                parts(set).map(sum).min().unwrap_or(u8::MAX)
            }
        };
        let free = (0..16).filter(|exits| exits & usize::from(taken.bits()) == 0);
        free.map(|exits| with(exits).saturating_add(beyond(exits))).min().unwrap_or(u8::MAX)
    }

    fn add_set(&mut self, set: usize) {
        let cells = self.instance.world.size().area();
        let mut forks: Branches = Default::default();
        for exits in (0..15_usize).filter(|exits| exits.count_ones() >= 2) {
            let (one, other) = split(exits);
            forks[exits] = vec![u8::MAX; cells];
            for part in parts(set) {
                relax(
                    &mut forks[exits],
                    &self.branches[part][one],
                    &self.branches[set ^ part][other],
                );
            }
        }
        // By cell and entry: the cost from there on, at first only where the tree forks or has an end.
        let mut from: Vec<[u8; 4]> = vec![[u8::MAX; 4]; cells];
        for (exits, fork) in forks.iter().enumerate() {
            for entry in (0..4).filter(|entry| exits >> entry & 1 == 0) {
                for (cell, (from, beyond)) in from.iter_mut().zip(fork).enumerate() {
                    let cost = self.instance.costs_at(cell)[exits | 1 << entry] as u8;
                    from[entry] = from[entry].min(beyond.saturating_add(cost));
                }
            }
        }
        for (_, &cell) in self.ends.iter().enumerate().filter(|(end, _)| set >> end & 1 == 1) {
            from[cell] = Side::ALL.map(|entry| self.serve(cell, set, entry.into()));
        }
        forks
            .iter_mut()
            .enumerate()
            .filter(|it| it.0.count_ones() != 2)
            .for_each(|it| *it.1 = Vec::new());
        self.extend(&mut from, &mut forks);
        self.branches.push(forks);
    }

    /// Dijkstra's algorithm, backwards along plain track. It fills in the single exits of `branches`.
    fn extend(&mut self, from: &mut [[u8; 4]], branches: &mut Branches) {
        let (instance, width) = (self.instance, self.instance.world.size().width());
        (0..4).for_each(|side| branches[1 << side] = vec![u8::MAX; from.len()]);
        for (state, &cost) in (0..).zip(from.as_flattened()).filter(|it| *it.1 < u8::MAX) {
            self.buckets[usize::from(cost)].push(state);
        }
        for cost in 0..u8::MAX {
            while let Some(state) = self.buckets[usize::from(cost)].pop() {
                let (cell, entry) = (state as usize / 4, Side::ALL[state as usize % 4]);
                if from[cell][entry as usize] != cost || !instance.inward.values()[cell].has(entry)
                {
                    continue;
                }
                let (before, exit) = (entry.across(cell, width), entry.opposite() as usize);
                branches[1 << exit][before] = cost;
                for entry in (1..4).map(|turn| (exit + turn) % 4) {
                    let total = cost
                        .saturating_add(instance.costs_at(before)[1 << exit | 1 << entry] as u8);
                    if total < from[before][entry] {
                        from[before][entry] = total;
                        self.buckets[usize::from(total)].push((4 * before + entry) as u32);
                    }
                }
            }
        }
    }
}

/// Two sets of one or two exits that make up `exits`.
fn split(exits: usize) -> (usize, usize) {
    let first = if exits == 15 { 3 } else { exits & exits.wrapping_neg() };
    (first, exits ^ first)
}

/// The bound, unless `control` stops it.
pub fn bound(instance: &Instance, control: &dyn Control) -> Option<u64> {
    let trains = instance.trains.iter().map(|(it, _)| [it.origin.index(), it.destination.index()]);
    let mut ends: Vec<usize> = trains.clone().flatten().collect();
    ends.sort_unstable();
    ends.dedup();
    let sets: Vec<usize> = trains
        .map(|it| it.map(|cell| 1 << ends.partition_point(|&end| end < cell)))
        .map(|[a, b]| a | b)
        .collect();
    let (branches, buckets) = (vec![Branches::default()], vec![Vec::new(); 256]);
    let mut programme = Programme { instance, ends, branches, buckets };
    // Each tree is rooted at its last end, so the last of all is in no set.
    for set in 1..1 << (programme.ends.len() - 1) {
        if control.should_stop() {
            return None;
        }
        programme.add_set(set);
    }
    let mut best = vec![0_u64; 1 << sets.len()];
    for group in 1..best.len() {
        let set = (0..sets.len())
            .filter(|train| group >> train & 1 == 1)
            .fold(0, |set, train| set | sets[train]);
        let tree = programme.serve(programme.ends[set.ilog2() as usize], set, Ports::NONE);
        best[group] =
            parts(group).map(|part| best[part] + best[group ^ part]).fold(tree.into(), u64::min);
    }
    best.pop()
}
