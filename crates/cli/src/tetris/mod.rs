//! `gridsmith tetris`.

mod check;
mod solve;
mod tune;
mod watch;

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::{Args, Subcommand};
use gridsmith_puzzles::scene::Scene;
use gridsmith_puzzles::tetris::{
    self, End, InvalidRecord, Pieces, Report, Submission, read_pieces,
};

use crate::files::input::{self, Limit};
use crate::report::warn;
use crate::verb::Verb;
use crate::words::{counted, grouped};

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
    let read = input::read_bytes(path, Limit::Bulk, |bytes| Ok(Submission::from_bytes(&bytes)?))?;
    read.warnings.iter().for_each(|it| warn(format!("{}: {it}", input::name(path))));
    Ok(read)
}

fn refusal(path: &Path, fault: &InvalidRecord) -> String {
    format!("The game refuses this record. {}: {fault}.", input::name(path))
}

/// The board, with the score and the clears in words.
fn scene(report: &Report, bound: u64) -> Scene {
    let mut scene = tetris::scene(report);
    let share = 100.0 * report.score as f64 / bound as f64;
    let share = if bound == 0 { String::new() } else { format!("{share:.1}% of ") };
    let [singles, doubles, triples, fours] = report.clears;
    scene.captions = vec![
        format!("Score {}: {share}the bound, {}.", grouped(report.score), grouped(bound)),
        format!(
            "{}; clears of 1 to 4 rows: {singles}, {doubles}, {triples}, {fours}.",
            counted(report.locked, "piece")
        ),
    ];
    scene
}

fn in_words(end: End) -> &'static str {
    match end {
        End::RecordEnd => "The record ends before the game does.",
        End::TopOut => "The game ends with a piece locked in the top row.",
        End::SpawnBlocked => "The game ends with no room for a new piece.",
        End::PieceLimit => "The game is played to its last piece.",
    }
}
