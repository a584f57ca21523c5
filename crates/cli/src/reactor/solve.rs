//! `reactor solve`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use gridsmith_puzzles::reactor::report::Problem;
use gridsmith_puzzles::reactor::{Checkpoint, Options, Search};
use gridsmith_puzzles::report::Score;
use gridsmith_puzzles::text::decode;

use super::source::Source;
use crate::files::answer::{AnswerFile, referee};
use crate::options::{Breed, Method, Run, Show, amount};
use crate::ranks;
use crate::report::{Report, warn};
use crate::run::{Breeding, Session};

#[derive(Args)]
pub struct Solve {
    /// A built-in name (see `reactor list`), a TOML or JSON file, or - for standard input
    #[arg(required_unless_present = "save", conflicts_with = "save")]
    scenario: Option<PathBuf>,
    #[command(flatten)]
    source: Source,
    /// Change at most this many tiles of the start
    #[arg(long, value_name = "N")]
    max_changes: Option<usize>,
    /// Spend at most this on the changes, net of refunds: 250000 or 4e8. A save that is written pays for them
    #[arg(long, value_name = "MONEY", value_parser = amount)]
    budget: Option<f64>,
    /// Write a copy of the save with the layout built, to paste into the game
    #[arg(long, value_name = "FILE", requires = "save", conflicts_with = "scenario")]
    write_save: Option<PathBuf>,
    /// The algorithm
    #[arg(long, value_enum, default_value_t = Method::Tuned, ignore_case = true)]
    method: Method,
    #[command(flatten)]
    run: Run,
    #[command(flatten)]
    breed: Breed,
    #[command(flatten)]
    _show: Show,
}

impl Solve {
    fn problem(&self) -> Result<Problem> {
        let problem = self.source.restrict(self.source.read(self.scenario.as_deref())?, None)?;
        let mut problem = problem.with_limits(self.max_changes, self.budget);
        if self.write_save.is_some() {
            problem = problem.within_means().context("--set, under --budget")?;
        }
        problem.take_warnings().iter().for_each(warn);
        Ok(problem)
    }

    pub fn run(&self) -> Result<Report> {
        let problem = &self.problem()?;
        let job = Job { solve: self, problem };
        let finished = job.breed(&self.run, &self.breed)?;

        let best = finished.search.best();
        let mut told = problem.solved(best, finished.reason);
        let path = self.write_save.as_deref().filter(|_| ranks::is_leader());
        let save = path.and_then(|path| Some((path, problem.new_save(best, &mut told)?)));
        let mut report = Report::from(told);
        let referee = referee(|file| problem.score(&decode(file).ok()?));
        match save {
            Some((path, Ok(save))) => {
                AnswerFile::open(path, referee).finish(save.text().as_bytes(), &mut report)
            }
            Some((_, Err(error))) => report.failures.push(error.into()),
            None => {}
        }
        Ok(finished.finish(report))
    }
}

struct Job<'a> {
    solve: &'a Solve,
    problem: &'a Problem,
}

impl<'a> Breeding for Job<'a> {
    type Search = Search<'a>;

    fn fitted(&self, cores: usize, _: u64) -> Options {
        Options::new(self.solve.method.into(), cores)
    }

    fn with_flags(&self, mut options: Options) -> Options {
        let Solve { method, run, breed, .. } = self.solve;
        options.method = (*method).into();
        options.with_seed(run.seed).with_population(breed.population.unwrap_or(options.population))
    }

    fn flags(it: Options) -> String {
        format!("--population {} --seed {} --method {}", it.population, it.seed, it.method)
    }

    fn start(&self, options: Options) -> Result<Search<'a>> {
        Ok(Search::new(self.problem.scenario(), options)?)
    }

    fn resume(&self, saved: Checkpoint) -> Result<Search<'a>> {
        Ok(Search::resume(self.problem.scenario(), saved)?)
    }

    fn score(&self, text: &str) -> Option<Score> {
        self.problem.score(text)
    }

    fn publish(&self, search: &Search, session: &Session) {
        let mut report = self.problem.so_far(search.best());
        if let Some(answer) = report.answer.take() {
            session.improved(answer, || report.into_picture());
        }
    }
}
