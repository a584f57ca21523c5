//! `gridsmith tetris`.

mod solve;
mod source;
mod tune;
mod watch;

use anyhow::Result;
use clap::Subcommand;

use crate::options::Show;
use crate::report::Report;

#[derive(Subcommand)]
pub enum Verbs {
    /// Play the pieces for the highest score
    #[command(after_help = "Examples:\n  gridsmith tetris solve --time 5 --out record.txt\n  \
gridsmith tetris solve --method look-ahead --depth 6 --pieces mine.txt")]
    Solve(solve::Solve),
    /// Replay a record as the game does, and give its score
    #[command(after_help = "Example:\n  gridsmith tetris check record.txt")]
    Check {
        #[command(flatten)]
        game: source::Game,
        #[command(flatten)]
        _show: Show,
    },
    /// Play a record in the terminal
    #[command(
        after_help = "Keys: space pauses, + and - change the speed, n plays one piece, q quits.\n\n\
Example:\n  gridsmith tetris watch record.txt --speed 20"
    )]
    Watch(watch::Watch),
    /// Learn a value function from nothing, for `solve --weights`
    #[command(after_help = "Example:\n  gridsmith tetris tune --time 10m --out weights.bin")]
    Tune(tune::Tune),
}

impl Verbs {
    pub fn run(&self) -> Result<Report> {
        match self {
            Self::Solve(solve) => solve.run(),
            Self::Check { game, .. } => game.check().map(|(.., report)| report.into()),
            Self::Watch(watch) => watch.run(),
            Self::Tune(tune) => tune.run(),
        }
    }
}
