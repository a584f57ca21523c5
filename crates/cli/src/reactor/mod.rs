//! `gridsmith reactor`.

mod advise;
mod check;
mod solve;
mod source;

use anyhow::Result;
use clap::Subcommand;
use clap::builder::PossibleValuesParser;
use gridsmith_puzzles::reactor::report::{TABLES, list};

use crate::options::Json;
use crate::report::Report;

#[derive(Subcommand)]
pub enum Verbs {
    /// Find the layout with the most power, profit or research that does not explode
    #[command(
        after_help = "Examples:\n  gridsmith reactor solve village-gas --time 30s --picture layout.png\n  \
gridsmith reactor solve --save save.txt --map Village --goal profit --write-save better.txt"
    )]
    Solve(Box<solve::Solve>),
    /// Run a layout tick by tick, and say what it earns, or where and when it fails
    #[command(
        after_help = "Examples:\n  gridsmith reactor check village-gas layout.txt --picture loads.png\n  \
gridsmith reactor check --save save.txt --map Village"
    )]
    Check(Box<check::Check>),
    /// Say what to buy next, on any of a save's maps, by how soon it pays back
    #[command(after_help = "Example:\n  gridsmith reactor advise --save save.txt --time 2m")]
    Advise(advise::Advise),
    /// Show the maps, parts, upgrades and built-in scenarios
    #[command(after_help = "Example:\n  gridsmith reactor list parts")]
    List {
        /// Show only this table
        #[arg(value_parser = PossibleValuesParser::new(TABLES), ignore_case = true)]
        only: Option<String>,
        #[command(flatten)]
        _json: Json,
    },
}

impl Verbs {
    pub fn run(&self) -> Result<Report> {
        match self {
            Self::Solve(solve) => solve.run(),
            Self::Check(check) => check.run(),
            Self::Advise(advise) => advise.run(),
            Self::List { only, .. } => {
                Ok(list(|name| only.as_ref().is_none_or(|it| it.eq_ignore_ascii_case(name))).into())
            }
        }
    }
}
