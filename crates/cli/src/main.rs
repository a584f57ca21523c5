//! The `gridsmith` command: arguments, files, the clock, signals, the live view and pictures.

mod completions;
mod draw;
mod files;
mod ic2;
mod lock;
mod options;
mod plot;
mod railroads;
mod ranks;
mod reactor;
mod refraction;
mod report;
mod run;
mod tetris;
mod verb;
mod words;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::report::Status;
use crate::verb::Verb;

/// Decides what goes where on a grid.
#[derive(Parser)]
#[command(
    version,
    after_help = "Example:\n  gridsmith reactor solve village-gas\n\n\
Exit status: 0 yes (solved, stable), 1 no, 2 bad usage or unreadable input, 130 interrupted."
)]
struct Arguments {
    #[command(subcommand)]
    puzzle: Puzzle,
}

#[derive(Subcommand)]
enum Puzzle {
    /// Reactor Idle: the most powerful layout that does not explode
    #[command(subcommand)]
    Reactor(reactor::Verbs),
    /// IndustrialCraft 2: nuclear reactors, and the planner's codes
    #[command(subcommand)]
    Ic2(ic2::Verbs),
    /// Railroads: the cheapest track on which every train arrives
    #[command(subcommand)]
    Railroads(railroads::Verbs),
    /// Refraction: lay a mission's laser pieces out on a grid
    #[command(subcommand)]
    Refraction(refraction::Verbs),
    /// Tencent's contest Tetris: the highest score from a known sequence of pieces
    #[command(subcommand)]
    Tetris(tetris::Verbs),
    /// Draw a progress log, or any other CSV file, as a line plot
    #[command(after_help = "Example:\n  gridsmith plot progress.csv --picture progress.png")]
    Plot(plot::Plot),
    /// Print a script that completes this command's verbs and options in a shell
    #[command(after_help = "Example:\n  source <(gridsmith completions bash)")]
    Completions(completions::Completions),
}

impl Puzzle {
    fn verb(&self) -> &dyn Verb {
        match self {
            Self::Reactor(verbs) => verbs.chosen(),
            Self::Ic2(verbs) => verbs.chosen(),
            Self::Railroads(verbs) => verbs.chosen(),
            Self::Refraction(verbs) => verbs.chosen(),
            Self::Tetris(verbs) => verbs.chosen(),
            Self::Plot(plot) => plot,
            Self::Completions(completions) => completions,
        }
    }
}

/// Ends the process after `--help` or bad usage.
fn parse_arguments() -> Arguments {
    Arguments::try_parse().unwrap_or_else(|error| {
        let is_risky = |it: std::ffi::OsString| {
            it.to_string_lossy().contains(gridsmith_puzzles::text::is_unprintable)
        };
        if error.use_stderr() && std::env::args_os().any(is_risky) {
            // The parser would quote the argument as it is.
            let message = error.to_string();
            report::tell(
                "error",
                message.trim_start_matches("error: ").split("\n\n").next().unwrap_or(""),
            );
            std::process::exit(Status::Refused as i32);
        }
        error.exit()
    })
}

fn main() -> ExitCode {
    let arguments = parse_arguments();
    // A Windows console shows escape sequences as text until it is asked to obey them, which this does.
    #[cfg(windows)]
    crossterm::ansi_support::supports_ansi();
    let _guard = ranks::AbortOnPanic;
    let result = run::survive_full_disks().and_then(|()| verb::perform(arguments.puzzle.verb()));
    ExitCode::from(ranks::leave(result))
}
