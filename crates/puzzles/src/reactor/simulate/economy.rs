//! What a layout is worth by the scenario's goal, in the model's units.
//!
//! Profit is divided by the margin of a typical cell. A cell is then worth about its heat whatever the goal, and the
//! same temperatures and weights serve for all. Research is counted in centres of the best kind.

use super::{Kind, Site};
use crate::reactor::{Goal, Part, Scenario, Selling};

/// A loss, under the goal of research, counts as this much violation for each unit of power.
const LOSS_WEIGHT: f64 = 3.0;
/// The cheapest part weighs this share of the dearest. Prices differ a millionfold, which annealing could not see.
const LIGHTEST: f64 = 0.3;

/// What one part adds to a layout's [`Accounts`].
#[derive(Clone, Copy, Debug, Default)]
struct Entry {
    running: f64,
    sells: f64,
    /// The share that it adds to the sales of each neighbour.
    boost: f64,
    stores: f64,
    research: f64,
    price: f64,
    refund: f64,
    weight: f64,
}

/// Sums over a layout's parts.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Accounts {
    /// The power that pays for the cells, that the offices can sell, and that the batteries hold.
    running: f64,
    sells: f64,
    stores: f64,
    research: f64,
    pub price: f64,
    /// The parts, each counted as from [`LIGHTEST`] to 1 by its price.
    pub weight: f64,
    /// The tiles that differ from the origin, and what changing them costs.
    pub used: [f64; 2],
}

/// What the parts that a search builds with are likely to do.
#[derive(Clone, Copy, Debug)]
pub struct Outlook {
    /// The share of a typical cell's power that is left when the cell is paid for.
    pub margin: f64,
    /// The share of ticks in which it burns.
    pub duty: f64,
    /// The power that a tile of offices and banks sells, which is infinite if none need be built.
    pub sales_per_tile: f64,
    /// The highest price.
    pub dearest: f64,
}

impl Default for Outlook {
    fn default() -> Self {
        Self { margin: 1.0, duty: 1.0, sales_per_tile: f64::INFINITY, dearest: 1.0 }
    }
}

/// A scenario's goal, prices and limits.
#[derive(Clone, Debug)]
pub struct Economy {
    pub goal: Goal,
    pub outlook: Outlook,
    /// The most that [`Accounts::used`] may be.
    pub limits: [f64; 2],
    /// The power, profit or research of one unit of value.
    scale: f64,
    has_offices: bool,
    base_store: f64,
    /// The sales of one tile of offices.
    office_tile: f64,
    /// By kind.
    entries: Vec<Entry>,
    /// By site.
    origin: Vec<Kind>,
}

impl Economy {
    pub fn new(scenario: &Scenario, unit: f64, outlook: Outlook, origin: Vec<Kind>) -> Self {
        let best_centre =
            scenario.parts().iter().map(|it| scenario.researches(it)).fold(0.0, f64::max);
        let entry = |part: Part| Entry {
            running: scenario.running_cost(part) / scenario.income_factor() / unit,
            sells: (scenario.sells(part) / unit).min(1e6),
            boost: if part.is_bank() { scenario.bank_bonus() } else { 0.0 },
            stores: (scenario.stores(part) / unit).min(1e6),
            research: if best_centre > 0.0 { scenario.researches(part) / best_centre } else { 0.0 },
            price: part.price(),
            refund: part.refund(),
            weight: LIGHTEST
                + (1.0 - LIGHTEST) * (part.price() / outlook.dearest).min(1.0).powf(0.25),
        };
        let changes = scenario.max_changes().map(|it| it as f64);
        Self {
            goal: scenario.goal(),
            outlook,
            limits: [changes, scenario.budget()].map(|it| it.unwrap_or(f64::INFINITY)),
            scale: match scenario.goal() {
                Goal::Power => unit,
                Goal::Profit => unit * outlook.margin * scenario.income_factor(),
                Goal::Research => best_centre,
            },
            has_offices: scenario.selling() == Selling::Offices,
            base_store: scenario.base_store() / unit,
            office_tile: outlook.sales_per_tile / unit,
            entries: [Entry::default()].into_iter().chain(Part::all().map(entry)).collect(),
            origin,
        }
    }

    /// A value in the game's own units.
    pub fn worth(&self, value: f64) -> f64 {
        value * self.scale
    }

    /// Whether changes or spending are limited.
    pub fn is_limited(&self) -> bool {
        self.limits.iter().any(|limit| limit.is_finite())
    }

