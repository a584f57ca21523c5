//! `ic2 solve`.

use anyhow::{Result, ensure};
use clap::Args;
use gridsmith_puzzles::ic2::{
    self, Answer, Brief, Goal, Impossible, Options, Search, bound, endless, write_code,
};
use gridsmith_puzzles::scene::Scene;
use serde_json::{Value, json};

use super::limits::{self, Aim, Limits};
use super::source;
use super::words::{Trial, shopping_list};
use crate::options::{Breed, Run, Show, count_up_to};
use crate::report::{Report, Status, counted, figure};
use crate::session::Session;
use crate::{breeding, cluster, output};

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

impl Solve {
    pub fn run(self) -> Result<Status> {
        let (run, breed) = (&self.run, &self.breed);
        if let Some(status) = cluster::join(breed)? {
            return Ok(status);
        }
        output::prepare(
            &[self.from.as_deref().and_then(source::file), self.limits.pack.numbers.as_deref()],
            &[&run.out, &run.log, &breed.checkpoint, &self.show.picture].map(Option::as_deref),
        )?;
        let reading = self.from.as_deref().map(source::read).transpose()?;
        let brief = &limits::brief(&self.aim, &self.limits, reading.clone().map(|it| it.design))?;
        let view = View { brief, bound: bound(brief), swap_stop: self.aim.regime.swap_stop };
        if let Err(reason) = brief.check() {
            ensure!(!matches!(reason, Impossible::Range(_)), reason);
            let (mut scene, mut json) = (Scene::default(), view.json(&[]));
            scene.captions.push(format!("Nothing can meet these limits: {reason}."));
            json["reason"] = json!(reason.to_string());
            return Report { status: Status::No, scene, json }.deliver(&self.show);
        }
        let mut search = self.prepare_search(brief)?;

        let session = Session::breed(run, breed, 0)?;
        breeding::run(&mut search, &session, breed, |search| {
            if let Some(best) = search.answers().first() {
                session.improved(&(code(best) + "\n"), || view.headline(best));
            }
        });

        let (answers, generations, seconds) =
            (search.answers(), search.progress().work, session.seconds());
        let Options { population, seed, .. } = search.options();
        let mut scene = view.scene(answers, self.show.picture.is_some());
        let warnings = reading.iter().flat_map(|reading| &reading.warnings);
        scene
            .captions
            .extend(warnings.map(|warning| format!("Warning about your code: {warning}.")));
        let bred = counted(generations, "generation");
        scene.captions.push(format!("{seconds:.1} s, {bred} of {population}, seed {seed}."));
        let mut json = view.json(answers);
        (json["generations"], json["seconds"]) = (json!(generations), json!(seconds));
        (json["population"], json["seed"]) = (json!(population), json!(seed));
        let status = if answers.is_empty() { Status::No } else { Status::Yes };
        session.finish(Report { status, scene, json }, &self.show)
    }

    fn prepare_search<'a>(&self, brief: &'a Brief) -> Result<Search<'a>> {
        let with_flags = |mut options: Options| {
            (options.seed, options.top) = (self.run.seed, self.top);
            options.population = self.breed.population.unwrap_or(options.population);
            options
        };
        let flags = |it: Options| {
            format!("--seed {}, --population {} and --top {}", it.seed, it.population, it.top)
        };
        let both = |saved: &Search| [saved.options(), with_flags(saved.options())].map(flags);
        match breeding::resume(&self.breed, |saved| Search::resume(brief, saved), both)? {
            Some(search) => Ok(search),
            None => Ok(Search::new(brief, with_flags(Options::new(cluster::machine()?.0)))?),
        }
    }
}

fn code(answer: &Answer) -> String {
    write_code(answer.design()).unwrap_or_else(|error| error.to_string())
}

/// What it takes to show an answer.
struct View<'a> {
    brief: &'a Brief,
    bound: f64,
    swap_stop: f64,
}

impl View<'_> {
    fn trial<'a>(&'a self, answer: &'a Answer) -> Trial<'a> {
        let Brief { pack, regime, .. } = self.brief;
        let rules = self.brief.rule_sets()[0];
        Trial { design: answer.design(), pack, rules, regime: *regime, run: answer.run() }
    }

    fn summary(&self, answer: &Answer) -> String {
        let (rate, score) = (
            format!("{} {}", figure(answer.rate()), answer.design().unit()),
            figure(answer.score()),
        );
        match self.brief.goal {
            Goal::Efficiency => format!("Efficiency {score} at {rate}"),
            Goal::Cheapest => format!("Cost {score} for {rate}"),
            Goal::FuelBurnt => format!("{score} cells burnt, at {rate}"),
            Goal::Breeding => format!("{score} breeder rods an hour, at {rate}"),
            _ => format!(
                "{rate} ({:.1}% of the bound, {})",
                100.0 * answer.rate() / self.bound,
                figure(self.bound)
            ),
        }
    }

    fn headline(&self, best: &Answer) -> Scene {
        let mut scene = ic2::scene(best.design(), self.brief.columns, best.run());
        let rules = match self.brief.rules {
            None => "the planner's rules and the game's",
            Some(ic2::Rules::Planner) => "the planner's rules",
            Some(ic2::Rules::Game) => "the game's rules",
        };
        scene.captions.push(format!("{}, stable by {rules}.", self.summary(best)));
        scene
    }

    fn scene(&self, answers: &[Answer], with_plot: bool) -> Scene {
        let Some((best, others)) = answers.split_first() else {
            let mut scene = Scene::default();
            let advice = "There may be none; try a longer --time, or looser limits.";
            scene
                .captions
                .push(format!("No stable design within these limits was found. {advice}"));
            return scene;
        };
        let mut scene = self.headline(best);
        scene.captions.extend(self.trial(best).details(self.swap_stop));
        scene.captions.extend(shopping_list(best.design(), &self.brief.pack));
        if let Some(design) = &self.brief.start {
            let run =
                &endless(design, &self.brief.pack, self.brief.rule_sets()[0], self.brief.regime);
            let same = if design.layout == best.design().layout {
                " Nothing better was found."
            } else {
                ""
            };
            let verdict = Trial { design, run, ..self.trial(best) }.verdict();
            scene.captions.push(format!("Your own design is {verdict}.{same}"));
        }
        scene.captions.push(code(best));
        for (place, other) in (2..).zip(others) {
            scene.captions.extend([format!("{place}. {}:", self.summary(other)), code(other)]);
        }
        scene.plots.extend(with_plot.then(|| self.trial(best).plot()));
        scene
    }

    fn json(&self, answers: &[Answer]) -> Value {
        let one = |answer: &Answer| {
            let mut json = self.trial(answer).description();
            (json["code"], json["rate"]) = (json!(code(answer)), json!(answer.rate()));
            (json["score"], json["endless"]) = (json!(answer.score()), self.trial(answer).json());
            json["cost"] = json!(self.brief.cost(&answer.design().layout));
            json
        };
        let mut json =
            answers.first().map_or(json!({ "code": null, "grid": null, "rate": null }), one);
        json["bound"] = json!(self.bound);
        json["alternatives"] = answers.iter().skip(1).map(one).collect();
        json
    }
}
