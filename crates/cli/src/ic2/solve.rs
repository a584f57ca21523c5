//! `ic2 solve`.

use anyhow::{Result, ensure};
use clap::Args;
use gridsmith_puzzles::ic2::{Checkpoint, Goal, Impossible, Options, Search, bound, read_code};
use serde_json::json;

use super::limits::{self, Aim, Limits};
use super::source;
use super::view::{View, code};
use crate::files::answer::Score;
use crate::options::{Breed, Run, Show, count_up_to};
use crate::report::{Report, warn};
use crate::run::{Breeding, Session};
use crate::verb::{Needs, Verb};

#[derive(Args)]
pub struct Solve {
    /// Improve your own design: a code, a file that has one, or - for standard input
    #[arg(long, value_name = "CODE-OR-FILE", allow_hyphen_values = true)]
    from: Option<String>,
    /// Give this many designs that are unlike one another
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = count_up_to(100))]
    top: usize,
    #[command(flatten)]
    aim: Aim,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    run: Run,
    #[command(flatten)]
    breed: Breed,
    #[command(flatten)]
    show: Show,
}

impl Verb for Solve {
    fn needs(&self) -> Needs<'_> {
        Needs::default()
            .input(self.from.as_deref().and_then(source::file))
            .input(self.limits.pack.numbers.as_deref())
            .run(&self.run)
            .breed(&self.breed)
            .show(&self.show)
    }

    fn run(&self) -> Result<Report> {
        let reading = self.from.as_deref().map(source::read).transpose()?;
        reading.iter().flat_map(|reading| &reading.warnings).for_each(warn);
        let brief = &limits::brief(&self.aim, &self.limits, reading.map(|it| it.design))?;
        let view = View { brief, bound: bound(brief), swap_stop: self.aim.regime.swap_stop };
        if let Err(reason) = brief.check() {
            ensure!(!matches!(reason, Impossible::Range(_)), reason);
            let mut json = view.json(&[]);
            json["reason"] = json!(reason.to_string());
            return Ok(Report::words(
                false,
                [format!("Nothing can meet these limits: {reason}.")],
                json,
            ));
        }
        let job = Job { solve: self, view: &view };
        let bred = job.breed(&self.run, &self.breed)?;

        let answers = bred.search.answers();
        let scene = view.scene(answers, self.show.picture.is_some());
        let report = Report::new(!answers.is_empty(), scene, view.json(answers));
        let text = answers.first().map(|best| code(best) + "\n");
        Ok(bred.finish(report, text))
    }
}

struct Job<'a> {
    solve: &'a Solve,
    view: &'a View<'a>,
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
        Ok(Search::new(self.view.brief, options)?)
    }

    fn resume(&self, saved: Checkpoint) -> Result<Search<'a>> {
        Ok(Search::resume(self.view.brief, saved)?)
    }

    fn score(&self, text: &str) -> Option<Score> {
        // A search begins by having the referee prove the brief's own design.
        let mut brief = self.view.brief.clone();
        brief.start = Some(read_code(text).ok()?.design);
        let search = Search::new(&brief, Options::default()).ok()?;
        let answer = search.best()?;
        let cost = brief.cost(&answer.design().layout);
        Some(match brief.goal {
            Goal::Cheapest => [-answer.score(), answer.rate()],
            Goal::Efficiency => [answer.score(), answer.rate()],
            _ => [answer.score(), -cost],
        })
    }

    fn publish(&self, search: &Search, session: &Session) {
        if let Some(best) = search.best() {
            session.improved(code(best) + "\n", || self.view.headline(best));
        }
    }
}
