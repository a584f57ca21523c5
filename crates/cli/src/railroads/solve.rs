//! `railroads solve`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use gridsmith_puzzles::railroads::{
    Checkpoint, GeneticSearch, Options, Search, Weights, World, report, write_world,
};
use gridsmith_puzzles::report::Score;

use super::source::{Letters, Source, WeightOptions};
use crate::options::{Breed, Method, Run, Show, count_up_to};
use crate::report::Report;
use crate::run::{Breeding, Session};

#[derive(Args)]
pub struct Solve {
    /// The world's file, or - for standard input
    #[arg(required_unless_present = "size", conflicts_with_all = ["size", "trains", "world_seed"])]
    world: Option<PathBuf>,
    #[command(flatten)]
    source: Source,
    /// The algorithm
    #[arg(long, value_enum, default_value_t = Method::Tuned, ignore_case = true)]
    method: Method,
    /// Work out no lower bound, and search to the end of the budget
    #[arg(long)]
    no_bound: bool,
    #[command(flatten)]
    weights: WeightOptions,
    #[command(flatten)]
    run: Run,
    #[command(flatten)]
    breed: Breed,
    /// How many populations breed apart [default: fits the machine's cores and memory]
    #[arg(long, value_name = "N", value_parser = count_up_to(4096), help_heading = "Search")]
    islands: Option<usize>,
    #[command(flatten)]
    letters: Letters,
    #[command(flatten)]
    show: Show,
}

impl Solve {
    pub fn run(&self) -> Result<Report> {
        let world = &self.source.read(self.world.as_deref(), self.run.seed)?;
        let job = Job { solve: self, world, weights: self.weights.weights() };
        let finished = job.breed(&self.run, &self.breed)?;

        let view = self.letters.view(self.show.picture.is_some());
        let report = report::solve(world, job.weights, &finished.search.best(), view);
        Ok(finished.finish(report))
    }
}

struct Job<'a> {
    solve: &'a Solve,
    world: &'a World,
    weights: Weights,
}

impl<'a> Breeding for Job<'a> {
    type Search = Search<'a>;

    fn fitted(&self, cores: usize, memory: u64) -> Options {
        Options::new(self.world, self.solve.method.into(), cores, memory)
    }

    fn with_flags(&self, mut options: Options) -> Options {
        let Solve { method, run, breed, islands, no_bound, .. } = self.solve;
        options.method = (*method).into();
        options
            .with_seed(run.seed)
            .with_proof(!no_bound)
            .with_population(breed.population.unwrap_or(options.population))
            .with_islands(islands.unwrap_or(options.islands))
    }

    fn flags(Options { islands, population, seed, method, seeks_proof, .. }: Options) -> String {
        let bound = if seeks_proof { "" } else { " --no-bound" };
        format!(
            "--islands {islands} --population {population} --seed {seed} --method {method}{bound}"
        )
    }

    fn bytes(&self, options: Options) -> [u64; 2] {
        let is_saved = self.solve.breed.checkpoint.is_some();
        [options.peak_bytes(self.world, is_saved), Options::bytes_per_thread(self.world)]
    }

    fn start(&self, options: Options) -> Result<Search<'a>> {
        Ok(Search::new(self.world, self.weights, options)?)
    }

    fn resume(&self, saved: Checkpoint) -> Result<Search<'a>> {
        Ok(Search::resume(self.world, self.weights, saved)?)
    }

    fn score(&self, text: &str) -> Option<Score> {
        report::score(self.world, self.weights, text)
    }

    fn publish(&self, search: &Search, session: &Session) {
        if session.is_watched() && search.progress().work > 0 {
            let (answer, view) = (search.best(), self.solve.letters.view(false));
            session.improved(write_world(self.world, &answer.grid, view.alphabet), || {
                report::solve(self.world, self.weights, &answer, view).into_picture()
            });
        }
    }
}
