//! `gridsmith railroads`.

mod check;
mod new;
mod solve;
mod study;

use std::path::Path;
use std::str::FromStr;

use anyhow::{Context, Result};
use clap::{Args, Subcommand};
use gridsmith_puzzles::railroads::report::View;
use gridsmith_puzzles::railroads::{Alphabet, Weights, World, read_world};

use crate::files::input::{self, Limit};
use crate::verb::Verb;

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
    pub fn chosen(&self) -> &dyn Verb {
        match self {
            Self::Solve(solve) => &**solve,
            Self::Check(check) => check,
            Self::New(new) => new,
            Self::Study(study) => study,
        }
    }
}

/// `N` for a square, or `WIDTHxHEIGHT`.
#[derive(Clone, Copy)]
struct Dimensions(usize, usize);

impl FromStr for Dimensions {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let (width, height) = text.split_once(['x', 'X']).unwrap_or((text, text));
        let sides = width.trim().parse().ok().zip(height.trim().parse().ok());
        sides.map(|(width, height)| Self(width, height)).context("expected N or WIDTHxHEIGHT")
    }
}

#[derive(Args)]
struct Source {
    /// A random world of this size, in place of a file: N for a square, or WIDTHxHEIGHT
    #[arg(long, value_name = "N", requires = "trains")]
    size: Option<Dimensions>,
    /// The random world's trains
    #[arg(long, value_name = "N", requires = "size")]
    trains: Option<usize>,
    /// Fixes the random world [default: as --seed]
    #[arg(long, value_name = "N", requires = "size")]
    world_seed: Option<u64>,
}

impl Source {
    fn read(&self, file: Option<&Path>, seed: u64) -> Result<World> {
        match self.size.zip(self.trains) {
            Some((Dimensions(width, height), trains)) => {
                Ok(World::seeded(width, height, trains, self.world_seed.unwrap_or(seed))?)
            }
            None => input::read(
                file.context("give a world's file, or --size and --trains")?,
                Limit::Bulk,
                read_world,
            ),
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Cost")]
struct WeightOptions {
    /// What each port of each tile costs
    #[arg(long, value_name = "N", default_value_t = Weights::default().price)]
    price_weight: u32,
    /// What each swapped tile costs
    #[arg(long, value_name = "N", default_value_t = Weights::default().swap)]
    swap_weight: u32,
    /// What each stranded train costs [default: more than anything else can add up to]
    #[arg(long, value_name = "N")]
    stranded_weight: Option<u64>,
}

impl WeightOptions {
    fn weights(&self) -> Weights {
        let mut weights = Weights::default();
        (weights.price, weights.swap, weights.stranded) =
            (self.price_weight, self.swap_weight, self.stranded_weight);
        weights
    }
}

#[derive(Args)]
struct Letters {
    /// Write tiles as -|LF7J^>v<+ in place of box-drawing characters
    #[arg(long, help_heading = "Output")]
    ascii: bool,
}

impl Letters {
    fn alphabet(&self) -> Alphabet {
        if self.ascii { Alphabet::Ascii } else { Alphabet::Boxes }
    }

    fn view(&self, has_routes: bool) -> View {
        View::default().with_alphabet(self.alphabet()).with_routes(has_routes)
    }
}
