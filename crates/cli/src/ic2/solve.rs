//! `ic2 solve`.

use anyhow::{Result, ensure};
use clap::Args;
use gridsmith_puzzles::ic2::{
    Answer, Brief, Checkpoint, Impossible, Options, Regime, Search, read_design, report,
};

use super::limits::Problem;
use crate::files::answer::Score;
use crate::options::{Breed, Run, Show, count_up_to};
use crate::report::{Report, warn};
use crate::run::{Breeding, Session};
use crate::verb::{Needs, Verb};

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
    show: Show,
}

impl Verb for Solve {
    fn needs(&self) -> Needs<'_> {
        self.problem.needs().run(&self.run).breed(&self.breed).show(&self.show)
    }

    fn run(&self) -> Result<Report> {
        let request = self.problem.request()?;
        let brief = &request.brief()?;
        let is_swapped = brief.regime == Regime::Swapped;
        ensure!(request.swap_stop == 0.0 || is_swapped, "--swap-stop is for --swapped");
        if let Err(reason) = brief.check() {
            ensure!(!matches!(reason, Impossible::Range(_)), reason);
            return Ok(report::solution(brief, &[]).into());
        }
        let job = Job { solve: self, brief };
        let bred = job.breed(&self.run, &self.breed)?;
        let mut report = report::solution(brief, bred.search.answers());
        let answer = report.answer.take();
        Ok(bred.finish(report.into(), answer))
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

    fn flags(it: Options) -> (Vec<(&'static str, u64)>, String) {
        (vec![("population", it.population as u64), ("seed", it.seed)], format!("--top {}", it.top))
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
        let answer = Answer::new(self.brief, read_design(text, &self.brief.pack).ok()?.design)?;
        let [score, tie_break, _] = answer.ranking();
        Some([score, tie_break])
    }

    fn publish(&self, search: &Search, session: &Session) {
        if let Some(best) = search.best() {
            session.improved(format!("{}\n", best.design()), || report::headline(self.brief, best));
        }
    }
}
