//! `gridsmith ic2`.

mod check;
mod limits;
mod numbers;
mod solve;
mod source;

use anyhow::Result;
use clap::Subcommand;
use gridsmith_puzzles::ic2::report;

use crate::options::Json;
use crate::report::Report;

#[derive(Subcommand)]
pub enum Verbs {
    /// Design the best reactor for what you own
    #[command(after_help = "Examples:\n  gridsmith ic2 solve --time 30s\n  \
gridsmith ic2 solve --columns 6 --without iridium --one-rod --top 3\n  \
gridsmith ic2 solve --pack gtnh --swapped --slack 20\n  \
gridsmith ic2 solve --goal cheapest --at-least 300 --price diamond=50")]
    Solve(Box<solve::Solve>),
    /// Run a design, and say whether it is stable and keeps any limits
    #[command(after_help = "Examples:\n  gridsmith ic2 check design.txt --picture design.png\n  \
gridsmith ic2 check erp=Buk7nRymLwTIJ6Zm87M+5ahZDR5mXJsi13m5p0tsYCYIet+t1DO+bTvZXyFgnAM=")]
    Check(Box<check::Check>),
    /// Show the parts, with their names and numbers
    #[command(after_help = "Example:\n  gridsmith ic2 list --pack gtnh")]
    List {
        #[command(flatten)]
        pack: numbers::PackOptions,
        #[command(flatten)]
        _json: Json,
    },
}

impl Verbs {
    pub fn run(&self) -> Result<Report> {
        match self {
            Self::Solve(solve) => solve.run(),
            Self::Check(check) => check.run(),
            Self::List { pack, .. } => Ok(report::parts(&pack.read()?, pack.rules()).into()),
        }
    }
}
