//! The page's design as the library's, and back.

use std::collections::BTreeMap;

use gridsmith_puzzles::ic2::{
    self, COLUMNS, Goal, Impossible, Pack, Part, Regime, Request, Rules, SLOTS, SlotSettings,
    read_code, read_numbers,
};
use gridsmith_puzzles::text::tidy;
use serde::{Deserialize, Serialize};

use crate::json::Result;
use crate::workbench::{self, EMPTY};

pub type Design = workbench::Design<Options>;

/// The most heat that a code can hold.
const MOST_HULL_HEAT: u32 = 120_000;

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PackName {
    #[default]
    Ic2,
    Gt5,
    Gtnh,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum GoalName {
    #[default]
    Output,
    Efficiency,
    Cheapest,
    Burn,
    Breed,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Options {
    pub pack: PackName,
    pub numbers: String,
    pub rules: Option<Rules>,
    pub goal: GoalName,
    pub at_least: Option<f64>,
    pub columns: usize,
    pub is_fluid: bool,
    pub regime: Regime,
    pub is_heat_neutral: bool,
    pub fuels: Vec<String>,
    pub has_one_kind_of_rod: bool,
    pub has_no_running_cost: bool,
    pub max_hull: Option<f64>,
    pub own: BTreeMap<String, usize>,
    pub hull_heat: u32,
    /// A code that holds the clock and the slots' settings, or nothing.
    pub settings: String,
}

pub fn id(part: Part) -> String {
    if part == Part::EMPTY { EMPTY } else { part.tag() }.into()
}

fn part(id: &str) -> Result<Part> {
    let tagged = Part::all().find(|part| part.tag() == id);
    match tagged {
        _ if id == EMPTY => Ok(Part::EMPTY),
        Some(part) => Ok(part),
        None => Ok(id.parse()?),
    }
}

impl Options {
    pub fn pack(&self) -> Result<Pack> {
        let pack = match self.pack {
            PackName::Ic2 => Pack::ic2(),
            PackName::Gt5 => Pack::gt5(),
            PackName::Gtnh => Pack::gtnh(),
        };
        Ok(read_numbers(pack, &tidy(&self.numbers))?)
    }

    /// The request for a check. A search adds the start and the locks.
    pub fn request(&self) -> Result<Request> {
        let mut request = Request::default();
        request.pack = self.pack()?;
        request.rules = self.rules;
        request.goal = match self.goal {
            GoalName::Output => Goal::Output,
            GoalName::Efficiency => Goal::Efficiency,
            GoalName::Cheapest => Goal::Cheapest,
            GoalName::Burn => Goal::FuelBurnt,
            GoalName::Breed => Goal::Breeding,
        };
        request.least_rate = self.at_least;
        request.columns = Some(self.columns);
        request.is_fluid = self.is_fluid;
        request.regime = Some(self.regime);
        request.is_heat_neutral = self.is_heat_neutral;
        request.has_one_kind_of_rod = self.has_one_kind_of_rod;
        request.has_no_running_cost = self.has_no_running_cost;
        request.hull_limit = self.max_hull.map(|percent| percent / 100.0);
        for name in &self.fuels {
            request.fuels.push(name.parse()?);
        }
        for (id, &most) in &self.own {
            request.stock.insert(part(id)?, most);
        }
        match request.brief()?.check() {
            Err(reason @ Impossible::Range(_)) => Err(reason.into()),
            _ => Ok(request),
        }
    }
}

/// The reactor that `design` shows.
pub fn reactor(design: &Design) -> Result<ic2::Design> {
    let Options { settings, regime, hull_heat, is_fluid, .. } = &design.options;
    if *hull_heat > MOST_HULL_HEAT {
        return Err("the hull can start at a heat of at most 120,000".into());
    }
    let mut reactor =
        if settings.is_empty() { ic2::Design::default() } else { read_code(settings)?.design };
    for (slot, id) in design.ids(SLOTS)?.enumerate() {
        let part = part(id)?;
        if std::mem::replace(&mut reactor.layout[slot], part) != part {
            reactor.slots[slot] = SlotSettings::default();
        }
    }
    (reactor.hull_heat, reactor.is_fluid) = (*hull_heat, *is_fluid);
    // The settings give way where they would have it run in another way than the options say.
    reactor.is_automated &= reactor.regime() != Regime::Swapped;
    if *regime == Regime::AlwaysOn && reactor.regime() == Regime::Pulsed {
        reactor.pulse = None;
    }
    reactor.is_automated |= *regime == Regime::Swapped;
    Ok(reactor)
}

/// `design` with `reactor` in place of its own.
pub fn with_reactor(mut design: Design, reactor: &ic2::Design) -> Design {
    let (options, mut plain) = (&mut design.options, ic2::Design::new(reactor.layout));
    (plain.hull_heat, plain.is_fluid) = (reactor.hull_heat, reactor.is_fluid);
    (options.hull_heat, options.is_fluid) = (reactor.hull_heat, reactor.is_fluid);
    options.settings = if *reactor == plain { String::new() } else { reactor.to_string() };
    let needed = if reactor.is_fluid { COLUMNS } else { reactor.layout.columns() };
    options.columns = options.columns.max(needed);
    design.tiles = reactor.layout.parts().map(id).collect();
    design
}
