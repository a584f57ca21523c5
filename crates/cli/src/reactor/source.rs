//! The options that shape the problem, which `solve` and `check` share.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::Args;
use gridsmith_puzzles::Lock;
use gridsmith_puzzles::reactor::report::Problem;
use gridsmith_puzzles::reactor::{BuiltIn, Layout, Map, Part, PartSet, Save};

use crate::files::input::{self, Limit};
use crate::report::warn;

#[derive(Args)]
pub struct Source {
    /// Take the map, parts and levels from a save: the text in the game's settings dialog
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// Which of the save's maps to use; needed if it owns several
    #[arg(long, value_name = "NAME", requires = "save")]
    map: Option<Map>,
    /// Keep a tile as it is: X,Y, or the rectangle X,Y:X,Y, from 0 at the top left; add =PART to put
    /// a part there. May be repeated
    #[arg(long, value_name = "AREA")]
    lock: Vec<Lock<Part>>,
    /// Build over the save's offices, banks, research centres, batteries and boiler houses, which are
    /// otherwise kept
    #[arg(long, requires = "save")]
    clear_buildings: bool,
    /// Parts not to build: symbols or names, with commas. May be repeated
    #[arg(long, visible_alias = "forbid", value_name = "PARTS")]
    without: Vec<PartSet>,
}

impl Source {
    /// Reads the save if there is one, and `scenario` if not.
    pub fn read(&self, scenario: Option<&Path>) -> Result<Problem> {
        if let Some(path) = &self.save {
            return input::read(path, Limit::Pasted, |text| self.on_map(Save::read(text)?));
        }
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
            (Some(map), _) | (None, &[map]) => Ok(Problem::from_save(save, map)?),
            (None, []) => bail!("the save owns no map"),
            (None, owned) => {
                let names: Vec<&str> = owned.iter().map(|map| map.name).collect();
                bail!("choose one of the save's maps with --map: {}", names.join(", "))
            }
        }
    }

    /// Applies the options, for a search or for a layout that is `checked`, and prints any warnings.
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
        problem.take_warnings().iter().for_each(warn);
        Ok(problem)
    }
}
