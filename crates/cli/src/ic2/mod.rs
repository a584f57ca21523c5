//! `gridsmith ic2`.

mod check;
mod limits;
mod list;
mod numbers;
mod solve;
mod source;

use clap::Subcommand;

use crate::verb::Verb;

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
    List(list::List),
}

impl Verbs {
    pub fn chosen(&self) -> &dyn Verb {
        match self {
            Self::Solve(solve) => &**solve,
            Self::Check(check) => &**check,
            Self::List(list) => list,
        }
    }
}
