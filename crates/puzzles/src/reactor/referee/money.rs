//! The money of a run: what is sold and stored in each tick, and what the cells cost.

use gridsmith_grid::CROSS;
use serde::Serialize;

use super::tick::Output;
use crate::reactor::{Layout, Part, Scenario, Selling};

/// What a layout costs and earns, for an owner who can always pay. The amounts per tick are means over the window.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Money {
    /// Income less running cost, per tick.
    pub profit: f64,
    /// What is paid for the power that is sold, and for the heat that boiler houses take, per tick.
    pub income: f64,
    /// What rebuilding the cells costs, per tick. A cell that outlives the window is charged its mean over its life.
    pub running_cost: f64,
    /// The sum of the parts' prices.
    pub build_cost: f64,
    /// The most power that the offices sell in a tick.
    pub sell_limit: f64,
    /// The most power that the map stores.
    pub store_limit: f64,
    /// Research points per tick.
    pub research: f64,
}

/// What the buildings of a layout do in each tick.
#[derive(Clone, Copy, Debug)]
pub(super) struct Market {
    pub sell_limit: f64,
    pub store_limit: f64,
    pub research: f64,
    income_factor: f64,
    selling: Selling,
}

impl Market {
    pub fn of(scenario: &Scenario, layout: &Layout) -> Self {
        let mut market = Self {
            sell_limit: 0.0,
            store_limit: scenario.base_store(),
            research: 0.0,
            income_factor: scenario.income_factor(),
            selling: scenario.selling(),
        };
        let bonus = scenario.bank_bonus();
        for (tile, part) in layout.iter().filter_map(|(tile, &part)| Some((tile, part?))) {
            let beside = CROSS.iter().filter_map(|&step| layout[layout.size().step(tile, step)?]);
            let boost = beside.filter(|other| other.is_bank()).fold(1.0, |boost, _| boost + bonus);
            market.sell_limit += scenario.sells(part) * boost;
            market.store_limit += scenario.stores(part);
            market.research += scenario.researches(part);
        }
        market
    }

    /// Sells what it can of a tick's `output` and of what is `stored`, and stores what it can of the rest. Gives the
    /// power sold and the income.
    pub fn settle(&self, output: Output, stored: &mut f64) -> (f64, f64) {
        let have = *stored + output.power;
        let sold = match self.selling {
            Selling::Offices => have.min(self.sell_limit),
            Selling::Hand => have,
        };
        let left = (have - sold).min(self.store_limit);
        // The game adds the difference, which rounds otherwise than assigning would.
        *stored += left - *stored;
        (sold, (output.batches + sold) * self.income_factor)
    }
}

/// The sums of a run whose owner can always pay.
#[derive(Debug)]
pub(super) struct Accounts {
    stored: f64,
    ticks: u32,
    income: f64,
    research: f64,
    /// By part.
    rebuilds: [u32; Part::COUNT],
}

impl Default for Accounts {
    fn default() -> Self {
        Self { stored: 0.0, ticks: 0, income: 0.0, research: 0.0, rebuilds: [0; Part::COUNT] }
    }
}

impl Accounts {
    /// Starts the sums afresh. What is stored stays.
    pub fn open_window(&mut self) {
        *self = Self { stored: self.stored, ..Self::default() };
    }

    pub fn rebuild(&mut self, cell: Part) {
        self.rebuilds[cell.index()] = self.rebuilds[cell.index()].saturating_add(1);
    }

    pub fn settle(&mut self, market: &Market, output: Output) {
        self.income += market.settle(output, &mut self.stored).1;
        self.research += market.research;
        self.ticks += 1;
    }

    pub fn means(&self, scenario: &Scenario, layout: &Layout, market: &Market) -> Money {
        let ticks = f64::from(self.ticks.max(1));
        let parts = layout.values().iter().flatten().copied();
        // The window would see the whole price of a cell that outlives it, or none of it.
        let outlives = |cell: &Part| scenario.numbers(*cell).lifetime >= ticks;
        let paid = Part::all().filter(|cell| !outlives(cell));
        let paid =
            paid.fold(0.0, |sum, it| sum + it.price() * f64::from(self.rebuilds[it.index()]));
        let running_cost =
            parts.filter(outlives).fold(paid / ticks, |sum, it| sum + scenario.running_cost(it));
        let income = self.income / ticks;
        Money {
            profit: income - running_cost,
            income,
            running_cost,
            build_cost: prices(layout, false) + prices(layout, true),
            sell_limit: market.sell_limit,
            store_limit: market.store_limit,
            research: self.research / ticks,
        }
    }
}

/// The sum of the prices of the cells, or of the other parts.
fn prices(layout: &Layout, of_cells: bool) -> f64 {
    let parts = layout.values().iter().flatten().filter(|part| part.role().is_cell() == of_cells);
    parts.fold(0.0, |sum, part| sum + part.price())
}
