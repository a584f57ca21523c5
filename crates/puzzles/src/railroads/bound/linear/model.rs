//! The linear programme's shape: its demands, roots and layers, and each cell's choices.

use std::collections::HashMap;

use gridsmith_paths::{Ports, Side};

use crate::railroads::bound::instance::Instance;
use crate::railroads::rules::Track;
use crate::railroads::rules::tariff::Table;

/// The exact costs and multipliers are whole *ticks*. The dearest choice costs this many, and 1 in floating point.
pub const TICKS: i64 = 1 << 22;

/// The choices of a cell in one layer: by entry, and then by the set of exits among the three sides after it.
pub const PER_LAYER: usize = 32;
/// The choices of a cell with no entry, by their exits. With none the cell is idle, and with some it is a root.
pub const UNENTERED: usize = 16;

/// The side that is `turn`, from 0 to 2, after `entry`.
#[inline(always)]
pub const fn exit(entry: usize, turn: usize) -> usize {
    (entry + 1 + turn) % 4
}

/// What a cell does in a forest whose trees are directed away from their roots.
#[derive(Clone, Copy)]
pub struct Choice {
    /// The layer, and the side by which its tree comes in.
    pub entry: Option<(usize, Side)>,
    pub exits: Ports,
}

impl Choice {
    /// The [unentered](UNENTERED) choices come first, and then [each layer's](PER_LAYER).
    fn numbered(number: usize) -> Self {
        let Some(number) = number.checked_sub(UNENTERED) else {
            return Self { entry: None, exits: Ports::from_bits(number as u8) };
        };
        let (layer, entry) = (number / PER_LAYER, number / 8 % 4);
        let turns = (0..3).filter(|turn| number >> turn & 1 == 1);
        let exits = turns.map(|turn| Side::ALL[exit(entry, turn)]).collect();
        Self { entry: Some((layer, Side::ALL[entry])), exits }
    }

    pub fn ports(self) -> Ports {
        self.entry.map_or(self.exits, |(_, entry)| self.exits | entry)
    }
}

/// Cells that must be in one tree. Trains that share an end make one demand, unless they may be stranded.
pub struct Demand {
    pub ends: Vec<usize>,
    /// Its *options* are the roots below this number, and then being stranded.
    pub roots: usize,
    /// What it costs to strand, in ticks, if that can pay.
    pub penalty: Option<i64>,
}

pub struct Model {
    pub width: usize,
    /// By cell: its starting ports, its sides that have a neighbour, and whether it is an end of a demand.
    starts: Vec<u8>,
    pub inward: Vec<Ports>,
    pub is_end: Vec<bool>,
    /// The dearest first.
    pub demands: Vec<Demand>,
    /// The demands' first ends. A tree is rooted at that of the first demand that it serves.
    pub roots: Vec<usize>,
    /// By cell, its number among those.
    pub root_at: Vec<Option<usize>>,
    /// Each of the first roots has a layer of its own, and all others share the last.
    pub layers: usize,
    pub choices: Vec<Choice>,
    /// The excess in ticks, rounded down, and at most [`TICKS`].
    costs: Table<i64>,
    tiles: Table<Track>,
    /// The excess that [`TICKS`] stand for, and a factor of that of every grid.
    dearest: u64,
    grain: u64,
}

impl Model {
    /// Some grid has the excess `cutoff`.
    pub fn new(instance: &Instance, layers: usize, cutoff: u64) -> Self {
        let (world, excess) = (&instance.world, &instance.excess);
        // Under weights that are far apart the dearest choices may be of no use. They must not set the scale.
        let dearest = excess.as_flattened().iter().copied().max().unwrap_or(0).min(cutoff).max(1);
        let ticks = |excess: u64| {
            (u128::from(excess) * TICKS as u128 / u128::from(dearest)).min(1 << 60) as i64
        };
        let mut demands = match instance.penalty {
            Some(penalty) => each_train(instance, ticks(penalty)),
            None => joined_trains(instance),
        };
        let cells = world.size().area();
        let (mut roots, mut root_at, mut is_end) = (vec![], vec![None; cells], vec![false; cells]);
        for demand in &mut demands {
            root_at[demand.ends[0]].get_or_insert_with(|| {
                roots.push(demand.ends[0]);
                roots.len() - 1
            });
            demand.roots = roots.len();
            demand.ends.iter().for_each(|&end| is_end[end] = true);
        }
        let layers = layers.min(roots.len());
        Self {
            width: world.size().width(),
            starts: world.tiles().values().iter().map(|track| track.ports().bits()).collect(),
            inward: instance.inward.values().to_vec(),
            is_end,
            demands,
            roots,
            root_at,
            layers,
            choices: (0..UNENTERED + layers * PER_LAYER).map(Choice::numbered).collect(),
            costs: excess.map(|row| row.map(|excess| ticks(excess).min(TICKS))),
            tiles: instance.tiles,
            dearest,
            grain: instance.grain,
        }
    }

