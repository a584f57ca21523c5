//! `gridsmith reactor`.

mod check;
mod list;
mod rebuild;
mod solve;
mod source;

use clap::Subcommand;
use gridsmith_puzzles::reactor::Outcome;

use crate::verb::Verb;
use crate::words::figure;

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

/// How a run ends, as words that follow "the layout".
fn in_words(outcome: &Outcome) -> String {
    match outcome {
        Outcome::Stable(settling) => {
            format!("is stable, and makes {} power a tick", figure(settling.power))
        }
        Outcome::Drifting(settling) => {
            let (x, y) = settling.most_drifting;
            let trend = if settling.heat_drift >= settling.water_drift {
                "heat is still piling up"
            } else {
                "water is still running out"
            };
            format!("does not settle: {trend} when the run ends, most of all at ({x}, {y})")
        }
        Outcome::Exploded(explosion) => {
            let cause = if explosion.part.role().is_cell() {
                "has nothing in reach to take its heat"
            } else {
                "overheats"
            };
            let (part, x, y) = (explosion.part.name(), explosion.x, explosion.y);
            format!("explodes in tick {}: the {part} at ({x}, {y}) {cause}", explosion.tick)
        }
    }
}
