//! The offers that are known to pay, as advice.

use super::{Ledger, Offer, parts_of};
use crate::reactor::advise::offers::{is_within, owned};
use crate::reactor::advise::shortlist::{Entry, Kind, by_place, sort};
use crate::reactor::{Item, Layout, Level, Map, Research};

/// A bundle is not listed beside a part of itself if the rest would take this many times as long to pay back.
const SLOWEST_REST: f64 = 2.0;
/// Nor is a part listed after its bundle if it has this share of the price.
const MOST_OF_THE_PRICE: f64 = 0.9;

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
    /// The offer as advice, without the upgrades and the managers that its layout has no use for.
    fn advice_of(&self, offer: &Offer) -> Option<Advice> {
        let (holding, best) = (&self.holdings[offer.holding], offer.best.as_ref()?);
        let (built, gain) = (parts_of(best.layout()), self.gain(offer));
        let is_built = |research: Research| research.parts().iter().any(|it| built.contains(it));
        let mut research = offer.buy.iter().filter_map(|it| match it.item {
            Item::Research(research) => Some(research),
            _ => None,
        });
        (gain > 0.0 && research.next_back().is_none_or(is_built)).then_some(())?;

        let is_used = |level: &Level| match level.item {
            Item::Upgrade(upgrade) => upgrade.bears_on(built),
            _ => true,
        };
        let mut buy: Vec<Level> = offer.buy.iter().copied().filter(is_used).collect();
        let new_cells =
            built.without(holding.scenario.parts()).iter().filter(|_| offer.kind == Kind::Research);
        buy.extend(new_cells.filter_map(Research::manager_of).map(|it| owned(Item::Research(it))));
        let cost = holding.cost_of(&buy);
        let wait_ticks = self.wait_for(cost.points);
        (!buy.is_empty()).then(|| Advice {
            map: holding.map,
            buy,
            price: cost.money,
            points: cost.points,
            layout: best.layout().clone(),
            cost_of_changes: holding.scenario.cost_of_changes(best.layout()),
            profit: best.worth(),
            gain,
            wait_ticks,
            payback_ticks: wait_ticks + cost.money / gain,
        })
    }

    pub(super) fn advised(&self) -> Vec<(Entry, Advice)> {
        let all: Vec<Option<Advice>> = self.offers.iter().map(|it| self.advice_of(it)).collect();
        let entries = self.offers.iter().enumerate().filter_map(|(index, offer)| {
            let Advice { gain, payback_ticks: payback, .. } = *all[index].as_ref()?;
            Some(Entry { offer: index, holding: offer.holding, kind: offer.kind, gain, payback })
        });
        let mut entries: Vec<Entry> = entries.collect();
        sort(&mut entries);
        let mut distinct: Vec<Entry> = Vec::new();
        for entry in entries {
            let covers = |sooner: &Entry| {
                all[sooner.offer]
                    .as_ref()
                    .zip(all[entry.offer].as_ref())
                    .is_some_and(|(it, later)| it.covers(later))
            };
            if !distinct.iter().any(covers) {
                distinct.push(entry);
            }
        }
        let listed =
            by_place(&distinct, self.profit()).into_iter().filter(|&(width, _)| width == 1);
        listed.filter_map(|(_, entry)| Some((entry, all[entry.offer].clone()?))).collect()
    }

    pub fn advice(&self) -> Vec<Advice> {
        self.advised().into_iter().map(|(_, advice)| advice).collect()
    }
}

impl Advice {
    /// Whether `later` is this with more that is not worth its price, or is a part of this that saves little.
    fn covers(&self, later: &Self) -> bool {
        let (more, dearer) = (later.gain - self.gain, later.price - self.price);
        let is_worth_it = more > 0.0 && dearer / more < SLOWEST_REST * later.payback_ticks;
        let adds_little = is_within(&self.buy, &later.buy) && !is_worth_it;
        let saves_little =
            is_within(&later.buy, &self.buy) && later.price > MOST_OF_THE_PRICE * self.price;
        self.map == later.map && (adds_little || saves_little)
    }
}
