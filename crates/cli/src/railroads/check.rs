//! `railroads check`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use gridsmith_puzzles::railroads::{read_solution, report};

use super::source::{Letters, Source, WeightOptions};
use crate::files::input::{self, Limit};
use crate::options::Show;
use crate::report::Report;

#[derive(Args)]
pub struct Check {
    /// The world's file, or - for standard input; with --size, the solution's
    #[arg(required_unless_present = "size")]
    world: Option<PathBuf>,
    /// What `solve` wrote or printed, or the rows alone [default: the world as it stands]
    #[arg(conflicts_with = "size")]
    solution: Option<PathBuf>,
    #[command(flatten)]
    source: Source,
    /// Fixes the random world, as it does for `solve`
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    weights: WeightOptions,
    #[command(flatten)]
    letters: Letters,
    #[command(flatten)]
    show: Show,
}

impl Check {
    pub fn run(&self) -> Result<Report> {
        let world = &self.source.read(self.world.as_deref(), self.seed)?;
        let weights = self.weights.weights();
        // A random world has no file, so the first is then the solution.
        let solution = if self.source.size.is_some() { &self.world } else { &self.solution };
        let read = |path| input::read(path, Limit::Bulk, |text| read_solution(world, text));
        let grid = solution.as_deref().map(read).transpose()?;
        let view = self.letters.view(self.show.picture.is_some());
        Ok(report::check(world, weights, grid.as_ref().unwrap_or(world.tiles()), view)?.into())
    }
}
