//! `reactor solve`.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use gridsmith_puzzles::reactor::{
    self, Answer, Checkpoint, Layout, Options, Part, PartSet, Scenario, Search, Terrain, bound,
    judge, layout_rows, read_layout,
};
use gridsmith_puzzles::scene::Scene;
use gridsmith_run::StopReason;
use serde_json::json;

use super::rebuild::{Rebuild, score};
use super::source::{Player, SaveOptions, Source};
use crate::files::answer::Score;
use crate::lock::Lock;
use crate::options::{Breed, Method, Run, Show};
use crate::report::Report;
use crate::run::{Breeding, Session};
use crate::verb::{Needs, Verb};
use crate::words::figure;

#[derive(Args)]
pub struct Solve {
    /// A built-in name (see `reactor list`), a TOML or JSON file, or - for standard input
    #[arg(required_unless_present = "save", conflicts_with = "save")]
    scenario: Option<PathBuf>,
    #[command(flatten)]
    save: SaveOptions,
    /// Write a copy of the save with the layout built, to paste into the game
    #[arg(long, value_name = "FILE", requires = "save", conflicts_with = "scenario")]
    write_save: Option<PathBuf>,
    /// Keep a tile as it is: X,Y, or the rectangle X,Y:X,Y, from 0 at the top left; add =PART to put
    /// a part there. May be repeated
    #[arg(long, value_name = "AREA")]
    lock: Vec<Lock<Part>>,
    /// Build over the save's offices, banks, research centres, batteries and boiler houses, which are
    /// otherwise kept
    #[arg(long, requires = "save", conflicts_with = "scenario")]
    clear_buildings: bool,
    /// Parts not to build: symbols or names, with commas. May be repeated
    #[arg(long, visible_alias = "forbid", value_name = "PARTS")]
    without: Vec<PartSet>,
    /// The algorithm
    #[arg(long, value_enum, default_value_t = Method::Tuned, ignore_case = true)]
    method: Method,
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
            .input(self.scenario.as_deref())
            .input(self.save.save.as_deref())
            .output(&self.write_save)
            .run(&self.run)
            .breed(&self.breed)
            .show(&self.show)
    }

    fn run(&self) -> Result<Report> {
        let Source { title, scenario, player } =
            Source::read(self.scenario.as_deref(), &self.save)?;
        // The player's layout is judged by their own parts, before any are forbidden or locked.
        let theirs = player.as_ref().map(|player| judge(&scenario, &player.layout));
        let scenario = self.restrict(scenario, player.as_ref())?;
        let job = Job { solve: self, title, scenario: &scenario, bound: bound(&scenario) };
        let bred = job.breed(&self.run, &self.breed)?;

        let answer = bred.search.best();
        let json = json!({
            "grid": answer.map(|answer| layout_rows(&scenario, answer.layout())),
            "power": answer.map(Answer::power),
            "bound": job.bound,
        });
        let text = job.text(answer);
        let mut report = Report::new(text.is_some(), job.scene(answer), json);
        if bred.reason == StopReason::Finished && job.bound > 0.0 {
            let why = "no free tile, or no cell that these levels can cool";
            report.scene.captions.push(format!("There was nothing to search: {why}."));
        }
        if let (Some(player), Some(theirs), Some(answer)) = (&player, theirs, answer) {
            Rebuild { player, theirs, scenario: &scenario, answer }
                .add_to(&mut report, &self.write_save);
        }
        Ok(bred.finish(report, text))
    }
}

impl Solve {
    fn restrict(&self, scenario: Scenario, player: Option<&Player>) -> Result<Scenario> {
        let mut scenario = self.without.iter().copied().fold(scenario, Scenario::without);
        let built = player.map_or(scenario.kept(), |player| &player.layout).clone();
        if !self.clear_buildings {
            let buildings =
                built.iter().filter(|(_, part)| part.is_some_and(|part| part.is_building()));
            let locks = buildings.map(|(tile, &part)| (built.size().position(tile), part));
            scenario = scenario.with_locks(locks).context("cannot keep the buildings")?;
        }
        self.lock
            .iter()
            .try_fold(scenario, |scenario, lock| apply(lock, scenario, &built))
            .context("--lock")
    }
}

/// Locks the grass in the area to the part named, or else to what `built` has there.
fn apply(lock: &Lock<Part>, scenario: Scenario, built: &Layout) -> Result<Scenario> {
    let area = lock.area(scenario.size().width(), scenario.size().height())?;
    let (x, y) = area.last().copied().unwrap_or_default();
    let grass =
        area.into_iter().filter(|&(x, y)| scenario.terrain().get(x, y) == Some(&Terrain::Grass));
    let locks: Vec<_> =
        grass.map(|(x, y)| ((x, y), lock.part.or(built.get(x, y).copied().flatten()))).collect();
    ensure!(!locks.is_empty(), "there is no grass at ({x}, {y})");
    Ok(scenario.with_locks(locks)?)
}

struct Job<'a> {
    solve: &'a Solve,
    title: String,
    scenario: &'a Scenario,
    bound: f64,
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

    fn flags(it: Options) -> (Vec<(&'static str, u64)>, String) {
        (
            vec![("population", it.population as u64), ("seed", it.seed)],
            format!("--method {}", it.method),
        )
    }

    fn start(&self, options: Options) -> Result<Search<'a>> {
        Ok(Search::new(self.scenario, options)?)
    }

    fn resume(&self, saved: Checkpoint) -> Result<Search<'a>> {
        Ok(Search::resume(self.scenario, saved)?)
    }

    fn score(&self, text: &str) -> Option<Score> {
        score(self.scenario, &read_layout(self.scenario, text).ok()?)
    }

    fn publish(&self, search: &Search, session: &Session) {
        if let Some(text) = self.text(search.best()) {
            session.improved(text, || self.scene(search.best()));
        }
    }
}

impl Job<'_> {
    /// The answer as `check` reads it, if it makes any power.
    fn text(&self, answer: Option<&Answer>) -> Option<String> {
        let answer = answer.filter(|answer| answer.power() > 0.0)?;
        Some(layout_rows(self.scenario, answer.layout()).join("\n") + "\n")
    }

    fn scene(&self, answer: Option<&Answer>) -> Scene {
        let Self { title, scenario, bound, .. } = self;
        let mut scene =
            reactor::scene(scenario, answer.map_or(scenario.kept(), Answer::layout), None);
        scene.captions.push(match answer.map(Answer::power) {
            Some(power) if power > 0.0 => format!(
                "{title}: {} power a tick, stable; {:.1}% of the bound, {}.",
                figure(power),
                100.0 * power / bound,
                figure(*bound)
            ),
            _ if *bound == 0.0 => {
                format!("{title}: these parts cannot make any power on this map.")
            }
            _ => format!("{title}: no stable layout that makes power was found."),
        });
        scene
    }
}
