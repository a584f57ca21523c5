//! The `gridsmith` command: arguments, files, the clock, signals, the live view and pictures.

mod breeding;
mod checkpoint;
mod chore;
mod cluster;
mod draw;
mod ic2;
mod input;
mod launch;
mod live;
mod lock;
mod machine;
mod options;
mod output;
mod plot;
mod railroads;
mod ranks;
mod reactor;
mod refraction;
mod report;
mod session;
mod tetris;

use std::io::Write;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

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
    Reactor(reactor::Verb),
    /// IndustrialCraft 2: nuclear reactors, and the planner's codes
    #[command(subcommand)]
    Ic2(ic2::Verb),
    /// Railroads: the cheapest track on which every train arrives
    #[command(subcommand)]
    Railroads(railroads::Verb),
    /// Refraction: lay a mission's laser pieces out on a grid
    #[command(subcommand)]
    Refraction(refraction::Verb),
    /// Tencent's contest Tetris: the highest score from a known sequence of pieces
    #[command(subcommand)]
    Tetris(tetris::Verb),
    /// Draw a progress log, or any other CSV file, as a line plot
    #[command(after_help = "Example:\n  gridsmith plot progress.csv --picture progress.png")]
    Plot(plot::Plot),
}

fn main() -> ExitCode {
    let result = match Arguments::parse().puzzle {
        Puzzle::Reactor(verb) => verb.run(),
        Puzzle::Ic2(verb) => verb.run(),
        Puzzle::Railroads(verb) => verb.run(),
        Puzzle::Refraction(verb) => verb.run(),
        Puzzle::Tetris(verb) => verb.run(),
        Puzzle::Plot(plot) => plot.run(),
    };
    let status = result.unwrap_or_else(|error| {
        if !cluster::is_leader() {
            // The leader most likely has the same to say, and its exit ends this rank.
            std::thread::sleep(std::time::Duration::from_secs(3));
        }
        // With standard error closed there is nobody left to tell.
        let _ = writeln!(std::io::stderr(), "error: {}", draw::printable(&format!("{error:#}")));
        report::Status::Refused
    });
    ExitCode::from(cluster::leave(status))
}
