//! The bound that the solver's multipliers prove, in whole ticks.
//!
//! With the capacities and the agreement of neighbours priced in, the programme falls apart: each cell takes its
//! cheapest choice, and each demand the root from which its ends are cheapest to reach. That is a bound at any
//! multipliers whose tolls are not negative, so nothing that the solver does in floating point can make it wrong.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use gridsmith_paths::Side;

use super::domain::Domain;
use super::flows::{Commodity, own_turn};
use super::model::{Choice, Model, TICKS, exit};
use super::solver::{Batch, Solver, for_each};
use super::turns::{ANY, Turns, turn};

/// The distance of a state that has no way to the end. Any other is cut off below it, so that no sum overflows.
const FAR: i64 = 1 << 34;
/// A key of Dijkstra's queue is a distance, and then a state in this many bits.
const STATE_BITS: u32 = 24;

/// A multiplier in ticks. It is kept to 32 bits, so that no sum overflows.
fn ticks(multiplier: f32) -> i64 {
    i64::from((multiplier * TICKS as f32) as i32)
}

fn toll_ticks(toll: f32) -> i64 {
    ticks(toll).max(0)
}

/// What the commodities of one batch pay.
struct Payments<'a> {
    batch: &'a Batch,
    /// For each turn of each cell, and each exit of each root.
    cells: Vec<[i64; 16]>,
    roots: Vec<[i64; 5]>,
    /// A demand, a root, and the distance from there to one of its ends.
    distances: Vec<(usize, usize, i64)>,
}

impl Payments<'_> {
    /// Adds a commodity's distances, and its tolls. These are first lowered as far as leaves those distances as
    /// they are, which can only raise the bound.
    fn add(&mut self, model: &Model, allowed: &[bool], open: &Turns, commodity: &Commodity) {
        let (states, end) = (distances_to_end(model, open, commodity), commodity.end);
        let beyond = |cell: usize, side: Side| {
            states[side.across(cell, model.width)][side.opposite() as usize]
        };
        let exits = |root: usize| {
            Side::ALL.into_iter().filter(move |&side| open.roots[root][side as usize] > 0.0)
        };
        let mut farthest = 0;
        for (root, source) in commodity.roots.clone().zip(&commodity.sources) {
            if !allowed[root] {
                continue;
            }
            let cell = model.roots[root];
            let leaving = exits(root)
                .filter(|&side| beyond(cell, side) < FAR)
                .map(|side| toll_ticks(source.exits[side as usize].toll) + beyond(cell, side))
                .map(|distance| distance.min(FAR - 1));
            let staying = (cell == end).then(|| toll_ticks(commodity.arrivals[ANY].toll));
            let distance = leaving.chain(staying).fold(FAR, i64::min);
            self.distances.push((commodity.demand, root, distance));
            if distance < FAR {
                farthest = farthest.max(distance);
                self.roots[root][ANY] += if cell == end { distance } else { 0 };
                for side in exits(root) {
                    self.roots[root][side as usize] += (distance - beyond(cell, side)).max(0);
                }
            }
        }
        for (cell, (paid, own)) in self.cells.iter_mut().zip(&states).enumerate() {
            let own = own.map(|distance| distance.min(farthest));
            for exit in model.inward[cell].sides() {
                let after = beyond(cell, exit);
                for entry in (0..4).filter(|&entry| entry != exit as usize) {
                    paid[turn(entry, exit as usize)] += (own[entry] - after).max(0);
                }
            }
        }
        for (entry, distance) in states[end].into_iter().enumerate() {
            self.cells[end][turn(entry, entry)] += distance.min(farthest);
        }
    }
}

/// By cell and entry, the least tolls on the way to the commodity's sink: Dijkstra's algorithm, backwards.
fn distances_to_end(model: &Model, open: &Turns, commodity: &Commodity) -> Vec<[i64; 4]> {
    let mut distances = vec![[FAR; 4]; model.cells()];
    // Most turns are free. Their states go on a stack, which is emptied first.
    let (mut queue, mut level) = (BinaryHeap::new(), Vec::new());
    for entry in (0..4).filter(|&it| open.cells[(commodity.end, turn(it, it))] > 0.0) {
        distances[commodity.end][entry] = toll_ticks(commodity.arrivals[entry].toll);
        queue.push(Reverse(
            distances[commodity.end][entry] << STATE_BITS | (4 * commodity.end + entry) as i64,
        ));
    }
    while let Some(key) = level.pop().or_else(|| queue.pop().map(|it| it.0)) {
        let (distance, state) = (key >> STATE_BITS, key as usize % (1 << STATE_BITS));
        if distances[state / 4][state % 4] != distance {
            continue;
        }
        let side = Side::ALL[state % 4];
        let (cell, out) = (side.across(state / 4, model.width), side.opposite() as usize);
        for entry in [0, 1, 2].map(|turn| exit(out, turn)) {
            let toll = toll_ticks(commodity.tolls[(cell, own_turn(entry, out))]);
            let total = (distance + toll).min(FAR - 1);
            if total < distances[cell][entry] && open.cells[(cell, turn(entry, out))] > 0.0 {
                distances[cell][entry] = total;
                let key = total << STATE_BITS | (4 * cell + entry) as i64;
                if total == distance { level.push(key) } else { queue.push(Reverse(key)) }
            }
        }
    }
    distances
}

