//! What a player asks for: a goal, and the limits on parts, slots and heat.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::Regime;
use super::design::{COLUMNS, Design, Layout, SLOTS};
use super::{Fuel, Pack, Part, Prices, Role, Rules};
use crate::figures::figure;

/// What makes one design better than another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Goal {
    /// The most EU/t, or HU/t in fluid mode. Ties go to the cheaper.
    #[default]
    Output,
    /// The most output for each cell of fuel. Ties go to the higher output.
    Efficiency,
    /// The cheapest materials, leaving out the running cost. Ties go to the higher output.
    Cheapest,
    /// The most cells of fuel. Ties go to fewer columns, and then to the cheaper.
    FuelBurnt,
    /// The most breeder rods completed in an hour. Ties go to the cheaper.
    Breeding,
}

/// Such as `output` or `fuel burnt`.
impl fmt::Display for Goal {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(match self {
            Self::Output => "output",
            Self::Efficiency => "efficiency",
            Self::Cheapest => "cheapest",
            Self::FuelBurnt => "fuel burnt",
            Self::Breeding => "breeding",
        })
    }
}

/// The limits on a swapped reactor.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Swapping {
    /// A cell is swapped at this share of its capacity: 0.9 by default.
    pub threshold: f64,
    /// The ticks by which any swap must be allowed to be late: 0 by default.
    pub least_slack: u32,
    /// The most swaps in an hour: no limit by default.
    pub most_per_hour: f64,
    /// The ticks for which each swap stops the reactor: 0 by default. Only reports use it, for the uptime.
    pub stop: f64,
}

impl Default for Swapping {
    fn default() -> Self {
        Self { threshold: 0.9, least_slack: 0, most_per_hour: f64::INFINITY, stop: 0.0 }
    }
}

/// A request for a design. The default is the most EU/t from uranium in 9 columns of base IC2, always on.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Brief {
    /// The parts' numbers.
    pub pack: Pack,
    /// The rules under which it must be stable. `None` is both, or for GTNH the game's.
    pub rules: Option<Rules>,
    /// What to make the most of.
    pub goal: Goal,
    /// The least output that will do, in EU/t or HU/t.
    pub least_rate: f64,
    /// From 3 to 9.
    pub columns: usize,
    /// Whether the output is heat.
    pub is_fluid: bool,
    /// How it is to be run.
    pub regime: Regime,
    /// The limits for [`Regime::Swapped`].
    pub swapping: Swapping,
    /// Whether the hull must keep its heat when the reactor is off.
    pub is_heat_neutral: bool,
    /// The hull must stay under this share of its capacity. A design that gains by heat starts just under it.
    pub hull_limit: f64,
    /// The fuels that may be burnt.
    pub fuels: Vec<Fuel>,
    /// Whether all rods must be the same part.
    pub has_one_kind_of_rod: bool,
    /// Whether to do without reflectors that wear and condensators.
    pub has_no_running_cost: bool,
    /// The most of a part to use; 0 forbids it. A part that is listed here need not be in the pack.
    pub stock: BTreeMap<Part, usize>,
    /// The part that each of these slots must have.
    pub locks: BTreeMap<usize, Part>,
    /// What the materials cost.
    pub prices: Prices,
    /// A design to start from.
    pub start: Option<Design>,
    /// Its fingerprint before names were taken to mean the pack's own rods, which a checkpoint may have.
    #[serde(skip)]
    pub(crate) literal_fingerprint: Option<String>,
}

impl Default for Brief {
    fn default() -> Self {
        Self {
            pack: Pack::ic2(),
            rules: None,
            goal: Goal::Output,
            least_rate: 0.0,
            columns: COLUMNS,
            is_fluid: false,
            regime: Regime::AlwaysOn,
            swapping: Swapping::default(),
            is_heat_neutral: false,
            hull_limit: 0.85,
            fuels: vec![Fuel::Uranium],
            has_one_kind_of_rod: false,
            has_no_running_cost: false,
            stock: BTreeMap::new(),
            locks: BTreeMap::new(),
            prices: Prices::default(),
            start: None,
            literal_fingerprint: None,
        }
    }
}

