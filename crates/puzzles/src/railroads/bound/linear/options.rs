//! How one demand spreads its weight of 1 over its roots, and over being stranded.

use super::lanes::over_relax;
use super::model::{Model, TICKS};
use super::steps;
use super::turns::{ANY, Capacities, Turns};

#[derive(Clone)]
pub struct Options {
    /// By option.
    pub weights: Vec<f32>,
    /// The extrapolated weights, which the flows carry.
    pub supplies: Vec<f32>,
    /// What the flows charge for each, summed before a step.
    pub prices: Vec<f32>,
    /// By root: the multiplier of the constraint that the demand draws no more than the root's own weight.
    pub tolls: Vec<f32>,
}

impl Options {
    pub fn new(roots: usize) -> Self {
        let zeros = vec![0.0; roots + 1];
        let tolls = vec![0.0; roots];
        Self { weights: zeros.clone(), supplies: zeros.clone(), prices: zeros, tolls }
    }

    /// One step of the weights, and then of their tolls, which it adds to each layer's `sums`.
    pub fn step(
        &mut self,
        model: &Model,
        demand: usize,
        allowed: &[bool],
        capacities: &[Capacities],
        sums: &mut [Turns],
    ) {
        let demand = &model.demands[demand];
        let step = steps::option(demand.ends.len());
        let penalty = demand.penalty.unwrap_or(0) as f32 / TICKS as f32;
        let levels = &mut self.supplies;
        for (option, level) in levels.iter_mut().enumerate() {
            let toll = self.tolls.get(option).unwrap_or(&penalty);
            let price = std::mem::take(&mut self.prices[option]) + toll;
            *level = if allowed[option] { self.weights[option] - step * price } else { f32::MIN };
        }
        let threshold = simplex_threshold(levels);
        for (weight, level) in self.weights.iter_mut().zip(levels) {
            let new = (*level - threshold).max(0.0);
            (*level, *weight) = (new + new - *weight, over_relax(*weight, new));
        }
        for (root, toll) in self.tolls.iter_mut().enumerate() {
            let layer = model.layer_of(root);
            let overload = self.supplies[root] - capacities[layer].weights.roots[root][ANY];
            *toll = over_relax(*toll, (*toll + steps::TOLL * overload).max(0.0));
            sums[layer].roots[root][ANY] += *toll;
        }
    }
}

/// The level above which `levels` add up to 1 (Michelot, 1986).
fn simplex_threshold(levels: &[f32]) -> f32 {
    let mut threshold = levels.iter().copied().fold(f32::MIN, f32::max) - 1.0;
    loop {
        let above = levels.iter().filter(|&&level| level > threshold);
        let next = (above.clone().sum::<f32>() - 1.0) / above.count() as f32;
        if next > threshold {
            threshold = next;
        } else {
            return threshold;
        }
    }
}
