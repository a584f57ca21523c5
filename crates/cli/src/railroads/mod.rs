//! `gridsmith railroads`.

mod check;
mod new;
mod solve;
mod source;
mod study;

use anyhow::Result;
use clap::Subcommand;

use crate::report::Report;

#[derive(Subcommand)]
pub enum Verbs {
    /// Swap tiles so that every train arrives, at the least cost
    #[command(
        after_help = "Examples:\n  gridsmith railroads solve world.txt --out solution.txt\n  \
gridsmith railroads solve --size 30 --trains 12 --time 5 --picture network.png"
    )]
    Solve(Box<solve::Solve>),
    /// Score a solution, and say which trains are stranded
    #[command(after_help = "Example:\n  gridsmith railroads check world.txt solution.txt")]
    Check(check::Check),
    /// Write a random world
    #[command(
        after_help = "Example:\n  gridsmith railroads new --size 40x20 --trains 8 --seed 3 --out world.txt"
    )]
    New(new::New),
    /// Time each mode as the size and the trains vary, and plot the results
    #[command(after_help = "Example:\n  gridsmith railroads study --generations 50 --out study")]
    Study(study::Study),
}

impl Verbs {
    pub fn run(&self) -> Result<Report> {
        match self {
            Self::Solve(solve) => solve.run(),
            Self::Check(check) => check.run(),
            Self::New(new) => new.run(),
            Self::Study(study) => study.run(),
        }
    }
}
