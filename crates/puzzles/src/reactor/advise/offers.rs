//! The purchases that are worth weighing on a map: every single upgrade, bundles, and research.

use super::estimate::Estimate;
use crate::reactor::{
    Item, Level, Part, PartSet, Research, Role, Save, Scenario, Upgrade, Upgrades,
};

/// The ticks over which a bundle is to earn the most, net of its price. A longer horizon gives a larger bundle.
const HORIZONS: [f64; 8] = [50.0, 200.0, 800.0, 3e3, 1.2e4, 5e4, 2e5, 1e6];
/// A kind of cell may be of use if it is expected to earn this share of what the best does.
const RIVAL: f64 = 0.6;
/// A pump that raises less than this share of what another does is built only to level water.
const WEAK_PUMP: f64 = 0.1;
/// How many kinds of cell a bundle is fitted to, for each horizon.
const FITTED_CELLS: usize = 3;

/// A map at the player's levels, with what the game offers there.
pub struct Shop {
    scenario: Scenario,
    estimates: Vec<Estimate>,
    offered: Vec<Upgrade>,
}

impl Shop {
    /// For the player of `save`, once they also have `research`.
    pub fn new(save: &Save, scenario: &Scenario, research: &[Research]) -> Self {
        let scenario = with_levels(
            scenario,
            &Vec::from_iter(research.iter().map(|&it| owned(Item::Research(it)))),
        );
        let has = |it: Research| save.has_research(it) || research.contains(&it);
        let can_rise = |&it: &Upgrade| scenario.upgrades().level(it) < Upgrades::MAX_LEVEL;
        let offered = Upgrade::all().filter(|it| it.is_offered(has)).filter(can_rise).collect();
        Self { estimates: Estimate::all(&scenario), offered, scenario }
    }

    fn levels(&self) -> &Upgrades {
        self.scenario.upgrades()
    }

    fn after(&self, buy: &[Level]) -> Upgrades {
        self.levels().iter().chain(upgrades_of(buy)).collect()
    }

    fn next(&self, upgrade: Upgrade) -> Level {
        Level { item: Item::Upgrade(upgrade), level: self.levels().level(upgrade) + 1 }
    }

    /// The estimate of the map's profit after `buy`.
    pub fn expects(&self, buy: &[Level]) -> f64 {
        Estimate::best(&self.estimates, &self.after(buy))
    }

    /// The estimate of what `buy` gains, with the best cell or with one that is `built`.
    pub fn expected_gain(&self, buy: &[Level], built: PartSet) -> f64 {
        let (before, after) = (self.levels(), self.after(buy));
        let kept = self.rivals().filter(|it| built.contains(it.cell));
        let gains = kept.map(|it| it.profit(&after) - it.profit(before));
        gains.fold(self.expects(buy) - self.expects(&[]), f64::max)
    }

    fn rivals(&self) -> impl Iterator<Item = &Estimate> {
        let least = RIVAL * self.expects(&[]);
        self.estimates.iter().filter(move |it| it.profit(self.levels()) >= least)
    }

    /// The parts that are `built`, less those whose upgrades could add little.
    fn working(&self, built: PartSet) -> PartSet {
        let water = |part: Part| self.scenario.numbers(part).water;
        let most = built.iter().map(water).fold(0.0, f64::max);
        let is_weak_pump = |part: Part| water(part) > 0.0 && water(part) < WEAK_PUMP * most;
        built.iter().filter(|&it| it.role() != Role::Battery && !is_weak_pump(it)).collect()
    }

    /// Those of the `built` that work, and the parts that might take their place after a level or two.
    pub fn likely_parts(&self, built: PartSet) -> PartSet {
        let aids = [Role::HeatPipe, Role::Isolation].map(|role| self.scenario.parts().best(role));
        let rivals = self.rivals().map(|it| it.cell).chain(aids.into_iter().flatten());
        self.working(built).with(rivals.collect())
    }