    /// What stood on `site` before the search.
    #[inline]
    pub fn origin(&self, site: Site) -> Kind {
        self.origin.get(usize::from(site)).copied().unwrap_or(Kind::EMPTY)
    }

    #[inline]
    fn entry(&self, kind: Kind) -> &Entry {
        &self.entries[usize::from(kind.0)]
    }

    /// The accounts of a map with nothing on it.
    pub fn cleared(&self) -> Accounts {
        let built = self.origin.iter().filter(|&&kind| kind != Kind::EMPTY);
        let refunds: f64 = built.clone().map(|&kind| self.entry(kind).refund).sum();
        Accounts { used: [built.count() as f64, -refunds], ..Accounts::default() }
    }

    /// Books the change from `old` to `new` on a site with these neighbours.
    #[inline]
    pub fn book(
        &self,
        accounts: &mut Accounts,
        site: Site,
        [old, new]: [Kind; 2],
        beside: [Kind; 4],
    ) {
        let (mut boost, mut sales) = (1.0, 0.0);
        for other in beside.map(|kind| self.entry(kind)) {
            (boost, sales) = (boost + other.boost, sales + other.sells);
        }
        let origin = self.origin(site);
        for (kind, sign) in [(old, -1.0), (new, 1.0)] {
            let entry = self.entry(kind);
            accounts.running += sign * entry.running;
            accounts.sells += sign * (entry.sells * boost + entry.boost * sales);
            accounts.stores += sign * entry.stores;
            accounts.research += sign * entry.research;
            accounts.price += sign * entry.price;
            accounts.weight += sign * entry.weight;
            if kind != origin {
                accounts.used[0] += sign;
                accounts.used[1] += sign * (entry.price - self.entry(origin).refund);
            }
        }
    }

    /// The mean power that can be sold. While the cells rest, the offices sell only what is stored.
    #[inline]
    pub fn sales(&self, accounts: &Accounts) -> f64 {
        let (duty, stored) = (self.outlook.duty, self.base_store + accounts.stores);
        match self.has_offices {
            true => duty * accounts.sells + (1.0 - duty) * accounts.sells.min(stored),
            false => f64::INFINITY,
        }
    }

    /// The value of a layout if all its power were sold. This is what a run has a target for.
    #[inline]
    pub fn potential(&self, power: f64, accounts: &Accounts) -> f64 {
        match self.goal {
            Goal::Power => power,
            Goal::Profit => (power - accounts.running) / self.outlook.margin,
            Goal::Research => accounts.research,
        }
    }

    /// The value of a layout that makes `power`.
    pub fn value(&self, power: f64, accounts: &Accounts) -> f64 {
        let sold = if self.goal == Goal::Power { power } else { power.min(self.sales(accounts)) };
        self.potential(sold, accounts)
    }

    /// For profit, how far the sales fall short of what `target` needs: in tiles of offices at `weight` each, but
    /// never less than the power that goes unsold. It does not shrink when a cell goes, or the offices would follow.
    #[inline]
    pub fn shortage(&self, power: f64, accounts: &Accounts, target: f64, weight: f64) -> f64 {
        if self.goal != Goal::Profit {
            return 0.0;
        }
        let needed = power + (target - self.potential(power, accounts)).max(0.0);
        (needed - self.sales(accounts)).max(0.0) * (weight / self.office_tile).max(1.0)
    }

    /// For research, the violation of a layout that does not pay for its cells.
    #[inline]
    pub fn loss(&self, power: f64, accounts: &Accounts) -> f64 {
        let loss = accounts.running - power.min(self.sales(accounts));
        if self.goal == Goal::Research && loss > 1e-9 { 1.0 + LOSS_WEIGHT * loss } else { 0.0 }
    }

    /// The violation of the limits, in parts.
    pub fn excess(&self, accounts: &Accounts) -> f64 {
        let [changes, money] = [0, 1].map(|limit| accounts.used[limit] - self.limits[limit]);
        let is_overspent = money > 1e-13 * self.outlook.dearest;
        changes.max(0.0) + if is_overspent { 0.5 + money / self.outlook.dearest } else { 0.0 }
    }

    /// What decides between layouts of equal value, in changes if those are limited, and else in the dearest parts.
    pub fn cost(&self, accounts: &Accounts) -> f64 {
        let price = accounts.price / self.outlook.dearest;
        if self.limits[0].is_finite() { accounts.used[0] + 1e-4 * price } else { price }
    }
}