/// The Lagrangian's value, and the prices that it is made of.
pub struct Lagrangian {
    /// No forest within the domain costs fewer ticks.
    pub bound: i64,
    /// By cell and choice, and by demand and option: how much more one that makes it costs at least.
    choices: Vec<i64>,
    options: Vec<Vec<i64>>,
}

impl Lagrangian {
    /// The `solver` must be restricted to `domain`, in which no cell or demand is without a choice.
    pub fn new(model: &Model, domain: &Domain, solver: &Solver) -> Self {
        let nothing = || (vec![[0; 16]; model.cells()], vec![[0; 5]; model.roots.len()]);
        let mut payments: Vec<_> = (solver.batches.iter().zip(std::iter::repeat_with(nothing)))
            .map(|(batch, (cells, roots))| Payments { batch, cells, roots, distances: Vec::new() })
            .collect();
        for_each(&mut payments, |payments| {
            let open = &solver.capacities[payments.batch.layer].open;
            for commodity in payments.batch.commodities.iter().filter(|it| it.is_active) {
                payments.add(model, &domain.options[commodity.demand], open, commodity);
            }
        });

        let mut turns = vec![vec![[0; 16]; model.cells()]; model.layers];
        let mut roots = vec![[0; 5]; model.roots.len()];
        let mut options = Vec::new();
        for (demand, state) in model.demands.iter().zip(&solver.options) {
            let tolls = state.tolls.iter().map(|&toll| toll_ticks(toll));
            roots.iter_mut().zip(tolls.clone()).for_each(|(paid, toll)| paid[ANY] += toll);
            options.push(tolls.chain([demand.penalty.unwrap_or(FAR)]).collect::<Vec<_>>());
        }
        for payments in payments {
            add(turns[payments.batch.layer].as_flattened_mut(), payments.cells.as_flattened());
            add(roots.as_flattened_mut(), payments.roots.as_flattened());
            for (demand, root, distance) in payments.distances {
                options[demand][root] += distance;
            }
        }

        let price = |cell: usize, choice: Choice| {
            let Some(layer) = model.layer_at(cell, choice) else { return 0 };
            let (arcs, exits) = (&solver.cells.arcs[layer], choice.exits.sides());
            let exits = exits.map(|side| side as usize);
            let earned = match (choice.entry, model.root_at[cell]) {
                (Some((_, entry)), _) => {
                    let (entry, paid) = (entry as usize, &turns[layer][cell]);
                    exits.clone().chain([entry]).map(|it| paid[turn(entry, it)]).sum::<i64>()
                        - ticks(arcs[(cell, entry)])
                }
                (None, Some(root)) => exits.clone().chain([ANY]).map(|it| roots[root][it]).sum(),
                (None, None) => 0,
            };
            let leaving: i64 = exits.map(|side| ticks(arcs.facing(cell, side))).sum();
            model.cost(cell, choice.ports()) - earned - leaving
        };
        let (mut bound, mut choices) = (0, vec![0; model.cells() * model.choices.len()]);
        for (cell, prices) in choices.chunks_mut(model.choices.len()).enumerate() {
            let allowed = || domain.choices[cell].numbers();
            allowed().for_each(|it| prices[it] = price(cell, model.choices[it]));
            bound += take_least(prices, allowed());
        }
        for (prices, allowed) in options.iter_mut().zip(&domain.options) {
            bound += take_least(prices, (0..allowed.len()).filter(|&it| allowed[it]));
        }
        Self { bound, choices, options }
    }

    /// Reduced-cost fixing: drops from `domain` all that only a forest of more than `most` ticks can do.
    pub fn drop_dearer(&self, most: i64, domain: &mut Domain) {
        let (slack, count) = (most - self.bound, self.choices.len() / domain.choices.len());
        for (choices, prices) in domain.choices.iter_mut().zip(self.choices.chunks(count)) {
            choices.retain(|number| prices[number] <= slack);
        }
        for (allowed, prices) in domain.options.iter_mut().zip(&self.options) {
            allowed.iter_mut().zip(prices).for_each(|(allowed, &price)| *allowed &= price <= slack);
        }
    }
}

fn add(sums: &mut [i64], values: &[i64]) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += value);
}

/// Takes the least of the `allowed` prices from all, and returns it.
fn take_least(prices: &mut [i64], allowed: impl Iterator<Item = usize>) -> i64 {
    let least = allowed.map(|it| prices[it]).min().unwrap_or(0);
    prices.iter_mut().for_each(|price| *price -= least);
    least
}
