//! The offers, each with its price and what it is hoped to gain.

use super::{Holding, Ledger, Offer, parts_of};
use crate::reactor::advise::offers::{Shop, next_research, owned, upgrades_of};
use crate::reactor::advise::shortlist::Kind;
use crate::reactor::{Item, Level, Part, PartSet, Research, Role, Scenario};

/// What any upgrade of a likely part is hoped to gain, as a share of the map's profit. The estimate sees little of
/// geometry, or of the limits on heat.
const UNFORESEEN: f64 = 0.02;
/// The horizon, in ticks, of the upgrades that go with a research is the wait for its points, but within these.
const RESEARCH_HORIZONS: (f64, f64) = (1e4, 1e6);

impl Ledger {
    /// Makes the offers, once each map has a layout.
    pub fn gather_offers(&mut self) {
        let indices = 0..self.holdings.len();
        let (own, new): (Vec<_>, Vec<_>) = indices.partition(|&it| self.holdings[it].is_owned);
        let mut offers = Vec::from_iter(own.iter().flat_map(|&it| self.upgrade_offers(it)));
        offers.extend(new.into_iter().flat_map(|it| self.map_offers(it)));
        for research in next_research(&self.save) {
            let on_each = own.iter().filter_map(|&it| self.research_offer(it, &research));
            offers.extend(on_each.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, offer)| offer));
        }
        self.offers = offers;
    }

    fn offer(&self, holding: usize, kind: Kind, buy: Vec<Level>, hope: f64) -> Offer {
        let cost = self.save.cost_of(self.holdings[holding].map, &buy);
        let wait = self.wait_for(cost.points);
        Offer {
            holding,
            kind,
            buy,
            price: cost.money,
            wait,
            hope,
            pays_in_place: false,
            best: None,
        }
    }

    fn upgrade_offers(&self, index: usize) -> Vec<Offer> {
        let holding = &self.holdings[index];
        let (shop, built) =
            (Shop::new(&self.save, &holding.scenario, &[]), parts_of(holding.layout()));
        let likely = shop.likely_parts(built);
        let earns = |part: &Part| {
            part.role().is_cell() || part.role() == Role::Isolation || part.is_building()
        };
        let earners: PartSet = built.iter().filter(earns).collect();
        let mut bundles: Vec<Vec<Level>> = Vec::new();
        for mut buy in shop.singles().chain(shop.matched(built)).chain(shop.fitted()) {
            buy.sort_by_key(|it| it.item.id());
            if !buy.is_empty() && !bundles.contains(&buy) {
                bundles.push(buy);
            }
        }
        let offers = bundles.into_iter().map(|buy| {
            let bears_on = |parts| upgrades_of(&buy).any(|(it, _)| it.bears_on(parts));
            let unforeseen = if bears_on(likely) { UNFORESEEN * holding.profit() } else { 0.0 };
            let (pays_in_place, hope) =
                (bears_on(earners), shop.expected_gain(&buy, built) + unforeseen);
            Offer { pays_in_place, ..self.offer(index, Kind::Upgrades, buy, hope) }
        });
        offers.collect()
    }

    fn map_offers(&self, index: usize) -> Vec<Offer> {
        let Holding { map, scenario, .. } = &self.holdings[index];
        let shop = Shop::new(&self.save, scenario, &[]);
        let mut bundles = shop.fitted();
        bundles.dedup();
        let offers = bundles.into_iter().map(|buy| {
            let hope = shop.expects(&buy);
            self.offer(index, Kind::Map, [vec![owned(Item::Map(*map))], buy].concat(), hope)
        });
        offers.collect()
    }

    /// The research with the upgrades that make the most of it on one map, and what that is expected to net.
    fn research_offer(&self, index: usize, research: &[Research]) -> Option<(f64, Offer)> {
        let holding = &self.holdings[index];
        let wait = self.wait_for(research.iter().map(|it| it.points()).sum());
        let horizon = wait.clamp(RESEARCH_HORIZONS.0, RESEARCH_HORIZONS.1);
        let [before, after] =
            [&[], research].map(|it| Shop::new(&self.save, &holding.scenario, it));
        let upgrades = after.fitted_to(horizon);
        (wait.is_finite() && after.expects(&upgrades) > before.expects(&upgrades)).then_some(())?;
        let hope = after.expects(&upgrades) - before.expects(&[]);
        let buy = research.iter().map(|&it| owned(Item::Research(it))).chain(upgrades).collect();
        let offer = self.offer(index, Kind::Research, buy, hope);
        Some((hope * horizon - offer.price, offer))
    }

    /// The ticks until the player has `points`.
    fn wait_for(&self, points: f64) -> f64 {
        let scenarios = || self.owned().map(|holding| &holding.scenario);
        let built = |it: &Scenario| {
            it.origin().values().iter().flatten().map(|&part| it.researches(part)).sum::<f64>()
        };
        let filled = |it: &Scenario| {
            it.grass().len() as f64
                * it.parts().iter().map(|part| it.researches(part)).fold(0.0, f64::max)
        };
        let rate = scenarios().map(built).sum::<f64>();
        let rate = if rate > 0.0 { rate } else { scenarios().map(filled).fold(0.0, f64::max) };
        let lacking = points - self.save.points().max(0.0);
        if lacking > 0.0 { lacking / rate } else { 0.0 }
    }
}
