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
    pub numbers: Option<PathBuf>,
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
pub enum Rules {
    /// As MauveCloud's planner computes
    Planner,
    /// As the mod does
    Game,
}

impl From<Rules> for ic2::Rules {
    fn from(rules: Rules) -> Self {
        match rules {
            Rules::Planner => Self::Planner,
            Rules::Game => Self::Game,
        }
    }
}

/// How a reactor is run, where that is not always on.
#[derive(Args)]
pub struct RegimeOptions {
    /// A reactor that a clock turns on and off
    #[arg(long, conflicts_with = "swapped")]
    pulsed: bool,
    /// A "vacuum" reactor, whose coolant cells are swapped for cold ones
    #[arg(long, visible_alias = "vacuum")]
    swapped: bool,
    /// The ticks for which each swap stops the reactor, to report its uptime; no goal or limit counts it
    #[arg(long, value_name = "TICKS", default_value_t = 0.0, value_parser = crate::options::amount)]
    pub swap_stop: f64,
}

impl RegimeOptions {
    pub fn regime(&self) -> ic2::Regime {
        match (self.pulsed, self.swapped) {
            (true, _) => ic2::Regime::Pulsed,
            (_, true) => ic2::Regime::Swapped,
            _ => ic2::Regime::AlwaysOn,
        }
    }
}
