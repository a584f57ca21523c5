//! A player's choices as they give them, and the brief that they come to.

use std::collections::BTreeMap;

use super::rules::brief::{Brief, Goal};
use super::rules::design::{COLUMNS, Design, SLOTS, position};
use super::rules::{Fuel, Pack, Part, Regime, Rules};
use crate::UnknownName;

/// What a player fills in, on a command line or in a form. What they leave out comes from their own design if
/// they bring one, and otherwise from the default [`Brief`].
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Request {
    /// The parts' numbers.
    pub pack: Pack,
    /// Whose rules count.
    pub rules: Option<Rules>,
    /// What to make the most of.
    pub goal: Goal,
    /// The least output that will do, in EU/t or HU/t.
    pub least_rate: Option<f64>,
    /// From 3 to 9.
    pub columns: Option<usize>,
    /// Whether the output is heat.
    pub is_fluid: bool,
    /// How it is run.
    pub regime: Option<Regime>,
    /// The share of its capacity at which a cell is swapped.
    pub swap_threshold: Option<f64>,
    /// The ticks by which any swap must be allowed to be late.
    pub least_slack: Option<u32>,
    /// The most swaps in an hour.
    pub most_swaps: Option<f64>,
    /// The ticks for which each swap stops the reactor. Only reports use it.
    pub swap_stop: f64,
    /// Whether the hull must keep its heat when the reactor is off.
    pub is_heat_neutral: bool,
    /// The share of its capacity that the hull must stay under.
    pub hull_limit: Option<f64>,
    /// The fuels that may be burnt.
    pub fuels: Vec<Fuel>,
    /// Whether all rods must be the same part.
    pub has_one_kind_of_rod: bool,
    /// Whether to do without reflectors that wear and condensators.
    pub has_no_running_cost: bool,
    /// The most of a part to use; 0 forbids it.
    pub stock: BTreeMap<Part, usize>,
    /// Slots, each with its part, or with `None` to keep it as it is in `start`.
    pub locks: Vec<(usize, Option<Part>)>,
    /// What one unit of a material is worth, by its name.
    pub prices: Vec<(String, f64)>,
    /// The player's own design.
    pub start: Option<Design>,
}

/// Why a request makes no sense.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RequestError {
    /// A price is for something that no part is made of.
    #[error(transparent)]
    Material(#[from] UnknownName),
    /// Two locks disagree about this slot.
    #[error("the locks give {} two parts", position(*.0))]
    Locks(usize),
}

impl Request {
    /// The brief for it. [`Brief::check`] says whether anything can meet that.
    pub fn brief(&self) -> Result<Brief, RequestError> {
        let mut brief = Brief::default();
        let start = self.start.clone().unwrap_or_default();
        brief.pack = self.pack.clone();
        brief.rules = self.rules;
        brief.goal = self.goal;
        brief.least_rate = self.least_rate.unwrap_or(0.0);
        brief.columns = self.columns.unwrap_or(COLUMNS);
        brief.is_fluid = self.is_fluid || start.is_fluid;
        brief.regime = self.regime.unwrap_or(start.regime());
        brief.is_heat_neutral = self.is_heat_neutral;
        brief.hull_limit = self.hull_limit.unwrap_or(brief.hull_limit);
        brief.has_one_kind_of_rod = self.has_one_kind_of_rod;
        brief.has_no_running_cost = self.has_no_running_cost;
        brief.start = self.start.clone();
        if brief.regime == Regime::Swapped {
            let swapping = &mut brief.swapping;
            swapping.threshold = self.swap_threshold.unwrap_or(swapping.threshold);
            swapping.least_slack = self.least_slack.unwrap_or(swapping.least_slack);
            swapping.stop = self.swap_stop;
            swapping.most_per_hour = self.most_swaps.unwrap_or(swapping.most_per_hour);
        }
        for (material, price) in &self.prices {
            brief.prices.set(material, *price)?;
        }

        let own_fuels: Vec<Fuel> = start.layout.parts().filter_map(Part::fuel).collect();
        if let Some(fuels) = [&self.fuels, &own_fuels].into_iter().find(|it| !it.is_empty()) {
            brief.fuels.clone_from(fuels);
        }
        // What the player has built, they own, even if the pack does not offer it.
        brief.stock = start.layout.counts();
        brief.stock.retain(|&part, _| part.fuel().is_none() && !self.pack.offers(part));
        brief.stock.extend(&self.stock);
        for &(slot, part) in &self.locks {
            let own = if slot < SLOTS { start.layout[slot] } else { Part::EMPTY };
            let part = part.unwrap_or(own);
            if brief.locks.insert(slot, part).is_some_and(|earlier| earlier != part) {
                return Err(RequestError::Locks(slot));
            }
        }
        // A design that has the other naquadah shows what its owner means by that name.
        let keeps_names = start.layout.parts().any(|part| self.pack.namesake(part) != part);
        Ok(if keeps_names { brief } else { with_namesakes(brief) })
    }
}

/// `literal` with each name taken to mean the pack's own rod.
fn with_namesakes(literal: Brief) -> Brief {
    let namesake = |part: Part| literal.pack.namesake(part);
    let mut brief = literal.clone();
    for fuel in &mut brief.fuels {
        *fuel = fuel.rods().find_map(|rod| namesake(rod).fuel()).unwrap_or(*fuel);
    }
    brief.stock = literal.stock.iter().map(|(&part, &most)| (namesake(part), most)).collect();
    brief.locks.values_mut().for_each(|part| *part = namesake(*part));
    brief.literal_fingerprint = (brief != literal).then(|| literal.fingerprint());
    brief
}
