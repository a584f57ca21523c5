//! One commodity: the flow to one end, from the roots of one layer.
//!
//! Its nodes are the roots, the states (cell, entry side), and a sink. Each node has a potential, which is the
//! multiplier of its conservation, and each turn a toll, which is that of its capacity.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Simd, f32x16};

use super::lanes::{Blocks, Crossings, Sides, over_relax, rounded};
use super::model::{Model, exit};
use super::steps;
use super::turns::{ANY, Capacities, Turns, turn};
use crate::railroads::parameters::steps::OVER_RELAXATION;

/// A smaller toll does not count as one.
const LEAST_TOLL: f32 = 1e-4;

/// An array of `$body` for each side. The compiler would not unroll a loop so long, and then keeps its vectors in memory.
#[rustfmt::skip]
macro_rules! by_side {
    ($side:ident => $body:expr) => {
        [
            { let $side = 0; $body },
            { let $side = 1; $body },
            { let $side = 2; $body },
            { let $side = 3; $body },
        ]
    };
}

/// The place of a turn among a commodity's twelve.
#[inline(always)]
pub const fn own_turn(entry: usize, exit: usize) -> usize {
    3 * entry + (exit + 3 - entry) % 4
}

/// An arc from a root, or into the sink.
#[derive(Clone, Copy, Default)]
pub struct Link {
    flow: f32,
    pub toll: f32,
}

impl Link {
    /// As for the turns of a block. It returns the extrapolated flow.
    #[inline(always)]
    fn step(&mut self, rise: f32, capacity: f32, open: f32, tolls: &mut f32) -> f32 {
        let positive = |value: f32| if value > 0.0 { value } else { 0.0 };
        let flow = positive(self.flow + (rise - self.toll) * steps::FLOW) * open;
        let ahead = flow + flow - self.flow;
        let toll = positive(self.toll + (ahead - capacity) * steps::TOLL);
        (self.flow, self.toll) = (over_relax(self.flow, flow), over_relax(self.toll, toll));
        *tolls += self.toll;
        ahead
    }
}

#[derive(Clone, Copy, Default)]
pub struct Source {
    potential: f32,
    pub exits: [Link; 4],
}

#[derive(Clone)]
pub struct Commodity {
    pub demand: usize,
    pub end: usize,
    pub roots: Range<usize>,
    /// Whether its demand may still draw from any of those. If not, it is left as it stands.
    pub is_active: bool,
    /// By [`own_turn`].
    flows: Blocks<12>,
    pub tolls: Blocks<12>,
    potentials: Sides,
    /// One for each of its roots.
    pub sources: Vec<Source>,
    /// From each entry of the end, and then from the end as a root.
    pub arrivals: [Link; 5],
    sink: f32,
}

impl Commodity {
    pub fn new(model: &Model, demand: usize, end: usize, roots: Range<usize>) -> Self {
        Self {
            demand,
            end,
            is_active: true,
            flows: Blocks::new(model.cells()),
            tolls: Blocks::new(model.cells()),
            potentials: Sides::new(model.cells(), model.width),
            sources: vec![Source::default(); roots.len()],
            roots,
            arrivals: Default::default(),
            sink: 0.0,
        }
    }

    /// For each of its roots, what a unit of flow from there costs by the potentials.
    pub fn prices(&self) -> impl Iterator<Item = (usize, f32)> {
        self.roots.clone().zip(self.sources.iter().map(|source| self.sink - source.potential))
    }

    /// Drops the flows of closed turns and all that is tiny, and counts the turns that have a toll in `loads`.
    #[inline(always)]
    pub fn tidy<S: Simd>(&mut self, simd: S, open: &Turns, loads: &mut Turns) {
        let [zero, one] = [f32x16::splat(simd, 0.0), f32x16::splat(simd, 1.0)];
        let blocks = self.flows.0.iter_mut().zip(&mut self.tolls.0).zip(&open.cells.0);
        for (((flows, tolls), open), loads) in blocks.zip(&mut loads.cells.0) {
            for (own, (flow, toll)) in flows.iter_mut().zip(tolls).enumerate() {
                let shared = turn(own / 3, exit(own / 3, own % 3));
                flow.store(rounded(flow.load(simd) * open[shared].load(simd)));
                toll.store(rounded(toll.load(simd)));
                let load = loads[shared].load(simd)
                    + toll.load(simd).simd_gt(LEAST_TOLL).select(one, zero);
                loads[shared].store(load);
            }
        }
        let count = |link: &Link| f32::from(u8::from(link.toll > LEAST_TOLL));
        for (loads, source) in loads.roots[self.roots.clone()].iter_mut().zip(&self.sources) {
            loads.iter_mut().zip(&source.exits).for_each(|(load, link)| *load += count(link));
            // Its demand has a toll here too, and two ends.
            loads[ANY] += 0.5;
        }
    }

