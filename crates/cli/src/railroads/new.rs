//! `railroads new`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use gridsmith_puzzles::railroads::{World, write_world};

use super::source::{Dimensions, Letters};
use crate::report::Report;

#[derive(Args)]
pub struct New {
    /// The grid: N for a square, or WIDTHxHEIGHT
    #[arg(long, value_name = "N")]
    size: Dimensions,
    /// How many trains; at most half the cells
    #[arg(long, value_name = "N")]
    trains: usize,
    /// Fixes the world
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Write it here, and not to standard output
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    out: Option<PathBuf>,
    #[command(flatten)]
    letters: Letters,
}

impl New {
    pub fn run(&self) -> Result<Report> {
        let world = World::seeded(self.size.0, self.size.1, self.trains, self.seed)?;
        let rows = write_world(&world, world.tiles(), self.letters.alphabet());
        let text = format!("# seed {}\n{rows}", self.seed);
        let mut report = Report::text(if self.out.is_none() { &text } else { "" });
        report.attach(&self.out, || text);
        Ok(report)
    }
}
