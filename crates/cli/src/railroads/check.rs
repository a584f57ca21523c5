//! `railroads check`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use gridsmith_puzzles::railroads::{self, judge, read_solution, read_world};

use super::{Letters, WeightOptions, describe};
use crate::files::input::{self, Limit};
use crate::options::Show;
use crate::report::Report;
use crate::verb::{Needs, Verb};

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

impl Verb for Check {
    fn needs(&self) -> Needs<'_> {
        Needs::default().input(&*self.world).input(self.solution.as_deref()).show(&self.show)
    }

    fn run(&self) -> Result<Report> {
        let (world, weights) =
            (&input::read(&self.world, Limit::Bulk, read_world)?, self.weights.weights());
        let grid = self
            .solution
            .as_deref()
            .map(|path| input::read(path, Limit::Bulk, |text| read_solution(world, text)))
            .transpose()?;
        let grid = grid.as_ref().unwrap_or(world.tiles());
        let report = judge(world, weights, grid)?;
        let mut scene =
            railroads::scene(world, grid, self.letters.alphabet(), self.show.picture.is_some());
        let json;
        (scene.captions, json) = describe(world, weights, &report);
        Ok(Report::new(report.stranded.is_empty(), scene, json))
    }
}
