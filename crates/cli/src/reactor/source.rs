//! The options that shape the problem, which `solve` and `check` share.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{ArgGroup, Args};
use gridsmith_puzzles::Lock;
use gridsmith_puzzles::reactor::report::Problem;
use gridsmith_puzzles::reactor::{
    BuiltIn, Goal, Layout, Level, Map, Part, PartSet, Save, Selling, read_layout,
};

use crate::files::input::{self, Limit};

/// The option that every verb with money has.
#[derive(Args)]
pub struct Sell {
    /// Which power earns money: only what the offices sell, or all of it
    #[arg(long, value_name = "HOW", default_value_t, ignore_case = true,
        value_parser = PossibleValuesParser::new(Selling::NAMES).try_map(|it| it.parse::<Selling>()))]
    pub sell: Selling,
}

#[derive(Args)]
#[command(group = ArgGroup::new("start").args(["save", "from"]).multiple(true))]
pub struct Source {
    /// Take the map, parts and levels from a save: the text in the game's settings dialog
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// Which of the save's maps to use; needed if it owns several
    #[arg(long, value_name = "NAME", requires = "save")]
    map: Option<Map>,
    /// What to make the most of; profit and research also allow the buildings of a scenario's stage
    #[arg(long, default_value_t, ignore_case = true,
        value_parser = PossibleValuesParser::new(Goal::NAMES).try_map(|it| it.parse::<Goal>()))]
    goal: Goal,
    #[command(flatten)]
    selling: Sell,
    /// Try another level of an upgrade; a research's or a map's id takes 1. May be repeated
    #[arg(long, value_name = "UPGRADE=LEVEL", value_delimiter = ',')]
    set: Vec<Level>,
    /// Start from this layout, and count changes from it [default: the save's own]
    #[arg(long, value_name = "LAYOUT")]
    from: Option<PathBuf>,
    /// Keep a tile as it is: X,Y, or the rectangle X,Y:X,Y, from 0 at the top left; add =PART to put
    /// a part there. May be repeated
    #[arg(long, value_name = "AREA")]
    lock: Vec<Lock<Part>>,
    /// Build over the start's offices, banks, research centres, batteries and boiler houses, which are
    /// otherwise kept
    #[arg(long, requires = "start")]
    clear_buildings: bool,
    /// Parts not to build: symbols or names, with commas. May be repeated
    #[arg(long, visible_alias = "forbid", value_name = "PARTS")]
    without: Vec<PartSet>,
}

impl Source {
    /// Reads the save if there is one, and `scenario` if not, with the goal, the levels and the start.
    pub fn read(&self, scenario: Option<&Path>) -> Result<Problem> {
        let problem = match &self.save {
            Some(path) => input::read(path, Limit::Pasted, |text| self.on_map(Save::read(text)?))?,
            None => {
                self.set.iter().copied().try_fold(Self::named(scenario)?, Problem::with_level)?
            }
        };
        let problem = problem.with_goal(self.goal).with_selling(self.selling.sell);
        let Some(path) = &self.from else { return Ok(problem) };
        let start = input::read(path, Limit::Pasted, |it| read_layout(problem.scenario(), it))?;
        problem.with_start(start).context("--from")
    }

    fn named(scenario: Option<&Path>) -> Result<Problem> {
        let path = scenario.context("give a scenario, or a save with --save")?;
        let title = input::name(path);
        let is_file = input::is_standard_input(path) || path.exists() && !path.is_dir();
        match title.parse::<BuiltIn>() {
            Ok(built_in) => Ok(Problem::new(title, built_in.scenario())),
            Err(unknown) if !is_file && path.extension().is_none() => bail!(
                "{unknown} (no file has that name either; `gridsmith reactor list` shows the built-in ones)"
            ),
            Err(_) => input::read(path, Limit::Pasted, |text| Problem::read(title, text)),
        }
    }

    fn on_map(&self, save: Save) -> Result<Problem> {
        match (self.map, &save.owned()[..]) {
            (Some(map), _) | (None, &[map]) => Ok(Problem::from_save_with(save, map, &self.set)?),
            (None, []) => bail!("the save owns no map"),
            (None, owned) => {
                let names: Vec<&str> = owned.iter().map(|map| map.name).collect();
                bail!("choose one of the save's maps with --map: {}", names.join(", "))
            }
        }
    }

    /// Applies the locks and the parts, for a search or for a layout that is `checked`.
    pub fn restrict(&self, problem: Problem, checked: Option<&Layout>) -> Result<Problem> {
        let problem = self.without.iter().copied().fold(problem, Problem::without);
        let problem = match checked {
            _ if self.clear_buildings => Ok(problem),
            Some(layout) => problem.keep_buildings_of(layout),
            None => problem.keep_buildings(),
        };
        let mut problem = problem.context("cannot keep the buildings")?;
        let size = problem.scenario().size();
        for lock in &self.lock {
            let area = lock.area(size.width(), size.height()).context("--lock")?;
            problem = problem.lock(&area, lock.part).context("--lock")?;
        }
        Ok(problem)
    }
}
