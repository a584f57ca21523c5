//! `ic2 solve`.

use anyhow::{Result, ensure};
use clap::Args;
use gridsmith_puzzles::ic2::{Brief, Checkpoint, Impossible, Options, Regime, Search, report};
use gridsmith_puzzles::report::Score;

use super::limits::Problem;
use crate::options::{Breed, Run, Show, count_up_to};
use crate::report::{Report, warn};
use crate::run::{Breeding, Session};

#[derive(Args)]
pub struct Solve {
    /// Give this many designs that are unlike one another
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = count_up_to(100))]
    top: usize,
    #[command(flatten)]
    problem: Problem,
    #[command(flatten)]
    run: Run,
    #[command(flatten)]
    breed: Breed,
    #[command(flatten)]
    _show: Show,
}

impl Solve {
    pub fn run(&self) -> Result<Report> {
        let request = self.problem.request()?;
        let brief = &request.brief()?;
        let is_swapped = brief.regime == Regime::Swapped;
        ensure!(request.swap_stop == 0.0 || is_swapped, "--swap-stop is for --swapped");
        if let Err(reason) = brief.check() {
            ensure!(!matches!(reason, Impossible::Range(_)), reason);
            return Ok(report::solution(brief, &[]).into());
        }
        let job = Job { solve: self, brief };
        let finished = job.breed(&self.run, &self.breed)?;
        let report = report::solution(brief, finished.search.answers());
        Ok(finished.finish(report))
    }
}

struct Job<'a> {
    solve: &'a Solve,
    brief: &'a Brief,
}

impl<'a> Breeding for Job<'a> {
    type Search = Search<'a>;

    fn fitted(&self, cores: usize, _: u64) -> Options {
        Options::new(cores)
    }

    fn with_flags(&self, options: Options) -> Options {
        let Solve { run, breed, top, .. } = self.solve;
        let population = breed.population.unwrap_or(options.population);
        options.with_seed(run.seed).with_population(population).with_top(*top)
    }

    fn flags(it: Options) -> String {
        format!("--population {} --seed {} --top {}", it.population, it.seed, it.top)
    }

    fn start(&self, options: Options) -> Result<Search<'a>> {
        Ok(Search::new(self.brief, options)?)
    }

    fn resume(&self, saved: Checkpoint) -> Result<Search<'a>> {
        let search = Search::resume(self.brief, saved)?;
        for code in search.dropped() {
            warn(format!(
                "an answer in the checkpoint is dropped, as the mod's own numbers refute it: {code}"
            ));
        }
        Ok(search)
    }

    fn score(&self, text: &str) -> Option<Score> {
        report::score(self.brief, text)
    }

    fn publish(&self, search: &Search, session: &Session) {
        if let Some(best) = search.best() {
            session.improved(format!("{}\n", best.design()), || report::headline(self.brief, best));
        }
    }
}
