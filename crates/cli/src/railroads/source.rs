//! The options that say which world is meant, what it costs and how it is written.

use std::path::Path;
use std::str::FromStr;

use anyhow::{Context, Result};
use clap::Args;
use gridsmith_puzzles::railroads::report::View;
use gridsmith_puzzles::railroads::{Alphabet, Weights, World, read_world};

use crate::files::input::{self, Limit};

/// `N` for a square, or `WIDTHxHEIGHT`.
#[derive(Clone, Copy)]
pub struct Dimensions(pub usize, pub usize);

impl FromStr for Dimensions {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let (width, height) = text.split_once(['x', 'X']).unwrap_or((text, text));
        let sides = width.trim().parse().ok().zip(height.trim().parse().ok());
        sides.map(|(width, height)| Self(width, height)).context("expected N or WIDTHxHEIGHT")
    }
}

#[derive(Args)]
pub struct Source {
    /// A random world of this size, in place of a file: N for a square, or WIDTHxHEIGHT
    #[arg(long, value_name = "N", requires = "trains")]
    pub size: Option<Dimensions>,
    /// The random world's trains
    #[arg(long, value_name = "N", requires = "size")]
    trains: Option<usize>,
    /// Fixes the random world [default: as --seed]
    #[arg(long, value_name = "N", requires = "size")]
    world_seed: Option<u64>,
}

impl Source {
    pub fn read(&self, file: Option<&Path>, seed: u64) -> Result<World> {
        if let Some((Dimensions(width, height), trains)) = self.size.zip(self.trains) {
            return Ok(World::seeded(width, height, trains, self.world_seed.unwrap_or(seed))?);
        }
        let file = file.context("give a world's file, or --size and --trains")?;
        input::read(file, Limit::Bulk, read_world)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Cost")]
pub struct WeightOptions {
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
    pub fn weights(&self) -> Weights {
        let mut weights = Weights::default();
        (weights.price, weights.swap, weights.stranded) =
            (self.price_weight, self.swap_weight, self.stranded_weight);
        weights
    }
}

#[derive(Args)]
pub struct Letters {
    /// Write tiles as -|LF7J^>v<+ in place of box-drawing characters
    #[arg(long, help_heading = "Output")]
    ascii: bool,
}

impl Letters {
    pub fn alphabet(&self) -> Alphabet {
        if self.ascii { Alphabet::Ascii } else { Alphabet::Boxes }
    }

    pub fn view(&self, has_routes: bool) -> View {
        View::default().with_alphabet(self.alphabet()).with_routes(has_routes)
    }
}
