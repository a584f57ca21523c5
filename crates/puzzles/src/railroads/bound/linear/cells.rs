//! The weights of each cell's choices, and the multipliers that make neighbours agree on the arcs between them.

use fearless_simd::prelude::*;
use fearless_simd::{Simd, f32x16};

use super::domain::Domain;
use super::lanes::{Block, Crossings, LANES, Sides, over_relax};
use super::model::{Model, PER_LAYER, TICKS, UNENTERED, exit};
use super::steps;
use super::turns::{ANY, Capacities, Turns, turn};

/// The cost of a choice that is not allowed.
const FORBIDDEN: f32 = 1e30;

#[derive(Clone)]
pub struct Cells {
    /// By block, and then by choice.
    weights: Vec<Block>,
    costs: Vec<Block>,
    /// By block: the multiplier of the constraint that a cell's weights add up to 1.
    thresholds: Vec<Block>,
    /// Each choice's step, and one over that.
    steps: Vec<(Block, Block)>,
    /// By layer: the multiplier of the arc that enters each side.
    pub arcs: Vec<Sides>,
    crossings: Vec<Crossings>,
    /// For the block under way, by choice: the threshold below which it has weight.
    levels: Vec<Block>,
}

impl Cells {
    pub fn new(model: &Model) -> Self {
        let (cells, count) = (model.cells(), model.choices.len());
        let (blocks, layers) = (cells.div_ceil(LANES), 0..model.layers);
        Self {
            weights: vec![Block::default(); blocks * count],
            costs: vec![Block::default(); blocks * count],
            thresholds: vec![Block::default(); blocks],
            steps: vec![Default::default(); blocks * count],
            arcs: layers.clone().map(|_| Sides::new(cells, model.width)).collect(),
            crossings: layers.map(|_| Crossings::new(cells, model.width)).collect(),
            levels: vec![Block::default(); count],
        }
    }

    pub fn weight(&self, cell: usize, choice: usize) -> f32 {
        self.weights[cell / LANES * self.levels.len() + choice].0[cell % LANES]
    }

    /// Allows the choices of `domain` alone, and opens their turns.
    pub fn restrict(&mut self, model: &Model, domain: &Domain, capacities: &mut [Capacities]) {
        let count = model.choices.len();
        self.costs.fill(Block([FORBIDDEN; LANES]));
        capacities.iter_mut().for_each(|layer| layer.open.clear());
        for cell in 0..model.cells().next_multiple_of(LANES) {
            let costs = &mut self.costs[cell / LANES * count..][..count];
            let Some(choices) = domain.choices.get(cell) else {
                // The lanes after the last cell are idle.
                costs[0].0[cell % LANES] = 0.0;
                continue;
            };
            for number in choices.numbers() {
                let choice = model.choices[number];
                costs[number].0[cell % LANES] =
                    model.cost(cell, choice.ports()) as f32 / TICKS as f32;
                let Some(layer) = model.layer_at(cell, choice) else { continue };
                let (open, exits) = (&mut capacities[layer].open, choice.exits.sides());
                if let Some((_, entry)) = choice.entry {
                    for exit in exits.chain([entry]) {
                        open.cells[(cell, turn(entry as usize, exit as usize))] = 1.0;
                    }
                } else if let Some(root) = model.root_at[cell] {
                    for exit in exits.map(|side| side as usize).chain([ANY]) {
                        open.roots[root][exit] = 1.0;
                    }
                }
            }
        }
    }

    /// Sets the steps, given how many commodities compete for each turn of each layer.
    #[inline(always)]
    pub fn set_steps<S: Simd>(&mut self, simd: S, model: &Model, loads: &[Turns]) {
        let per_arc = steps::mass_per_arc(model.demands.iter().map(|it| it.ends.len()).sum());
        for (block, slots) in self.steps.chunks_mut(self.levels.len()).enumerate() {
            let mut rooted = [Block::default(); 5];
            for (cell, root) in roots_in(model, block) {
                let loads = loads[model.layer_of(root)].roots[root];
                rooted.iter_mut().zip(loads).for_each(|(it, load)| it.0[cell % LANES] = load);
            }
            for (choice, (step, inverse)) in model.choices.iter().zip(slots) {
                let (mut load, loads) = match choice.entry {
                    Some((layer, entry)) => {
                        let loads = &loads[layer].cells.0[block][turn(entry as usize, 0)..];
                        (loads[entry as usize].load(simd), loads)
                    }
                    None => (rooted[ANY].load(simd), &rooted[..]),
                };
                for side in choice.exits.sides() {
                    load += loads[side as usize].load(simd);
                }
                let arcs = (1 + choice.exits.len()) as f32;
                let mass = load * steps::MASS_PER_TOLL + arcs * per_arc;
                inverse.store(mass);
                step.store(f32x16::splat(simd, 1.0) / mass);
            }
        }
    }

