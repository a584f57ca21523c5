//! `railroads solve`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use gridsmith_puzzles::railroads::{
    Checkpoint, GeneticSearch, Options, Search, Weights, World, judge, read_solution, report,
    write_world,
};

use super::{Letters, Source, WeightOptions};
use crate::files::answer::Score;
use crate::options::{Breed, Method, Run, Show, count_up_to};
use crate::report::Report;
use crate::run::{Breeding, Session};
use crate::verb::{Needs, Verb};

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

impl Verb for Solve {
    fn needs(&self) -> Needs<'_> {
        Needs::default()
            .input(self.world.as_deref())
            .run(&self.run)
            .breed(&self.breed)
            .show(&self.show)
    }

    fn run(&self) -> Result<Report> {
        let world = &self.source.read(self.world.as_deref(), self.run.seed)?;
        let job = Job { solve: self, world, weights: self.weights.weights() };
        let bred = job.breed(&self.run, &self.breed)?;

        let view = self.letters.view(self.show.picture.is_some());
        let mut report = report::solve(world, job.weights, &bred.search.best(), view);
        let answer = report.answer.take();
        Ok(bred.finish(report.into(), answer))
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

    fn flags(it: Options) -> (Vec<(&'static str, u64)>, String) {
        let numbers = vec![
            ("islands", it.islands as u64),
            ("population", it.population as u64),
            ("seed", it.seed),
        ];
        (
            numbers,
            format!("--method {} {}", it.method, if it.seeks_proof { "" } else { "--no-bound" }),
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
        let report =
            judge(self.world, self.weights, &read_solution(self.world, text).ok()?).ok()?;
        Some([-(report.cost as f64), 0.0])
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
