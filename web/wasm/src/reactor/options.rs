//! The page's design as the library's, and back.

use std::collections::BTreeMap;

use gridsmith_puzzles::grid::Layer;
use gridsmith_puzzles::reactor::report::Problem;
use gridsmith_puzzles::reactor::{
    BuiltIn, Goal, Item, Layout, Level, Map, Part, Save, Scenario, Selling, read_scenario,
};
use serde::{Deserialize, Serialize};

use crate::json::Result;
use crate::workbench::{self, EMPTY};

pub type Design = workbench::Design<Options>;

#[derive(Clone, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Source {
    BuiltIn { name: String },
    Scenario { text: String },
    Save { text: String, map: String },
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Options {
    pub source: Source,
    pub goal: Goal,
    pub sell: Selling,
    pub without: Vec<String>,
    pub levels: BTreeMap<String, u32>,
    pub max_changes: Option<usize>,
    pub budget: Option<f64>,
}

impl Options {
    pub fn new(source: Source) -> Self {
        let (goal, sell, without, levels, max_changes, budget) = Default::default();
        Self { source, goal, sell, without, levels, max_changes, budget }
    }

    pub fn save(&self) -> Result<Option<Save>> {
        let Source::Save { text, .. } = &self.source else { return Ok(None) };
        Ok(Some(Save::read(text)?))
    }

    /// The source with its goal, and with those of the other levels that `is_set`.
    pub fn posed(&self, is_set: fn(Item) -> bool) -> Result<Problem> {
        let levels = self.levels.iter().map(|(id, level)| format!("{id}={level}").parse());
        let mut levels = levels.collect::<Result<Vec<Level>, _>>()?;
        levels.retain(|level| is_set(level.item));
        let with_levels = |problem| levels.iter().copied().try_fold(problem, Problem::with_level);
        let problem = match &self.source {
            Source::BuiltIn { name } => with_levels(name.parse::<BuiltIn>()?.into())?,
            Source::Scenario { text } => {
                with_levels(Problem::read(title(&read_scenario(text)?), text)?)?
            }
            Source::Save { text, map } => {
                Problem::from_save_with(Save::read(text)?, map.parse()?, &levels)?
            }
        };
        Ok(problem.with_goal(self.goal).with_selling(self.sell))
    }

    /// The problem with all the options, but with no locks of the player's.
    pub fn problem(&self) -> Result<Problem> {
        if self.budget.is_some_and(|money| money < 0.0) {
            return Err("the budget must be a number, 0 or more".into());
        }
        let without = self.without.iter().map(|id| id.parse::<Part>()).collect::<Result<_, _>>()?;
        Ok(self.posed(|_| true)?.without(without).with_limits(self.max_changes, self.budget))
    }
}

/// The name of the game's map, if the scenario is on one.
pub fn title(scenario: &Scenario) -> &'static str {
    Map::all().find(|map| map.terrain() == *scenario.terrain()).map_or("Scenario", |map| map.name)
}

pub fn layout(design: &Design, scenario: &Scenario) -> Result<Layout> {
    let part = |id: &str| (id != EMPTY).then(|| id.parse::<Part>()).transpose();
    let parts = design.ids(scenario.size().area())?.map(part).collect::<Result<Vec<_>, _>>()?;
    Ok(Layer::from_fn(scenario.size(), |tile| parts[tile.index()].or(scenario.kept()[tile])))
}

pub fn tiles(layout: &Layout) -> Vec<String> {
    let id = |part: &Option<Part>| part.map_or(EMPTY.into(), |part| part.symbol().into());
    layout.values().iter().map(id).collect()
}

/// `problem` with the design's locked tiles kept as `layout` has them. Empty ones stay as in the problem's start.
pub fn with_locks(problem: Problem, design: &Design, layout: &Layout) -> Result<Problem> {
    let (size, mut areas) = (layout.size(), BTreeMap::<_, Vec<_>>::new());
    let tiles = design.locked.iter().filter_map(|&index| size.tile_at(index));
    for tile in tiles.filter(|&tile| problem.scenario().grass().contains(tile)) {
        areas.entry(layout[tile]).or_default().push(size.position(tile));
    }
    Ok(areas.into_iter().try_fold(problem, |problem, (part, area)| problem.lock(&area, part))?)
}

/// `layout`, or else what the source has built, with its buildings and the scenario's own locks locked.
pub fn design(options: Options, layout: Option<&Layout>) -> Result<Design> {
    let problem = options.problem()?;
    let layout = layout.or(problem.own_layout()).unwrap_or(problem.scenario().kept()).clone();
    let kept = problem.clone().with_start(layout.clone()).and_then(Problem::keep_buildings);
    // A layout that breaks the rules is shown all the same, and its check says why.
    let problem = kept.unwrap_or(problem);
    let locked = layout.size().tiles().filter(|&tile| problem.scenario().locked().contains(tile));
    Ok(Design { options, tiles: tiles(&layout), locked: locked.map(|tile| tile.index()).collect() })
}
