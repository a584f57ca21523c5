//! The offers, each with its price and what it is hoped to gain.

use super::{Ledger, Offer, parts_of};
use crate::reactor::advise::offers::{Shop, is_within, next_research, owned, upgrades_of};
use crate::reactor::advise::shortlist::Kind;
use crate::reactor::{Item, Level, Part, PartSet, Research, Role, Scenario};

/// What any upgrade of a likely part is hoped to gain, as a share of the profit of one tile. The estimate sees little
/// of geometry, or of the limits on heat.
const UNFORESEEN: f64 = 2.0;
/// A short search misses a gain of about this share of the profit, for each tile of the map.
const NOISE: f64 = 1.5e-4;
/// The horizon, in ticks, of the upgrades that go with a research is the wait for its points, but within these.
const RESEARCH_HORIZONS: (f64, f64) = (1e4, 1e6);

impl Ledger {
    /// Makes the offers, once each map has a layout.
    pub fn gather_offers(&mut self) {
        let owned = self.owned().count();
        (0..owned).for_each(|holding| self.offer_upgrades(holding));
        (owned..self.holdings.len()).for_each(|holding| self.offer_map(holding));
        next_research(&self.save).iter().for_each(|research| self.offer_research(research));
    }

    /// Gives the offer, unless there was one of the same levels.
    pub(super) fn add_offer(
        &mut self,
        holding: usize,
        kind: Kind,
        buy: Vec<Level>,
        hope: f64,
    ) -> Option<&mut Offer> {
        let is_same = |it: &Offer| {
            it.holding == holding && is_within(&it.buy, &buy) && is_within(&buy, &it.buy)
        };
        if buy.is_empty() || self.offers.iter().any(is_same) {
            return None;
        }
        let cost = self.holdings[holding].cost_of(&buy);
        self.offers.push(Offer {
            holding,
            kind,
            buy,
            price: cost.money,
            wait: self.wait_for(cost.points),
            hope,
            pays_in_place: false,
            screened: None,
            is_settled: false,
            best: None,
        });
        self.offers.last_mut()
    }

    fn offer_upgrades(&mut self, index: usize) {
        let holding = &self.holdings[index];
        let (shop, built) =
            (Shop::new(&self.save, &holding.scenario, &[]), parts_of(holding.layout()));
        let (profit, tiles) = (holding.profit(), holding.scenario.grass().len() as f64);
        let earns = |part: &Part| {
            part.role().is_cell() || part.role() == Role::Isolation || part.is_building()
        };
        let (likely, earners) = (shop.likely_parts(built), built.iter().filter(earns).collect());
        for buy in shop.singles().chain(shop.matched(built)).chain(shop.fitted()) {
            let bears_on = |parts: PartSet| upgrades_of(&buy).any(|(it, _)| it.bears_on(parts));
            let foreseen = (shop.expected_gain(&buy, built) - NOISE * tiles * profit).max(0.0);
            let unforeseen = if bears_on(likely) { UNFORESEEN * profit / tiles } else { 0.0 };
            let pays_in_place = bears_on(earners);
            if let Some(offer) = self.add_offer(index, Kind::Upgrades, buy, foreseen + unforeseen) {
                offer.pays_in_place = pays_in_place;
            }
        }
    }

    fn offer_map(&mut self, index: usize) {
        let shop = Shop::new(&self.save, &self.holdings[index].scenario, &[]);
        for upgrades in shop.fitted() {
            let (map, hope) = (owned(Item::Map(self.holdings[index].map)), shop.expects(&upgrades));
            self.add_offer(index, Kind::Map, [vec![map], upgrades].concat(), hope);
        }
    }

    /// Offers `research` on the map where it is expected to net the most, with the upgrades that make the most of it. The
    /// last of it must add to what the rest would do.
    fn offer_research(&mut self, research: &[Research]) {
        let wait = self.wait_for(research.iter().map(|it| it.points()).sum());
        let horizon = wait.clamp(RESEARCH_HORIZONS.0, RESEARCH_HORIZONS.1);
        let plans = self.owned().enumerate().filter_map(|(index, holding)| {
            let shop = |research| Shop::new(&self.save, &holding.scenario, research);
            let (after, without_last) = (shop(research), shop(&research[..research.len() - 1]));
            let upgrades = after.fitted_to(horizon);
            (wait.is_finite() && after.expects(&upgrades) > without_last.expects(&upgrades))
                .then_some(())?;
            let hope = after.expects(&upgrades) - holding.estimate;
            Some((hope * horizon - holding.cost_of(&upgrades).money, index, upgrades, hope))
        });
        if let Some((_, index, upgrades, hope)) = plans.max_by(|a, b| a.0.total_cmp(&b.0)) {
            let buy = research.iter().map(|&it| owned(Item::Research(it))).chain(upgrades);
            self.add_offer(index, Kind::Research, buy.collect(), hope);
        }
    }

    /// The ticks until the player has `points`.
    pub(super) fn wait_for(&self, points: f64) -> f64 {
        let lacking = points - self.save.points().max(0.0);
        if points == 0.0 || lacking <= 0.0 {
            return 0.0;
        }
        let scenarios = || self.owned().map(|holding| &holding.scenario);
        let built = |it: &Scenario| {
            it.origin().values().iter().flatten().map(|&part| it.researches(part)).sum::<f64>()
        };
        let filled = |it: &Scenario| {
            it.grass().len() as f64
                * it.parts().iter().map(|part| it.researches(part)).fold(0.0, f64::max)
        };
        let rate = scenarios().map(built).sum::<f64>();
        lacking / if rate > 0.0 { rate } else { scenarios().map(filled).fold(0.0, f64::max) }
    }
}
