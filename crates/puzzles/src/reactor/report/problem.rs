//! A scenario as a player poses it.

use super::player::Player;
use crate::reactor::format::ignored_numbers;
use crate::reactor::{
    BuiltIn, Layout, Map, Part, PartSet, ReadError, Save, Scenario, ScenarioError, Terrain,
    read_scenario,
};

/// More warnings of one kind would only bury the result.
const MOST_WARNINGS: usize = 20;

/// A scenario with all else that its reports need: its title, any save that it came from, and the warnings
/// about its text.
#[derive(Clone, Debug)]
pub struct Problem {
    pub(super) title: String,
    pub(super) scenario: Scenario,
    pub(super) player: Option<Player>,
    pub(super) warnings: Vec<String>,
}

impl From<BuiltIn> for Problem {
    fn from(built_in: BuiltIn) -> Self {
        Self::new(built_in.name(), built_in.scenario())
    }
}

impl Problem {
    /// `scenario`, which reports call `title`.
    pub fn new(title: impl Into<String>, scenario: Scenario) -> Self {
        Self { title: title.into(), scenario, player: None, warnings: Vec::new() }
    }

    /// Reads a scenario file. It warns where the file's `numbers`, which have no effect, are not the parts' own.
    pub fn read(title: impl Into<String>, text: &str) -> Result<Self, ReadError> {
        let mut problem = Self::new(title, read_scenario(text)?);
        let ignored = ignored_numbers(text, &problem.scenario, MOST_WARNINGS);
        problem.warnings = ignored.iter().map(|it| format!("{}: {it}", problem.title)).collect();
        Ok(problem)
    }

    /// One map of a player's save, with their parts and levels. Nothing on it is locked yet.
    pub fn from_save(save: Save, map: Map) -> Result<Self, ReadError> {
        let unknown = save.unknown_upgrades(map).into_iter().take(MOST_WARNINGS);
        let warnings = unknown.map(|id| {
            format!("the save's upgrade {id:.80} is not one of version 1.11, and is skipped")
        });
        let player = Player::new(save, map)?;
        Ok(Self {
            title: map.name.into(),
            scenario: player.scenario.clone(),
            player: Some(player),
            warnings: warnings.collect(),
        })
    }

    /// Takes parts out of those that may be built. Locked tiles keep what they hold.
    #[must_use]
    pub fn without(self, parts: PartSet) -> Self {
        Self { scenario: self.scenario.without(parts), ..self }
    }

    /// Locks the save's offices, banks, research centres, batteries and boiler houses.
    pub fn keep_buildings(self) -> Result<Self, ScenarioError> {
        let locks = self.buildings();
        Ok(Self { scenario: self.scenario.with_locks(locks)?, ..self })
    }

    /// For a check: locks those of the save's buildings that `layout` has left in place, so that they are
    /// allowed as they are in a search, and warns if it has built over others.
    pub fn keep_buildings_of(mut self, layout: &Layout) -> Result<Self, ScenarioError> {
        let (kept, lost): (Vec<_>, Vec<_>) = (self.buildings().into_iter())
            .partition(|&((x, y), part)| layout.get(x, y) == Some(&part));
        if let Some(&((x, y), _)) = lost.first() {
            self.warnings.push(format!(
                "the layout does not keep {} of the save's buildings, the first at ({x}, {y})",
                lost.len()
            ));
        }
        Ok(Self { scenario: self.scenario.with_locks(kept)?, ..self })
    }

    fn buildings(&self) -> Vec<((usize, usize), Option<Part>)> {
        let tiles = self.own_layout().into_iter().flat_map(Layout::iter);
        let buildings = tiles.filter(|(_, part)| part.is_some_and(Part::is_building));
        buildings.map(|(tile, &part)| (self.scenario.size().position(tile), part)).collect()
    }

    /// Locks the grass among the `(x, y)` of `area` to `part`, or else to what the save or the scenario has there.
    pub fn lock(self, area: &[(usize, usize)], part: Option<Part>) -> Result<Self, ScenarioError> {
        let built = self.own_layout().unwrap_or(self.scenario.kept());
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

    /// Takes the warnings out, to show them before a long search. Reports carry those that are left.
    pub fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings)
    }
}
