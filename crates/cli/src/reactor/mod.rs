//! `gridsmith reactor`.

mod check;
mod list;
mod solve;
mod source;

use clap::Subcommand;

use crate::verb::Verb;

#[derive(Subcommand)]
pub enum Verbs {
    /// Find the most powerful layout that does not explode
    #[command(
        after_help = "Examples:\n  gridsmith reactor solve village-gas --time 30s --picture layout.png\n  \
gridsmith reactor solve --save save.txt --map Village --write-save better.txt"
    )]
    Solve(Box<solve::Solve>),
    /// Run a layout tick by tick, and say where and when it fails
    #[command(
        after_help = "Examples:\n  gridsmith reactor check village-gas layout.txt --picture loads.png\n  \
gridsmith reactor check --save save.txt --map Village"
    )]
    Check(check::Check),
    /// Show the maps, parts, upgrades and built-in scenarios
    #[command(after_help = "Example:\n  gridsmith reactor list parts")]
    List(list::List),
}

impl Verbs {
    pub fn chosen(&self) -> &dyn Verb {
        match self {
            Self::Solve(solve) => &**solve,
            Self::Check(check) => check,
            Self::List(list) => list,
        }
    }
}
