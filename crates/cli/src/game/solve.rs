//! `game solve`.

use anyhow::Result;
use clap::Args;
use gridsmith_puzzles::game::{Checkpoint, Options, Problem, Search};
use gridsmith_puzzles::report::Score;
use gridsmith_puzzles::text::decode;

use super::source::Source;
use crate::files::answer::{AnswerFile, referee};
use crate::options::{Breed, Run, Show, count_up_to};
use crate::ranks;
use crate::report::Report;
use crate::run::{Breeding, Session};

#[derive(Args)]
pub struct Solve {
    #[command(flatten)]
    source: Source,
    /// Give this many layouts that are unlike one another
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = count_up_to(100))]
    top: usize,
    #[command(flatten)]
    run: Run,
    #[command(flatten)]
    breed: Breed,
    #[command(flatten)]
    _show: Show,
}

impl Solve {
    pub fn run(&self) -> Result<Report> {
        let problem = &self.source.problem(&self.source.rules()?, None)?;
        let job = Job { solve: self, problem };
        let finished = job.breed(&self.run, &self.breed)?;
        let mut report = Report::from(problem.solved(finished.search.answers()));
        let path = self.source.planner.as_deref().filter(|_| ranks::is_leader());
        if let Some((path, best)) = path.zip(finished.search.best()) {
            let file = AnswerFile::open(path, referee(|file| problem.score(&decode(file).ok()?)));
            file.finish(problem.planner_file(best.layout()).as_bytes(), &mut report);
        }
        Ok(finished.finish(report))
    }
}

struct Job<'a> {
    solve: &'a Solve,
    problem: &'a Problem,
}

impl Breeding for Job<'_> {
    type Search = Search;

    fn fitted(&self, cores: usize, _: u64) -> Options {
        Options::default().with_population(cores.max(2))
    }

    fn with_flags(&self, options: Options) -> Options {
        let Solve { run, breed, top, .. } = self.solve;
        let population = breed.population.unwrap_or(options.population);
        options.with_seed(run.seed).with_population(population).with_top(*top)
    }

    fn flags(it: Options) -> String {
        format!("--population {} --seed {} --top {}", it.population, it.seed, it.top)
    }

    fn bytes(&self, options: Options) -> [u64; 2] {
        Search::bytes(self.problem, options)
    }

    fn start(&self, options: Options) -> Result<Search> {
        Ok(Search::new(self.problem, options)?)
    }

    fn resume(&self, saved: Checkpoint) -> Result<Search> {
        Ok(Search::resume(self.problem, saved)?)
    }

    fn score(&self, text: &str) -> Option<Score> {
        self.problem.score(text)
    }

    fn publish(&self, search: &Search, session: &Session) {
        if let Some(best) = search.best().filter(|_| session.is_watched()) {
            session.improved(best.layout().to_string(), || {
                self.problem.so_far(Some(best)).into_picture()
            });
        }
    }
}
