//! A scenario as a player poses it.

use std::sync::OnceLock;

use crate::reactor::format::ignored_numbers;
use crate::reactor::{
    self, BuiltIn, Goal, Illegal, Item, Layout, Level, Map, Part, PartSet, ReadError, Save,
    Scenario, ScenarioError, Selling, Terrain, judge, read_scenario,
};

/// More warnings of one kind would only bury the result.
const MOST_WARNINGS: usize = 20;

/// One map of a player's save.
#[derive(Clone, Debug)]
pub(super) struct Player {
    /// As it was brought, without the levels that have been set.
    pub save: Save,
    pub map: Map,
    pub layout: Layout,
}

/// A scenario with all else that its reports need: its title, any save that it came from, and the warnings
/// about its text.
#[derive(Clone, Debug)]
pub struct Problem {
    pub(super) title: String,
    pub(super) scenario: Scenario,
    pub(super) player: Option<Player>,
    /// Those that were set, each item once.
    pub(super) levels: Vec<Level>,
    pub(super) warnings: Vec<String>,
    /// The referee's run of the previous layout, which several reports need.
    previous: OnceLock<Result<reactor::Report, Illegal>>,
}

impl From<BuiltIn> for Problem {
    fn from(built_in: BuiltIn) -> Self {
        Self::new(built_in.name(), built_in.scenario())
    }
}

impl Problem {
    /// `scenario`, which reports call `title`.
    pub fn new(title: impl Into<String>, scenario: Scenario) -> Self {
        Self {
            title: title.into(),
            scenario,
            player: None,
            levels: Vec::new(),
            warnings: Vec::new(),
            previous: OnceLock::new(),
        }
    }

    /// Reads a scenario file. It warns where the file's `numbers`, which have no effect, are not the parts' own.
    pub fn read(title: impl Into<String>, text: &str) -> Result<Self, ReadError> {
        let mut problem = Self::new(title, read_scenario(text)?);
        let ignored = ignored_numbers(text, &problem.scenario, MOST_WARNINGS);
        problem.warnings = ignored.iter().map(|it| format!("{}: {it}", problem.title)).collect();
        Ok(problem)
    }

    /// One map of a player's save, with their parts and levels, and their layout as the start. Nothing on it is
    /// locked yet.
    pub fn from_save(save: Save, map: Map) -> Result<Self, ReadError> {
        Self::from_save_with(save, map, &[])
    }

    /// The same [with other levels](Self::with_level), among which may be that of the map itself, if the save does
    /// not own it.
    pub fn from_save_with(save: Save, map: Map, levels: &[Level]) -> Result<Self, ReadError> {
        let mut purchase = levels.iter().filter(|it| it.item == Item::Map(map));
        let owner = purchase.try_fold(save.clone(), |save, &it| save.with_level(map, it))?;
        let (scenario, layout) = (owner.scenario(map)?, owner.layout(map)?);
        // A layout with parts off the grass is no start, and the reports say why it cannot be compared.
        let scenario = scenario.clone().with_start(layout.clone()).unwrap_or(scenario);
        let unknown = save.unknown_upgrades(map).into_iter().take(MOST_WARNINGS);
        let warnings = unknown.map(|id| {
            format!("the save's upgrade {id:.80} is not one of version 1.11, and is skipped")
        });
        let problem = Self {
            warnings: warnings.collect(),
            player: Some(Player { save, map, layout }),
            ..Self::new(map.name, scenario)
        };
        levels.iter().copied().try_fold(problem, Self::with_level).map_err(ReadError::whole)
    }

    /// Tries another level of an upgrade, or a research that is not owned.
    pub fn with_level(mut self, level: Level) -> Result<Self, ScenarioError> {
        self.levels.retain(|earlier| earlier.item != level.item);
        self.levels.push(level);
        Ok(Self { scenario: self.scenario.with_item(level)?, previous: OnceLock::new(), ..self })
    }

    /// Sets what a search makes the most of.
    #[must_use]
    pub fn with_goal(self, goal: Goal) -> Self {
        Self { scenario: self.scenario.with_goal(goal), ..self }
    }

    /// Sets which power earns money.
    #[must_use]
    pub fn with_selling(self, selling: Selling) -> Self {
        Self { scenario: self.scenario.with_selling(selling), previous: OnceLock::new(), ..self }
    }