    /// The next level of each upgrade that bears on profit.
    pub fn singles(&self) -> impl Iterator<Item = Vec<Level>> {
        let earners =
            self.scenario.parts().iter().filter(|&it| self.scenario.researches(it) == 0.0);
        let earners: PartSet = earners.collect();
        self.offered.iter().filter(move |it| it.bears_on(earners)).map(|&it| vec![self.next(it)])
    }

    /// Bundles that keep the parts that are `built` in proportion, so that the same layout may earn more: a hotter
    /// cell with stronger generators, and with the pumps and offices to match.
    pub fn matched(&self, built: PartSet) -> Vec<Vec<Level>> {
        let next = |ids: &[&str]| -> Vec<Level> {
            let offered = self.offered.iter().filter(|it| ids.contains(&it.id()));
            offered.filter(|it| it.bears_on(self.working(built))).map(|&it| self.next(it)).collect()
        };
        let is_wet = built.iter().any(|part| part.role().levels_water());
        let generators =
            next(&[if is_wet { "generatorMaxWater" } else { "generatorConvertPower" }]);
        let pumps =
            next(&["WaterPumpProduction", "GroundwaterPumpProduction", "waterElementsMaxWater"]);
        let cooling = [Vec::new(), generators.clone(), [generators, pumps].concat()];
        let mut bundles = Vec::new();
        for cell in self.rivals().map(|it| it.cell).filter(|&cell| built.contains(cell)) {
            let [hotter, longer] =
                ["Production", "Life"].map(|it| next(&[&format!("{}{it}", cell.id())]));
            for cooling in &cooling {
                for more in [Vec::new(), next(&["officeSellPower"]), longer.clone()] {
                    bundles.push([&hotter[..], cooling, &more].concat());
                }
            }
        }
        bundles
    }

    /// For each horizon, the bundle that is expected to earn the most within it.
    pub fn fitted(&self) -> Vec<Vec<Level>> {
        let starts = self.starts();
        HORIZONS.iter().map(|&horizon| self.fit(&starts, horizon)).collect()
    }

    /// The same for one horizon.
    pub fn fitted_to(&self, horizon: f64) -> Vec<Level> {
        self.fit(&self.starts(), horizon)
    }

    /// For each kind of cell, the levels that a player reaches who buys all that is under a ceiling, for many ceilings.
    /// A better cell often gains nothing until many levels are bought, so a climb from the player's own would miss it.
    fn starts(&self) -> Vec<Vec<Plan<'_>>> {
        let of_cell = |estimate| {
            let mut plan = Plan::new(self, estimate);
            let ceilings = std::iter::successors(Some(1.0), |it| Some(it * 3.0)).take(60);
            let plans = ceilings.map(|ceiling| {
                plan.buy_all_under(ceiling);
                plan.clone()
            });
            plans.collect()
        };
        self.estimates.iter().map(of_cell).collect()
    }

    fn fit(&self, starts: &[Vec<Plan>], horizon: f64) -> Vec<Level> {
        // A start has levels that are of no use, so it is judged as if it cost a part of its price.
        let promise = |plan: &Plan| plan.net(3.0 * horizon);
        let best = starts
            .iter()
            .filter_map(|plans| plans.iter().max_by(|a, b| promise(a).total_cmp(&promise(b))));
        let mut plans: Vec<Plan> = best.cloned().collect();
        plans.sort_by(|a, b| promise(b).total_cmp(&promise(a)));
        let climbed = plans.into_iter().take(FITTED_CELLS).map(|plan| plan.climbed(horizon));
        let best = climbed.max_by(|a, b| a.net(horizon).total_cmp(&b.net(horizon)));
        let raised = best
            .iter()
            .flat_map(|plan| plan.levels.iter())
            .filter(|&(it, level)| level > self.levels().level(it));
        raised.map(|(it, level)| Level { item: Item::Upgrade(it), level }).collect()
    }
}

