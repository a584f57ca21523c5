//! What a change is worth to a run, apart from the heat that it leaves unconverted.

use super::{Accounts, Change, Model, Plant};
use crate::reactor::Goal;

/// What a change is worth, and how that is found.
#[derive(Clone, Copy, Debug)]
pub struct Objective {
    /// Value is rewarded only up to here. Without a cap the search freezes with small violations left.
    pub target: f32,
    /// The value for which there should be offices.
    pub sales_target: f32,
    /// The worth of value as a share of the cost of overload. Below 1, a cell that converts too little of its heat is
    /// dropped.
    pub value_weight: f32,
    pub temperature: f32,
    /// Whether to judge moves by their pools alone, which is several times faster. That is exact with
    /// neither pipes nor water, and close with pipes.
    pub is_by_pools: bool,
    pub max_cells: i32,
    /// The Lagrange multipliers of the limits on changes and on money.
    pub multipliers: [f64; 2],
    /// What the dearest part costs; 0 unless the layout is only to become cheaper.
    pub part_cost: f32,
}

impl Objective {
    /// What `change` is worth, given that it adds `more_power`.
    #[inline]
    pub(super) fn reward(
        &self,
        model: &Model,
        plant: &mut Plant,
        change: Change,
        more_power: f32,
    ) -> f32 {
        let weight = (1.0 + model.tuned.overload) * self.value_weight;
        if model.economy.goal == Goal::Power
            && self.multipliers == [0.0; 2]
            && self.part_cost == 0.0
        {
            let headroom = self.target - plant.totals.power;
            return weight * (more_power.min(headroom) - headroom.min(0.0));
        }
        let (economy, target, sunk) =
            (&model.economy, f64::from(self.target), f64::from(plant.sunk));
        let worth = |power: f64, accounts: &Accounts| {
            f64::from(weight) * economy.potential(power, accounts).min(target)
                - economy.shortage(
                    power - sunk,
                    accounts,
                    f64::from(self.sales_target) - sunk,
                    model.tuned.office_tile.into(),
                )
                - economy.loss(power - sunk, accounts)
                - self.multipliers[0] * accounts.used[0]
                - self.multipliers[1] * accounts.used[1]
                - f64::from(self.part_cost) * accounts.weight
        };
        let (power, after) = (f64::from(plant.totals.power), plant.ledger.after(model, change));
        (worth(power + f64::from(more_power), &after) - worth(power, &plant.ledger.accounts)) as f32
    }

    /// The share of the rents that is due.
    pub(super) fn rents(&self, model: &Model) -> f32 {
        let is_due = model.has_pumps && self.part_cost == 0.0 && self.multipliers == [0.0; 2];
        let share = (self.temperature / model.tuned.rent_fades_below).min(1.0);
        if is_due { share * model.water_scarcity.powi(2) } else { 0.0 }
    }

    /// The weights on an overloaded pool and on spare water, which follow the temperature.
    pub(super) fn weights(&self, model: &Model) -> (f32, f32) {
        let tuned = &model.tuned;
        let pool =
            tuned.overloaded_pool * (tuned.pools_count_below / self.temperature).min(1.0).powi(2);
        let supply = tuned.supply * (self.temperature / tuned.supply_fades_below).min(1.0);
        let wants_spare_water = self.part_cost == 0.0 && self.multipliers == [0.0; 2];
        (pool, if wants_spare_water { supply * model.water_scarcity.powi(2) } else { 0.0 })
    }
}