    /// Starts from `start`, in place of any save's layout.
    pub fn with_start(self, start: Layout) -> Result<Self, ScenarioError> {
        Ok(Self { scenario: self.scenario.with_start(start)?, previous: OnceLock::new(), ..self })
    }

    /// Limits how many tiles of the start are changed, and what that costs net of refunds.
    #[must_use]
    pub fn with_limits(self, max_changes: Option<usize>, budget: Option<f64>) -> Self {
        Self { scenario: self.scenario.with_max_changes(max_changes).with_budget(budget), ..self }
    }

    /// Takes parts out of those that may be built. Locked tiles keep what they hold.
    #[must_use]
    pub fn without(self, parts: PartSet) -> Self {
        Self { scenario: self.scenario.without(parts), ..self }
    }

    /// Locks the start's offices, banks, research centres, batteries and boiler houses. If power is sold by hand,
    /// which must be set first, the offices and banks are left free.
    pub fn keep_buildings(self) -> Result<Self, ScenarioError> {
        let locks = self.buildings();
        Ok(Self { scenario: self.scenario.with_locks(locks)?, ..self })
    }

    /// For a check: locks those of the start's buildings that `layout` has left in place, so that they are
    /// allowed as they are in a search, and warns if it has built over others.
    pub fn keep_buildings_of(mut self, layout: &Layout) -> Result<Self, ScenarioError> {
        let (kept, lost): (Vec<_>, Vec<_>) = (self.buildings().into_iter())
            .partition(|&((x, y), part)| layout.get(x, y) == Some(&part));
        if let Some(&((x, y), _)) = lost.first() {
            self.warnings.push(format!(
                "the layout does not keep {} of the {}'s buildings, the first at ({x}, {y})",
                lost.len(),
                if self.player.is_some() { "save" } else { "start" }
            ));
        }
        Ok(Self { scenario: self.scenario.with_locks(kept)?, ..self })
    }

    fn buildings(&self) -> Vec<((usize, usize), Option<Part>)> {
        let is_by_hand = self.scenario.selling() == Selling::Hand;
        let is_kept = |part: Part| part.is_building() && !(is_by_hand && part.serves_sales());
        let tiles = self.previous_layout().into_iter().flat_map(Layout::iter);
        let buildings = tiles.filter(|(_, part)| part.is_some_and(is_kept));
        buildings.map(|(tile, &part)| (self.scenario.size().position(tile), part)).collect()
    }

    /// Locks the grass among the `(x, y)` of `area` to `part`, or else to what the start or the scenario has there.
    pub fn lock(self, area: &[(usize, usize)], part: Option<Part>) -> Result<Self, ScenarioError> {
        let built = self.previous_layout().unwrap_or(self.scenario.kept());
        let is_grass =
            |&&(x, y): &&(usize, usize)| self.scenario.terrain().get(x, y) == Some(&Terrain::Grass);
        let locks: Vec<_> =
            area.iter().filter(is_grass).map(|&at| (at, part.or(built[at]))).collect();
        match area.last() {
            Some(&(x, y)) if locks.is_empty() => Err(ScenarioError::NoGrass(x, y)),
            _ => Ok(Self { scenario: self.scenario.with_locks(locks)?, ..self }),
        }
    }

    /// What to search, or to read a layout for.
    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    /// What the player has built, if there is a save.
    pub fn own_layout(&self) -> Option<&Layout> {
        self.player.as_ref().map(|player| &player.layout)
    }

    /// What an answer is compared with: the start, or else the save's layout.
    pub(super) fn previous_layout(&self) -> Option<&Layout> {
        self.scenario.start().or(self.own_layout())
    }

    pub(super) fn previous_run(&self) -> Option<&Result<reactor::Report, Illegal>> {
        let layout = self.previous_layout()?;
        Some(self.previous.get_or_init(|| judge(&self.scenario.unrestricted(), layout)))
    }

    /// The run of the save's layout, which is the previous one unless another start was given.
    pub(super) fn own_run(&self) -> Option<reactor::Report> {
        match self.own_layout()? {
            own if Some(own) == self.previous_layout() => self.previous_run()?.clone().ok(),
            own => judge(&self.scenario.unrestricted(), own).ok(),
        }
    }

    /// Takes the warnings out, to show them before a long search. Reports carry those that are left.
    pub fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings)
    }
}