/// Levels for one kind of cell, with their price and the estimate of their profit.
#[derive(Clone)]
struct Plan<'a> {
    shop: &'a Shop,
    estimate: &'a Estimate,
    levels: Upgrades,
    price: f64,
    profit: f64,
}

impl<'a> Plan<'a> {
    fn new(shop: &'a Shop, estimate: &'a Estimate) -> Self {
        let levels = shop.levels().clone();
        Self { shop, estimate, price: 0.0, profit: estimate.profit(&levels), levels }
    }

    fn upgrades(&self) -> Vec<Upgrade> {
        self.estimate.upgrades().filter(|it| self.shop.offered.contains(it)).collect()
    }

    fn net(&self, horizon: f64) -> f64 {
        self.profit * horizon - self.price
    }

    /// With one level more or one less of `upgrade`, if that is on offer.
    fn moved(&self, upgrade: Upgrade, by: i32) -> Option<Self> {
        let old = self.levels.level(upgrade);
        let allowed = self.shop.levels().level(upgrade)..=Upgrades::MAX_LEVEL;
        let new = old.checked_add_signed(by).filter(|new| allowed.contains(new))?;
        let mut plan = self.clone();
        plan.levels.set(upgrade, new);
        plan.price += f64::from(by) * upgrade.price(old.min(new));
        plan.profit = plan.estimate.profit(&plan.levels);
        Some(plan)
    }

    fn buy_all_under(&mut self, ceiling: f64) {
        for upgrade in self.upgrades() {
            while let level @ ..Upgrades::MAX_LEVEL = self.levels.level(upgrade)
                && upgrade.price(level) <= ceiling
            {
                self.price += upgrade.price(level);
                self.levels.set(upgrade, level + 1);
            }
        }
        self.profit = self.estimate.profit(&self.levels);
    }

    /// Coordinate ascent on what is earned within `horizon`. A level that gains nothing is given up however cheap it is.
    fn climbed(mut self, horizon: f64) -> Self {
        let mut has_moved = true;
        while std::mem::take(&mut has_moved) {
            for (upgrade, by) in self.upgrades().into_iter().flat_map(|it| [(it, -1), (it, 1)]) {
                while let Some(next) = self.moved(upgrade, by) {
                    let price =
                        upgrade.price(next.levels.level(upgrade).min(self.levels.level(upgrade)));
                    if (next.profit - self.profit) * horizon <= f64::from(by) * price {
                        break;
                    }
                    (self, has_moved) = (next, true);
                }
            }
        }
        self
    }
}

/// Each research that unlocks a part and is one or two steps away, after that which it needs.
pub fn next_research(save: &Save) -> Vec<Vec<Research>> {
    let path = |last: Research| {
        let needed = std::iter::successors(Some(last), |it| it.needs());
        let mut path = Vec::from_iter(needed.take_while(|&it| !save.has_research(it)));
        path.reverse();
        path
    };
    // The id of the battery's research would be read as that of its upgrade.
    let is_offered =
        |it: &Research| it.parts() != PartSet::default() && Upgrade::find(it.id()).is_none();
    Research::all()
        .filter(is_offered)
        .map(path)
        .filter(|path| (1..=2).contains(&path.len()))
        .collect()
}

/// Whether buying `whole` buys all of `part`.
pub fn is_within(part: &[Level], whole: &[Level]) -> bool {
    part.iter().all(|part| whole.iter().any(|it| it.item == part.item && it.level >= part.level))
}

pub fn owned(item: Item) -> Level {
    Level { item, level: 1 }
}

pub fn upgrades_of(buy: &[Level]) -> impl Iterator<Item = (Upgrade, u32)> {
    buy.iter().filter_map(|&Level { item, level }| match item {
        Item::Upgrade(upgrade) => Some((upgrade, level)),
        _ => None,
    })
}

pub fn with_levels(scenario: &Scenario, buy: &[Level]) -> Scenario {
    let bought = buy.iter().copied().try_fold(scenario.clone(), Scenario::with_item);
    bought.expect("no level past the highest is offered")
}
