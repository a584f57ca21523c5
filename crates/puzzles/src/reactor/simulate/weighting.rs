//! Constraint weighting, as in the breakout method (Morris, 1993).
//!
//! A slight violation costs next to nothing, so annealing would freeze with many of them, and each would then cost a
//! cell. A site that stays too hot therefore grows heavier, until it is cured or its cell leaves. A passing violation
//! stays cheap, so the layout can still move.

use super::{Model, Plant, Site, flag};

impl Plant {
    /// How much of its weight `site` bears, from 0 to 1. Without ticks, only its pool tells.
    #[inline]
    pub(super) fn breach(&self, model: &Model, site: Site, is_by_pools: bool) -> f32 {
        let ticked = if is_by_pools { 0.0 } else { self.states[usize::from(site)].violation };
        let is_overloaded = self.pool_excess(site) > super::pools::ROUNDING;
        let share =
            if is_overloaded { 1.0 } else { (ticked / model.tuned.full_violation).min(1.0) };
        if self.spot(site).is(flag::HOT) { share } else { 0.0 }
    }

    /// Adds `step` to the weight of each site that overheats, and lets all weights fade: down to `floor`, but for pipes,
    /// whose heat moves with every change nearby.
    pub fn reweigh(&mut self, model: &Model, step: f32, floor: f32, is_by_pools: bool) {
        let memory = 1.0 - step / model.tuned.heaviest;
        for site in 0..model.void() {
            let breach = self.breach(model, site, is_by_pools);
            let floor = if self.spot(site).is(flag::PIPE) { 0.0 } else { floor };
            let weight = &mut self.weights[usize::from(site)];
            // The least trace is dropped, as it would only decay into slow subnormal numbers.
            *weight = (*weight * memory + step * breach - 1e-9).max(floor);
        }
        self.reweigh_pools();
    }
}