    /// One step of the weights, given each layer's `tolls`, and then of the arcs' multipliers. The `capacities` get
    /// the extrapolated weights, but never less than 0: that would put a toll on every commodity at once, which only
    /// much smaller steps could bear.
    #[inline(always)]
    pub fn step<S: Simd>(
        &mut self,
        simd: S,
        model: &Model,
        tolls: &[Turns],
        capacities: &mut [Capacities],
    ) {
        for block in 0..self.thresholds.len() {
            self.price(simd, model, block, tolls);
            self.project(simd, block);
            self.sum_layers(simd, block, capacities);
            self.sum_roots(simd, model, block, capacities);
        }
        for (crossings, arcs) in self.crossings.iter().zip(&mut self.arcs) {
            crossings.balance(simd, self.thresholds.len(), steps::ARC, arcs);
        }
    }

    /// The gradient step, which leaves the `levels`.
    #[inline(always)]
    fn price<S: Simd>(&mut self, simd: S, model: &Model, block: usize, tolls: &[Turns]) {
        // What a choice earns is its base, and a gain for each of its exits.
        let mut gains = [Block::default(); 5];
        for (cell, root) in roots_in(model, block) {
            let layer = model.layer_of(root);
            for (side, (gain, toll)) in gains.iter_mut().zip(tolls[layer].roots[root]).enumerate() {
                let arc = if side == ANY { 0.0 } else { self.arcs[layer].facing(cell, side) };
                gain.0[cell % LANES] = toll + arc;
            }
        }
        self.levels[0] = gains[ANY];
        for exits in 1..UNENTERED {
            let rest = self.levels[exits & (exits - 1)].load(simd);
            self.levels[exits].store(rest + gains[exits.trailing_zeros() as usize].load(simd));
        }
        self.levels[0] = Block::default();
        let layers = self.levels[UNENTERED..].as_chunks_mut::<PER_LAYER>().0;
        for ((levels, arcs), tolls) in layers.iter_mut().zip(&self.arcs).zip(tolls) {
            let tolls = &tolls.cells.0[block];
            for (entry, levels) in levels.as_chunks_mut::<8>().0.iter_mut().enumerate() {
                let base = tolls[turn(entry, entry)].load(simd) - arcs.load(simd, block, entry);
                levels[0].store(base);
                for bit in 0..3 {
                    let exit = exit(entry, bit);
                    let gain =
                        tolls[turn(entry, exit)].load(simd) + arcs.load_facing(simd, block, exit);
                    for rest in 0..1 << bit {
                        let level = levels[rest].load(simd) + gain;
                        levels[rest | 1 << bit].store(level);
                    }
                }
            }
        }
        let first = block * self.levels.len();
        let choices =
            self.weights[first..].iter().zip(&self.costs[first..]).zip(&self.steps[first..]);
        for (level, ((weight, cost), (_, inverse))) in self.levels.iter_mut().zip(choices) {
            level
                .store(level.load(simd) - cost.load(simd) + weight.load(simd) * inverse.load(simd));
        }
    }

