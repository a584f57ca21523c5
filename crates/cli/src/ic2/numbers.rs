//! The options that say which numbers and which rules count.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueEnum};
use gridsmith_puzzles::ic2::{self, Pack, read_numbers};

use crate::files::input::{self, Limit};

#[derive(Args)]
pub struct PackOptions {
    /// Whose numbers to use
    #[arg(long, value_enum, default_value_t = Name::Ic2, ignore_case = true)]
    pack: Name,
    /// A TOML file that changes some of the pack's numbers
    #[arg(long, value_name = "FILE")]
    numbers: Option<PathBuf>,
    /// Follow these rules alone [default: the game's for GTNH; otherwise the planner's, and both in `solve`]
    #[arg(long, value_enum, ignore_case = true)]
    rules: Option<Rules>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Name {
    /// IndustrialCraft 2 by itself
    Ic2,
    /// With GregTech 5.09: twice the EU
    Gt5,
    /// GregTech: New Horizons: ten times the EU
    Gtnh,
}

impl PackOptions {
    pub fn rules(&self) -> Option<ic2::Rules> {
        self.rules.map(|rules| match rules {
            Rules::Planner => ic2::Rules::Planner,
            Rules::Game => ic2::Rules::Game,
        })
    }

    pub fn read(&self) -> Result<Pack> {
        let pack = match self.pack {
            Name::Ic2 => Pack::ic2(),
            Name::Gt5 => Pack::gt5(),
            Name::Gtnh => Pack::gtnh(),
        };
        match &self.numbers {
            Some(path) => input::read(path, Limit::Pasted, |text| read_numbers(pack, text)),
            None => Ok(pack),
        }
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum Rules {
    /// As MauveCloud's planner computes
    Planner,
    /// As the mod does
    Game,
}
