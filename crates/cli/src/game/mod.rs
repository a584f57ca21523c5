//! `gridsmith game`.

mod check;
mod solve;
mod source;

use anyhow::Result;
use clap::Subcommand;
use gridsmith_puzzles::game::{BuiltIn, report};

use crate::options::Json;
use crate::report::Report;

#[derive(Subcommand)]
pub enum Verbs {
    /// Find the best valid layout
    #[command(
        after_help = "Examples:\n  gridsmith game solve nuclearcraft --size 7x7x7 --set fuel=HEU-235 --planner reactor.json\n  \
gridsmith game solve beacons --map mansions --without k,K --picture beacons.png\n  \
gridsmith game solve my-game.toml"
    )]
    Solve(Box<solve::Solve>),
    /// Score a layout, and say what it breaks and which parts do nothing
    #[command(after_help = "Example:\n  gridsmith game check sugar-cane farm.txt --show grows")]
    Check(Box<check::Check>),
    /// Show the built-in games, with their parts, goals, maps and constants
    #[command(after_help = "Example:\n  gridsmith game list")]
    List {
        #[command(flatten)]
        _json: Json,
    },
    /// Print a built-in rules file, to start your own from
    #[command(after_help = "Example:\n  gridsmith game show sugar-cane > my-game.toml")]
    Show {
        /// A built-in game (see `game list`)
        name: BuiltIn,
    },
}

impl Verbs {
    pub fn run(&self) -> Result<Report> {
        match self {
            Self::Solve(solve) => solve.run(),
            Self::Check(check) => check.run(),
            Self::List { .. } => Ok(report::list().into()),
            Self::Show { name } => Ok(Report::text(name.text())),
        }
    }
}
