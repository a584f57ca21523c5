//! Where a scenario comes from: a built-in name, a file, or a player's save.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::Args;
use gridsmith_puzzles::reactor::{BuiltIn, Layout, Map, Save, Scenario, read_scenario};

use crate::files::input::{self, Limit};
use crate::report::warn;

#[derive(Args)]
pub struct SaveOptions {
    /// Take the map, parts and levels from a save: the text in the game's settings dialog
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// Which of the save's maps to use; needed if it owns several
    #[arg(long, value_name = "NAME", requires = "save")]
    map: Option<Map>,
}

/// One map of a player's save.
pub struct Player {
    pub save: Save,
    pub map: Map,
    pub layout: Layout,
}

pub struct Source {
    pub title: String,
    pub scenario: Scenario,
    pub player: Option<Player>,
}

impl Source {
    /// Reads the save if there is one, and `scenario` if not.
    pub fn read(scenario: Option<&Path>, options: &SaveOptions) -> Result<Self> {
        match &options.save {
            Some(path) => input::read(path, Limit::Pasted, |text| {
                Self::from_save(Save::read(text)?, options.map)
            }),
            None => {
                Self::from_scenario(scenario.context("give a scenario, or a save with --save")?)
            }
        }
    }

    fn from_scenario(path: &Path) -> Result<Self> {
        let title = input::name(path);
        let is_file = input::is_standard_input(path) || path.exists() && !path.is_dir();
        let scenario = match title.parse::<BuiltIn>() {
            Ok(built_in) => built_in.scenario(),
            Err(unknown) if !is_file && path.extension().is_none() => {
                bail!(
                    "{unknown} (no file has that name either; `gridsmith reactor list` shows the built-in ones)"
                )
            }
            Err(_) => input::read(path, Limit::Pasted, read_scenario)?,
        };
        Ok(Self { title, scenario, player: None })
    }

    fn from_save(save: Save, map: Option<Map>) -> Result<Self> {
        let map = match (map, &save.owned()[..]) {
            (Some(map), _) | (None, &[map]) => map,
            (None, []) => bail!("the save owns no map"),
            (None, owned) => {
                let names: Vec<&str> = owned.iter().map(|map| map.name).collect();
                bail!("choose one of the save's maps with --map: {}", names.join(", "))
            }
        };
        let (scenario, layout) = (save.scenario(map)?, save.layout(map)?);
        for id in save.unknown_upgrades(map).iter().take(20) {
            warn(format!(
                "the save's upgrade {id:.80} is not one of version 1.11, and is passed over"
            ));
        }
        Ok(Self { title: map.name.into(), scenario, player: Some(Player { save, map, layout }) })
    }
}
