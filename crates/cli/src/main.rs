//! The `gridsmith` command: arguments, files, the clock, signals, ranks and the terminal.

mod files;
mod game;
mod ic2;
mod machine;
mod options;
mod plot;
mod railroads;
mod ranks;
mod reactor;
mod refraction;
mod report;
mod run;
mod signals;
mod terminal;
mod tetris;
mod verb;

use std::process::ExitCode;

use anyhow::Result;
use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::report::Report;
use crate::terminal::{Status, tell};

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
    /// Reactor Idle: the most power or profit that does not explode, and what to buy next
    #[command(subcommand)]
    Reactor(reactor::Verbs),
    /// IndustrialCraft 2: nuclear reactors, and the planner's codes
    #[command(subcommand)]
    Ic2(ic2::Verbs),
    /// Any game in a rules file: NuclearCraft, NGU Industries, or your own
    #[command(subcommand)]
    Game(game::Verbs),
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
    Completions {
        /// The shell
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
}

impl Puzzle {
    fn run(&self) -> Result<Report> {
        match self {
            Self::Reactor(verbs) => verbs.run(),
            Self::Ic2(verbs) => verbs.run(),
            Self::Game(verbs) => verbs.run(),
            Self::Railroads(verbs) => verbs.run(),
            Self::Refraction(verbs) => verbs.run(),
            Self::Tetris(verbs) => verbs.run(),
            Self::Plot(plot) => plot.run(),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(
                    *shell,
                    &mut Arguments::command(),
                    "gridsmith",
                    &mut script,
                );
                Ok(Report::text(String::from_utf8(script)?))
            }
        }
    }
}

/// Ends the process after `--help` or bad usage.
fn parse_arguments() -> ArgMatches {
    Arguments::command().try_get_matches().unwrap_or_else(|error| {
        let is_risky = |it: std::ffi::OsString| {
            it.to_string_lossy().contains(gridsmith_puzzles::text::is_unprintable)
        };
        if error.use_stderr() && std::env::args_os().any(is_risky) {
            // The parser would quote the argument as it is.
            let message = error.to_string();
            let first = message.split("\n\n").next().unwrap_or("");
            tell("error", first.trim_start_matches("error: "));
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
    let run = || Arguments::from_arg_matches(&arguments)?.puzzle.run();
    let _guard = ranks::AbortOnPanic;
    let result = signals::survive_full_disks().and_then(|()| verb::perform(&arguments, run));
    ExitCode::from(ranks::leave(result))
}
