//! Every goal on one scale, so that one schedule of temperatures serves them all.
//!
//! Its unit is heat: the best rod, standing alone, is worth as much as the heat that it makes.

use super::board::Tally;
use super::catalogue::{Catalogue, OUTPUT_UNIT};
use crate::ic2::rules::brief::{Brief, Goal};
use crate::ic2::rules::{BASE_HULL, Part, Role};

/// Cost is counted in whole numbers of this many to the unit of price.
pub const COST_UNIT: f64 = 1000.0;
/// The most heat that a code can start the hull with.
const HOTTEST: i64 = 120_000;
/// A breeder rod gains one more from each cell for each time that the hull has this much heat.
const BREEDING_HEAT: i64 = 3000;

/// The hottest that the hull may be, with `plating` added to its capacity.
pub fn preheat(brief: &Brief, plating: i64) -> i64 {
    let limit = brief.hull_limit * (BASE_HULL + plating) as f64;
    (limit as i64 - i64::from(limit as i64 as f64 == limit)).clamp(0, HOTTEST)
}

#[derive(Clone, Copy)]
pub struct Objective {
    /// The heat of the best rod, standing alone.
    pub rod_heat: f64,
    /// In the tally's unit.
    least_output: f64,
    /// What a unit of output is worth, and a unit of the goal's own figure.
    per_output: f64,
    per_figure: f64,
}

impl Objective {
    pub fn new(brief: &Brief, catalogue: &Catalogue) -> Self {
        let usable = || Part::all().filter(|&part| brief.most(part) > 0);
        let rods = usable().filter(|part| part.fuel().is_some()).map(|part| catalogue.of(part));
        let rod = rods.max_by_key(|rod| (rod.output[0], rod.cells)).copied().unwrap_or_default();
        let (output, cells) = (rod.output[0].max(1) as f64, rod.cells.max(1) as f64);
        let heat = (rod.heat[0] as f64).max(2.0 * cells);
        let least_output = brief.least_rate * OUTPUT_UNIT * (1.0 - 1e-9);
        let vents = usable()
            .filter(|part| matches!(part.role(), Role::Vent | Role::ComponentVent | Role::Coolant));
        let vent_cost = vents.clone().map(|part| catalogue.of(part).cost).sum::<i64>()
            / vents.count().max(1) as i64;
        let per_figure = match brief.goal {
            Goal::Output => heat / output,
            // Each reflector adds a third of a lone quad's efficiency, and needs some 80 more heat shed.
            Goal::Efficiency => (least_output / output).max(2.0) * heat / (output / cells),
            Goal::Cheapest => 8.0 / (vent_cost as f64).max(COST_UNIT),
            Goal::FuelBurnt => heat / cells,
            Goal::Breeding => heat / (3.0 * cells * (1 + preheat(brief, 0) / BREEDING_HEAT) as f64),
        };
        Self { rod_heat: heat, least_output, per_output: heat / output, per_figure }
    }

    /// The goal's figure as the tally has it; greater is better. `uptime` is the clock's.
    #[inline(always)]
    pub fn value(&self, brief: &Brief, tally: &Tally, uptime: f64, is_hot: bool) -> f64 {
        let figure = match brief.goal {
            Goal::Output => tally.output as f64 * uptime,
            Goal::Efficiency => tally.output as f64 / tally.cells.max(1) as f64,
            Goal::Cheapest => -tally.cost as f64,
            Goal::FuelBurnt => tally.cells as f64 * uptime,
            Goal::Breeding => {
                let hull = i64::from(is_hot) * preheat(brief, tally.plating);
                (tally.breeding * (1 + hull / BREEDING_HEAT)) as f64 * uptime
            }
        };
        figure * self.per_figure
    }

    /// How far the output is under the least that will do.
    #[inline(always)]
    pub fn shortfall(&self, tally: &Tally, uptime: f64) -> f64 {
        (self.least_output.max(1.0) - tally.output as f64 * uptime).max(0.0) * self.per_output
    }
}
