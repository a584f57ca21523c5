//! One scale for every goal, so that one schedule of temperatures serves them all.
//!
//! Its unit is heat: the best rod, standing alone, is worth as much as the heat that it makes.

use super::problem::{COST_UNIT, preheat};
use crate::ic2::evaluate::board::Tally;
use crate::ic2::evaluate::catalogue::{Catalogue, OUTPUT_UNIT};
use crate::ic2::rules::Regime;
use crate::ic2::rules::brief::{Brief, Goal};
use crate::ic2::rules::{Part, Role};

/// The heat of a quad uranium rod, for which the temperatures were tuned.
const USUAL_HEAT: f64 = 96.0;

#[derive(Clone, Copy)]
pub struct Compass {
    goal: Goal,
    /// In the tally's unit.
    least_output: f64,
    per_output: f64,
    /// What one unit of the goal's own figure is worth.
    per_figure: f64,
    /// How coarse the choices are, beside those among uranium rods and vents.
    pub grain: f64,
}

impl Compass {
    pub fn new(brief: &Brief, catalogue: &Catalogue) -> Self {
        let usable = || Part::all().filter(|&part| brief.most(part) > 0);
        let rods = usable().filter(|part| part.fuel().is_some()).map(|part| catalogue.of(part));
        let rod = rods.max_by_key(|rod| (rod.output[0], rod.cells)).copied().unwrap_or_default();
        let (output, cells) = (rod.output[0].max(1) as f64, rod.cells.max(1) as f64);
        let heat = (rod.heat[0] as f64).max(2.0 * cells);
        let least_output = brief.least_rate * OUTPUT_UNIT * (1.0 - 1e-9);
        let vents = || {
            usable().filter(|part| {
                matches!(part.role(), Role::Vent | Role::ComponentVent | Role::Coolant)
            })
        };
        let vent_cost = vents().map(|part| catalogue.of(part).cost).sum::<i64>()
            / vents().count().max(1) as i64;
        let per_figure = match brief.goal {
            Goal::Output => heat / output,
            // Each mirror adds a third of a lone quad's efficiency, and needs some 80 more heat shed.
            Goal::Efficiency => (least_output / output).max(2.0) * heat / (output / cells),
            Goal::Cheapest => 8.0 / (vent_cost as f64).max(COST_UNIT),
            Goal::FuelBurnt => heat / cells,
            Goal::Breeding => heat / (3.0 * cells * (1 + preheat(brief, 0) / 3000) as f64),
        };
        let grain = match brief.regime {
            Regime::Swapped => 3.0 * heat / USUAL_HEAT,
            _ if brief.is_fluid => 0.9,
            _ => (heat / USUAL_HEAT).sqrt().clamp(0.4, 1.5),
        };
        Self { goal: brief.goal, least_output, per_output: heat / output, per_figure, grain }
    }

    /// The goal's figure as the tally has it; greater is better. `uptime` is the clock's, and `warmth`
    /// what a cell gives a breeder in a tick.
    #[inline(always)]
    pub fn figure(&self, tally: &Tally, uptime: f64, warmth: impl FnOnce() -> i64) -> f64 {
        match self.goal {
            Goal::Output => tally.output as f64 * uptime,
            Goal::Efficiency => tally.output as f64 / tally.cells.max(1) as f64,
            Goal::Cheapest => -tally.cost as f64,
            Goal::FuelBurnt => tally.cells as f64 * uptime,
            Goal::Breeding => (tally.breeding * warmth()) as f64 * uptime,
        }
    }

    /// How far the output is under the least that will do, in heat.
    #[inline(always)]
    pub fn shortfall(&self, tally: &Tally, uptime: f64) -> f64 {
        (self.least_output.max(1.0) - tally.output as f64 * uptime).max(0.0) * self.per_output
    }

    /// What `figure` is worth, in heat. Where the output only has to reach a least, that comes first, and
    /// the figure counts for `zeal` of its full worth.
    #[inline(always)]
    pub fn worth(&self, figure: f64, zeal: f64) -> f64 {
        let is_second = matches!(self.goal, Goal::Efficiency | Goal::Cheapest);
        figure * self.per_figure * if is_second { zeal } else { 1.0 }
    }
}
