//! What is known of each map and of each purchase.

mod advice;
mod gather;
mod jobs;

pub use self::advice::Advice;
use super::estimate::Estimate;
use super::offers::owned;
use super::shortlist::Kind;
use crate::reactor::rules::Cost;
use crate::reactor::{
    Answer, Goal, Item, Layout, Level, Map, Part, PartSet, ReadError, Save, Scenario, Selling,
};

/// A gain under this share of a map's profit may be only rounding.
const ROUNDING: f64 = 1e-6;
/// How many of the maps that are not owned are weighed, from the cheapest.
const NEW_MAPS: usize = 2;

/// A map that the player has, or could buy.
#[derive(Debug)]
pub struct Holding {
    pub map: Map,
    /// For profit, at the player's levels, with their layout as the start.
    pub scenario: Scenario,
    /// The best layout found with no purchase.
    pub best: Option<Answer>,
    /// That of the player's own layout, once it has been judged stable.
    pub own_profit: Option<f64>,
    pub is_owned: bool,
    /// Of the profit with no purchase.
    estimate: f64,
}

impl Holding {
    fn profit(&self) -> f64 {
        self.best.as_ref().map_or(0.0, Answer::worth).max(0.0)
    }

    /// What it costs to go on to the levels `buy`, in which any research or map is new.
    fn cost_of(&self, buy: &[Level]) -> Cost {
        let level = |item: Item| match item {
            Item::Upgrade(upgrade) => self.scenario.upgrades().level(upgrade),
            _ => 0,
        };
        buy.iter().map(|it| it.item.cost(level(it.item), it.level)).sum()
    }

    fn layout(&self) -> &Layout {
        self.best.as_ref().map_or(self.scenario.origin(), Answer::layout)
    }
}

#[derive(Debug)]
struct Offer {
    holding: usize,
    kind: Kind,
    buy: Vec<Level>,
    price: f64,
    wait: f64,
    /// The gain that is still hoped for.
    hope: f64,
    /// Whether the map's layout could earn more as it stands.
    pays_in_place: bool,
    /// If it did: its profit at the time, and the gain.
    screened: Option<(f64, f64)>,
    /// Whether a search has found nothing better, and nothing more is hoped for.
    is_settled: bool,
    best: Option<Answer>,
}

impl Offer {
    fn payback_in_place(&self) -> f64 {
        self.screened.map_or(f64::INFINITY, |(_, gain)| self.price / gain)
    }
}

#[derive(Debug)]
pub struct Ledger {
    pub save: Save,
    /// Those that are owned come first.
    pub holdings: Vec<Holding>,
    offers: Vec<Offer>,
}

fn parts_of(layout: &Layout) -> PartSet {
    layout.values().iter().flatten().copied().collect()
}

impl Ledger {
    pub fn new(save: Save, selling: Selling, clears_buildings: bool) -> Result<Self, ReadError> {
        let maps = save.owned();
        let new_maps = Map::all().filter(|map| !maps.contains(map)).take(NEW_MAPS);
        let holding = |map: Map| {
            let owner = save.with_level(map, owned(Item::Map(map)))?;
            let (scenario, layout) = (owner.scenario(map)?, owner.layout(map)?);
            let is_kept = |part: Part| {
                let stores = selling == Selling::Hand && scenario.stores(part) > 0.0;
                !clears_buildings && (stores || scenario.researches(part) > 0.0)
            };
            let kept = layout.iter().filter(|(_, part)| part.is_some_and(is_kept));
            let locks =
                Vec::from_iter(kept.map(|(tile, &part)| (layout.size().position(tile), part)));
            let scenario = scenario.with_goal(Goal::Profit).with_selling(selling);
            let scenario = scenario.with_start(layout).and_then(|it| it.with_locks(locks));
            let scenario = scenario.map_err(ReadError::whole)?;
            Ok(Holding {
                map,
                estimate: Estimate::best(&Estimate::all(&scenario), scenario.upgrades()),
                scenario,
                best: None,
                own_profit: None,
                is_owned: maps.contains(&map),
            })
        };
        let holdings =
            maps.iter().copied().chain(new_maps).map(holding).collect::<Result<_, ReadError>>()?;
        Ok(Self { save, holdings, offers: Vec::new() })
    }

    fn owned(&self) -> impl Iterator<Item = &Holding> {
        self.holdings.iter().filter(|holding| holding.is_owned)
    }

    /// That of all maps, with no purchase.
    pub fn profit(&self) -> f64 {
        self.holdings.iter().map(Holding::profit).sum()
    }

    fn gain(&self, offer: &Offer) -> f64 {
        let without = self.holdings[offer.holding].profit();
        let gain = offer.best.as_ref().map_or(0.0, |best| best.worth() - without);
        if gain > ROUNDING * without { gain } else { 0.0 }
    }
}
