//! `gridsmith refraction`.

mod check;
mod count;
mod solve;
mod task;

use anyhow::Result;
use clap::Subcommand;
use gridsmith_puzzles::refraction::ENCODING;

use crate::report::Report;

#[derive(Subcommand)]
pub enum Verbs {
    /// Lay a mission out on the grid, or prove that it cannot be done
    #[command(
        after_help = "Examples:\n  gridsmith refraction solve mission.lp --width 12 --picture level.png\n  \
gridsmith refraction solve mission.lp --pin 'src(1)=0,4' --spacing 2 --no-crossings --models 3"
    )]
    Solve(solve::Solve),
    /// Count the embeddings, exactly
    #[command(
        after_help = "Example:\n  gridsmith refraction count mission.lp --dimensions 1 -c include_edge=no"
    )]
    Count(count::Count),
    /// Test an embedding against the rules, and name any that it breaks
    #[command(
        after_help = "Example:\n  clingo embedding.lp mission.lp | gridsmith refraction check mission.lp -"
    )]
    Check(check::Check),
    /// Print the rules as a logic program, to add rules of your own to in clingo
    #[command(after_help = "Example:\n  gridsmith refraction encode > embedding.lp")]
    Encode,
}

impl Verbs {
    pub fn run(&self) -> Result<Report> {
        match self {
            Self::Solve(solve) => solve.run(),
            Self::Count(count) => count.run(),
            Self::Check(check) => check.run(),
            Self::Encode => Ok(Report::text(ENCODING)),
        }
    }
}