    pub fn cells(&self) -> usize {
        self.starts.len()
    }

    pub fn layer_of(&self, root: usize) -> usize {
        root.min(self.layers - 1)
    }

    /// The layer that a choice of `cell` is in, unless the cell is idle.
    pub fn layer_at(&self, cell: usize, choice: Choice) -> Option<usize> {
        let rooted = || self.root_at[cell].filter(|_| !choice.exits.is_empty());
        choice.entry.map(|entry| entry.0).or_else(|| rooted().map(|root| self.layer_of(root)))
    }

    /// The roots in `layer` that `demand` may draw from.
    pub fn roots_in(&self, demand: usize, layer: usize) -> std::ops::Range<usize> {
        let roots = self.demands[demand].roots;
        layer..if layer + 1 == self.layers { roots } else { roots.min(layer + 1) }
    }

    pub fn cost(&self, cell: usize, ports: Ports) -> i64 {
        self.costs[usize::from(self.starts[cell])][usize::from(ports.bits())]
    }

    /// The cheapest tile for a choice of `cell`.
    pub fn tile(&self, cell: usize, choice: usize) -> Track {
        self.tiles[usize::from(self.starts[cell])][usize::from(self.choices[choice].ports().bits())]
    }

    /// The least excess of a grid that costs `ticks` or more.
    pub fn excess(&self, ticks: i64) -> u64 {
        let excess = (ticks.max(0) as u128 * u128::from(self.dearest)).div_ceil(TICKS as u128);
        u64::try_from(excess.next_multiple_of(self.grain.into())).unwrap_or(u64::MAX)
    }

    /// The most ticks that a grid can cost whose excess is below `cutoff`.
    pub fn ticks_below(&self, cutoff: u64) -> i64 {
        let Some(below) = cutoff.checked_sub(1) else { return -1 };
        let ticks = u128::from(below - below % self.grain) * TICKS as u128;
        (ticks / u128::from(self.dearest)).min(1 << 60) as i64
    }
}

/// A demand for each pair of ends, with the penalties of all trains between them.
fn each_train(instance: &Instance, penalty: i64) -> Vec<Demand> {
    let mut counts: HashMap<_, i64> = HashMap::new();
    for it in instance.world.trains() {
        let ends = (it.origin.min(it.destination), it.origin.max(it.destination));
        *counts.entry(ends).or_default() += 1;
    }
    // No track costs more than this, so a higher penalty would only lose precision.
    let most = TICKS * instance.world.size().area() as i64;
    let demands = instance.trains.iter().map(|(it, _)| Demand {
        ends: vec![it.origin.index(), it.destination.index()],
        roots: 0,
        penalty: Some(penalty.saturating_mul(counts[&(it.origin, it.destination)]).min(most)),
    });
    demands.collect()
}

/// A demand for each set of trains that hang together by their ends.
fn joined_trains(instance: &Instance) -> Vec<Demand> {
    let mut sets: Vec<Vec<usize>> = Vec::new();
    let mut set_of = HashMap::new();
    for (train, _) in &instance.trains {
        let [one, other] = [train.origin.index(), train.destination.index()].map(|end| {
            *set_of.entry(end).or_insert_with(|| {
                sets.push(vec![end]);
                sets.len() - 1
            })
        });
        if one != other {
            let later = std::mem::take(&mut sets[one.max(other)]);
            set_of.extend(later.iter().map(|&end| (end, one.min(other))));
            sets[one.min(other)].extend(later);
        }
    }
    sets.retain(|ends| !ends.is_empty());
    sets.into_iter().map(|ends| Demand { ends, roots: 0, penalty: None }).collect()
}
