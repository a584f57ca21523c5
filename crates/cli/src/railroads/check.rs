//! `railroads check`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use gridsmith_puzzles::railroads::{self, judge, read_solution, read_world};

use super::{Letters, WeightOptions, describe, status};
use crate::options::Show;
use crate::report::{Report, Status};
use crate::{input, output};

#[derive(Args)]
pub struct Check {
    /// The world's file, or - for standard input
    world: PathBuf,
    /// The same world with other tiles, or its rows alone [default: the world as it stands]
    solution: Option<PathBuf>,
    #[command(flatten)]
    weights: WeightOptions,
    #[command(flatten)]
    letters: Letters,
    #[command(flatten)]
    show: Show,
}

impl Check {
    pub fn run(self) -> Result<Status> {
        output::prepare(
            &[Some(&self.world), self.solution.as_deref()],
            &[self.show.picture.as_deref()],
        )?;
        let (world, weights) = (&input::read(&self.world, read_world)?, self.weights.weights());
        let grid = self
            .solution
            .map(|path| input::read(&path, |text| read_solution(world, text)))
            .transpose()?;
        let grid = grid.as_ref().unwrap_or(world.tiles());
        let report = judge(world, weights, grid)?;
        let mut scene =
            railroads::scene(world, grid, self.letters.alphabet(), self.show.picture.is_some());
        let json;
        (scene.captions, json) = describe(world, weights, &report);
        Report { status: status(&report), scene, json }.deliver(&self.show)
    }
}