    /// One step of the flows, and then of their multipliers, given what its demand draws from each root. It adds
    /// the new tolls to `sums`.
    #[inline(always)]
    pub fn step<S: Simd>(
        &mut self,
        simd: S,
        model: &Model,
        layer: &Capacities,
        supplies: &[f32],
        crossings: &mut Crossings,
        sums: &mut Turns,
    ) {
        for block in 0..self.flows.0.len() {
            self.step_block(simd, block, layer, crossings, sums);
        }
        self.step_links(model, layer, supplies, crossings, sums);
        crossings.balance(simd, self.flows.0.len(), steps::POTENTIAL, &mut self.potentials);
    }

    #[inline(always)]
    fn step_block<S: Simd>(
        &mut self,
        simd: S,
        block: usize,
        layer: &Capacities,
        crossings: &mut Crossings,
        sums: &mut Turns,
    ) {
        let (flows, tolls) = (&mut self.flows.0[block], &mut self.tolls.0[block]);
        let (capacities, open) = (&layer.weights.cells.0[block], &layer.open.cells.0[block]);
        let (sums, zero) = (&mut sums.cells.0[block], f32x16::splat(simd, 0.0));
        let potentials = &self.potentials;
        let here = by_side!(side => potentials.load(simd, block, side));
        let beyond = by_side!(side => potentials.load_facing(simd, block, side));
        let ahead = by_side!(entry => by_side!(exit => if exit == entry { zero } else {
            let (own, shared) = (own_turn(entry, exit), turn(entry, exit));
            let (old_flow, old_toll) = (flows[own].load(simd), tolls[own].load(simd));
            let loss = here[entry] + old_toll - beyond[exit];
            let fall = (loss * (open[shared].load(simd) * steps::FLOW)).min(old_flow);
            let ahead = old_flow - fall * 2.0;
            let relief = ((capacities[shared].load(simd) - ahead) * steps::TOLL).min(old_toll);
            let toll = old_toll - relief * OVER_RELAXATION;
            flows[own].store(old_flow - fall * OVER_RELAXATION);
            tolls[own].store(toll);
            let sum = sums[shared].load(simd) + toll;
            sums[shared].store(sum);
            ahead
        }));
        by_side!(side => {
            let [a, b, c] = [exit(side, 0), exit(side, 1), exit(side, 2)];
            crossings.entering.store(block, side, ahead[side][a] + ahead[side][b] + ahead[side][c]);
            crossings.leaving.store(block, side, ahead[a][side] + ahead[b][side] + ahead[c][side]);
        });
    }

    #[inline(always)]
    fn step_links(
        &mut self,
        model: &Model,
        Capacities { weights, open }: &Capacities,
        supplies: &[f32],
        crossings: &mut Crossings,
        sums: &mut Turns,
    ) {
        let (mut wanted, mut arrived) = (0.0, 0.0);
        for (root, source) in self.roots.clone().zip(&mut self.sources) {
            let (cell, mut sent) = (model.roots[root], 0.0);
            let (weights, open, sums) =
                (&weights.roots[root], &open.roots[root], &mut sums.roots[root]);
            for (side, link) in source.exits.iter_mut().enumerate() {
                let rise = self.potentials.facing(cell, side) - source.potential;
                let flow = link.step(rise, weights[side], open[side], &mut sums[side]);
                crossings.leaving[(cell, side)] += flow;
                sent += flow;
            }
            if cell == self.end {
                let (link, rise) = (&mut self.arrivals[ANY], self.sink - source.potential);
                let flow = link.step(rise, weights[ANY], open[ANY], &mut sums[ANY]);
                (sent, arrived) = (sent + flow, flow);
            }
            source.potential += OVER_RELAXATION * steps::POTENTIAL * (sent - supplies[root]);
            wanted += supplies[root];
        }
        for (side, link) in self.arrivals[..4].iter_mut().enumerate() {
            let (place, rise) =
                ((self.end, turn(side, side)), self.sink - self.potentials[(self.end, side)]);
            let sum = &mut sums.cells[place];
            let flow = link.step(rise, weights.cells[place], open.cells[place], sum);
            crossings.entering[(self.end, side)] += flow;
            arrived += flow;
        }
        let step = steps::sink(self.sources.len());
        self.sink += OVER_RELAXATION * step * (wanted - arrived);
    }
}