    /// Projects each cell's weights onto the simplex, by Newton's method from the last threshold. The `levels` are
    /// left as the extrapolated weights.
    #[inline(always)]
    fn project<S: Simd>(&mut self, simd: S, block: usize) {
        let zero = f32x16::splat(simd, 0.0);
        let first = block * self.levels.len();
        let steps = &self.steps[first..];
        // No threshold is so low that one weight alone is over 1.
        let mut lowest = f32x16::splat(simd, -FORBIDDEN);
        for (level, (_, inverse)) in self.levels.iter().zip(steps) {
            lowest = lowest.max(level.load(simd) - inverse.load(simd));
        }
        let mut threshold = self.thresholds[block].load(simd).max(lowest);
        for _ in 0..8 {
            let (mut surplus, mut slope) = (zero - 1.0, zero);
            for (level, (step, _)) in self.levels.iter().zip(steps) {
                let above = level.load(simd) - threshold;
                let step = above.simd_gt(zero).select(step.load(simd), zero);
                (surplus, slope) = (surplus + above * step, slope + step);
            }
            threshold = (threshold + surplus / slope.max(1e-9)).max(lowest);
            if surplus.abs().simd_lt(1e-3).all_true() {
                break;
            }
        }
        self.thresholds[block].store(threshold);
        let weights = self.weights[first..].iter_mut().zip(steps);
        for (level, (weight, (step, _))) in self.levels.iter_mut().zip(weights) {
            let (old, new) =
                (weight.load(simd), (level.load(simd) - threshold).max(zero) * step.load(simd));
            weight.store(over_relax(old, new));
            level.store(new + new - old);
        }
    }

    #[inline(always)]
    fn sum_layers<S: Simd>(&mut self, simd: S, block: usize, capacities: &mut [Capacities]) {
        let zero = f32x16::splat(simd, 0.0);
        let layers = self.levels[UNENTERED..].as_chunks::<PER_LAYER>().0;
        for ((weights, crossings), layer) in layers.iter().zip(&mut self.crossings).zip(capacities)
        {
            let (turns, mut leaving) = (&mut layer.weights.cells.0[block], [zero; 4]);
            for (entry, weights) in weights.as_chunks::<8>().0.iter().enumerate() {
                let (entering, by_turn) = sum_by_bit::<S, 3>(simd, weights);
                turns[turn(entry, entry)].store(entering.max(zero));
                crossings.entering.store(block, entry, entering);
                for (bit, weight) in by_turn.into_iter().enumerate() {
                    turns[turn(entry, exit(entry, bit))].store(weight.max(zero));
                    leaving[exit(entry, bit)] += weight;
                }
            }
            for (side, weight) in leaving.into_iter().enumerate() {
                crossings.leaving.store(block, side, weight);
            }
        }
    }

    #[inline(always)]
    fn sum_roots<S: Simd>(
        &mut self,
        simd: S,
        model: &Model,
        block: usize,
        capacities: &mut [Capacities],
    ) {
        self.levels[0] = Block::default();
        let (any, by_exit) = sum_by_bit::<S, 4>(simd, &self.levels[..UNENTERED]);
        for (cell, root) in roots_in(model, block) {
            let layer = model.layer_of(root);
            let weights = &mut capacities[layer].weights.roots[root];
            weights[ANY] = any[cell % LANES].max(0.0);
            for (side, by_cell) in by_exit.iter().enumerate() {
                weights[side] = by_cell[cell % LANES].max(0.0);
                self.crossings[layer].leaving[(cell, side)] += by_cell[cell % LANES];
            }
        }
    }
}

/// The cells of a block that can be roots, with their numbers.
#[inline(always)]
fn roots_in(model: &Model, block: usize) -> impl Iterator<Item = (usize, usize)> {
    let cells = LANES * block..model.cells().min(LANES * (block + 1));
    cells.filter_map(|cell| Some((cell, model.root_at[cell]?)))
}

/// The sum of all `weights`, and for each bit that of those whose place has it.
#[inline(always)]
fn sum_by_bit<S: Simd, const BITS: usize>(
    simd: S,
    weights: &[Block],
) -> (f32x16<S>, [f32x16<S>; BITS]) {
    let zero = f32x16::splat(simd, 0.0);
    let (mut all, mut sums) = (zero, [zero; BITS]);
    for (place, weight) in weights[..1 << BITS].iter().enumerate() {
        all += weight.load(simd);
        for (bit, sum) in sums.iter_mut().enumerate() {
            if place >> bit & 1 == 1 {
                *sum += weight.load(simd);
            }
        }
    }
    (all, sums)
}
