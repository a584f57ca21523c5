//! The offers that are known to pay, as advice.

use super::{Holding, Ledger, Offer, parts_of};
use crate::reactor::advise::shortlist::{Entry, Kind, shortlist, sort};
use crate::reactor::rules::Cost;
use crate::reactor::{Item, Layout, Level, Map, PartSet};

/// A bundle is listed beside a part of itself only if it gains this many times as much.
const WORTH_ADDING: f64 = 1.1;

/// One thing to buy, and the layout that makes it pay.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Advice {
    /// Where.
    pub map: Map,
    /// The new levels. They may include research, and the map itself.
    pub buy: Vec<Level>,
    /// What they cost in money.
    pub price: f64,
    /// What they cost in research points.
    pub points: f64,
    /// What to build then. The referee has found it stable at those levels.
    pub layout: Layout,
    /// What it costs to build that in place of the player's own layout, net of refunds.
    pub cost_of_changes: f64,
    /// Its profit per tick.
    pub profit: f64,
    /// By how much that passes the profit of the best layout found without the purchase.
    pub gain: f64,
    /// The ticks until the player has the points, at the rate of their research centres. If they have none, it is at
    /// that of one map full of them.
    pub wait_ticks: f64,
    /// The price over the gain, plus that wait.
    pub payback_ticks: f64,
}

impl Ledger {
    /// The offer as advice, without the upgrades that its layout has no use for.
    fn advice_of(&self, offer: &Offer) -> Option<Advice> {
        let (Holding { map, scenario, .. }, best) =
            (&self.holdings[offer.holding], offer.best.as_ref()?);
        let (built, gain) = (parts_of(best.layout()), self.gain(offer));
        let is_used = |level: &Level| match level.item {
            Item::Upgrade(upgrade) => upgrade.bears_on(built),
            _ => true,
        };
        let buy: Vec<Level> = offer.buy.iter().copied().filter(is_used).collect();
        let needs_research = built.without(scenario.parts()).without(parts_of(scenario.kept()))
            != PartSet::default();
        (gain > 0.0 && !buy.is_empty() && (offer.kind != Kind::Research || needs_research))
            .then_some(())?;
        let level = |item: Item| {
            if let Item::Upgrade(it) = item { scenario.upgrades().level(it) } else { 0 }
        };
        let cost: Cost = buy.iter().map(|it| it.item.cost(level(it.item), it.level)).sum();
        Some(Advice {
            map: *map,
            buy,
            price: cost.money,
            points: cost.points,
            layout: best.layout().clone(),
            cost_of_changes: scenario.cost_of_changes(best.layout()),
            profit: best.worth(),
            gain,
            wait_ticks: offer.wait,
            payback_ticks: offer.wait + cost.money / gain,
        })
    }

    pub(super) fn advised(&self) -> Vec<(Entry, Advice)> {
        let all: Vec<Option<Advice>> = self.offers.iter().map(|it| self.advice_of(it)).collect();
        let entries =
            all.iter().zip(&self.offers).enumerate().filter_map(|(index, (advice, offer))| {
                let Advice { gain, payback_ticks: payback, .. } = *advice.as_ref()?;
                let Offer { holding, kind, .. } = *offer;
                Some(Entry { offer: index, holding, kind, gain, payback })
            });
        let mut entries: Vec<Entry> = entries.collect();
        sort(&mut entries);
        let mut distinct: Vec<Entry> = Vec::new();
        for entry in entries {
            let buy = |it: &Entry| all[it.offer].iter().flat_map(|advice| &advice.buy);
            let is_within =
                |part: &Level| buy(&entry).any(|it| it.item == part.item && it.level >= part.level);
            let covers = |sooner: &Entry| {
                sooner.holding == entry.holding
                    && buy(sooner).all(is_within)
                    && entry.gain < WORTH_ADDING * sooner.gain
            };
            if !distinct.iter().any(covers) {
                distinct.push(entry);
            }
        }
        let listed = shortlist(&distinct, 1, self.profit()).into_iter();
        listed.filter_map(|entry| Some((entry, all[entry.offer].clone()?))).collect()
    }

    pub fn advice(&self) -> Vec<Advice> {
        self.advised().into_iter().map(|(_, advice)| advice).collect()
    }
}
