//! `gridsmith tetris`.

mod check;
mod solve;
mod tune;
mod watch;

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::{Args, Subcommand};
use gridsmith_puzzles::tetris::{Pieces, Submission, read_pieces};

use crate::files::input::{self, Limit};
use crate::verb::Verb;

#[derive(Subcommand)]
pub enum Verbs {
    /// Play the pieces for the highest score
    #[command(after_help = "Examples:\n  gridsmith tetris solve --time 5 --out record.txt\n  \
gridsmith tetris solve --method look-ahead --depth 6 --pieces mine.txt")]
    Solve(solve::Solve),
    /// Replay a record as the game does, and give its score
    #[command(after_help = "Example:\n  gridsmith tetris check record.txt")]
    Check(check::Check),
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
    pub fn chosen(&self) -> &dyn Verb {
        match self {
            Self::Solve(solve) => solve,
            Self::Check(check) => check,
            Self::Watch(watch) => watch,
            Self::Tune(tune) => tune,
        }
    }
}

#[derive(Args)]
struct Sequence {
    /// Another sequence of pieces, as letters; the last ends the game [default: the contest's]
    #[arg(long = "pieces", value_name = "FILE")]
    path: Option<PathBuf>,
}

impl Sequence {
    fn read(&self) -> Result<Pieces> {
        self.path.as_deref().map_or_else(
            || Ok(Pieces::contest()),
            |path| input::read(path, Limit::Pasted, read_pieces),
        )
    }
}

fn read_record(path: &Path) -> Result<Submission> {
    input::read_bytes(path, Limit::Bulk, |bytes| Ok(Submission::from_bytes(&bytes)?))
}