/// Why no design can meet a brief.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Impossible {
    /// A number is out of its range.
    #[error("{0}")]
    Range(&'static str),
    /// Fluid mode with fewer than 9 columns.
    #[error("a fluid reactor needs all 9 columns")]
    FluidColumns,
    /// A lock is on a slot that the reactor lacks.
    #[error("column {column} of row {row} is locked, but is not in this reactor")]
    LockOutside {
        /// From 0.
        row: usize,
        /// From 0.
        column: usize,
    },
    /// The locked parts break another limit.
    #[error("the locked {} breaks another limit: {limit}", part.name())]
    LockForbidden {
        /// The part.
        part: Part,
        /// The limit, in words.
        limit: &'static str,
    },
    /// No rod may be used, or there is no room for one.
    #[error("the limits leave no rod to burn, or no slot to put one in")]
    NoRod,
    /// Nothing that may be used gets rid of heat.
    #[error("the limits leave no part that gets rid of heat")]
    NoCooling,
    /// The breeding goal without breeder rods.
    #[error("the limits leave no breeder rod")]
    NoBreeder,
    /// The least output is above the bound.
    #[error("no design within these limits can make {}: the bound is {}", figure(*wanted), figure((10.0 * bound).round() / 10.0))]
    AboveBound {
        /// The least output asked for.
        wanted: f64,
        /// The bound.
        bound: f64,
    },
}

impl Brief {
    /// The rules that a design must pass. The first gives its figures.
    pub fn rule_sets(&self) -> &'static [Rules] {
        match self.rules {
            None if self.pack.default_rules() == Rules::Game => &[Rules::Game],
            None => &[Rules::Planner, Rules::Game],
            Some(Rules::Planner) => &[Rules::Planner],
            Some(Rules::Game) => &[Rules::Game],
        }
    }

    /// The parts' numbers under the rules that give its figures.
    pub(crate) fn numbers(&self) -> &Pack {
        self.pack.under(self.rule_sets()[0])
    }

    /// What is used up as the reactor runs is a running cost, and counts for nothing here.
    pub(crate) fn cost_of(&self, part: Part) -> f64 {
        if self.pack[part].is_used_up() { 0.0 } else { self.prices.of(part) }
    }

    /// What the lasting parts of `layout` cost.
    pub fn cost(&self, layout: &Layout) -> f64 {
        layout.parts().fold(0.0, |cost, part| cost + self.cost_of(part))
    }

    /// The limit, if any, that rules out `part` even where it is locked.
    pub(crate) fn forbidding_limit(&self, part: Part) -> Option<&'static str> {
        let numbers = &self.numbers()[part];
        let is_used_up = numbers.role == Role::Condensator || numbers.wears() && !numbers.is_rod();
        if self.has_no_running_cost && is_used_up {
            Some("it has a running cost")
        } else if self.is_heat_neutral && (numbers.draw > 0 || numbers.core > 0) {
            Some("it takes heat from the hull")
        } else {
            None
        }
    }

    /// How many of `part` a design may have, the locked ones included.
    pub(crate) fn most(&self, part: Part) -> usize {
        let is_offered = match part.role() {
            Role::Empty => return SLOTS,
            Role::Rod(fuel) => self.fuels.contains(&fuel),
            Role::Breeder => self.goal == Goal::Breeding,
            // A part without a known recipe would seem to be free.
            _ => {
                self.pack.offers(part)
                    && (self.goal != Goal::Cheapest || part.materials().is_some())
            }
        };
        match self.stock.get(&part) {
            _ if self.forbidding_limit(part).is_some() => 0,
            Some(&owned) => owned.min(SLOTS),
            None if is_offered => SLOTS,
            None => self.locks.values().filter(|&&locked| locked == part).count(),
        }
    }

    /// The slots whose parts a search may choose.
    pub(crate) fn free_slots(&self) -> impl Iterator<Item = usize> {
        (0..SLOTS).filter(|slot| slot % COLUMNS < self.columns && !self.locks.contains_key(slot))
    }

    /// Whether `layout` keeps the limits on parts and slots.
    pub fn allows(&self, layout: &Layout) -> bool {
        let counts = layout.counts();
        layout.columns() <= self.columns
            && self.locks.iter().all(|(&slot, &part)| slot < SLOTS && layout[slot] == part)
            && counts.iter().all(|(&part, &count)| count <= self.most(part))
            && (!self.has_one_kind_of_rod
                || counts.keys().filter_map(|part| part.fuel()).count() <= 1)
    }

    /// Whether a hull that peaks at `heat` stays under the limit.
    pub(crate) fn allows_hull(&self, heat: i64, capacity: i64) -> bool {
        (heat as f64) < self.hull_limit * capacity as f64
    }

    /// Whether `rate` is the least output or more, but for rounding.
    pub(crate) fn allows_rate(&self, rate: f64) -> bool {
        rate >= self.least_rate * (1.0 - 1e-9)
    }

    /// The heat at which a coolant cell is swapped.
    pub(crate) fn threshold(&self, cell: Part) -> i64 {
        ((self.numbers()[cell].capacity as f64 * self.swapping.threshold).round() as i64).max(1)
    }

    /// The same as a slot's setting, which is none for the planner's default.
    pub(crate) fn threshold_setting(&self, cell: Part) -> Option<u32> {
        Some(self.threshold(cell) as u32).filter(|&it| it != cell.standard().default_threshold())
    }
}
