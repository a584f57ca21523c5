//! `reactor solve`.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};
use gridsmith_puzzles::reactor::{
    self, Answer, Layout, Options, Part, PartSet, Scenario, Search, Terrain, bound, judge,
    layout_rows,
};
use gridsmith_puzzles::scene::Scene;
use gridsmith_run::Budget;
use serde_json::json;

use super::in_words;
use super::source::{Player, SaveOptions, Source};
use crate::lock::Lock;
use crate::options::{Breed, Run, Show};
use crate::report::{Report, Status, counted, figure};
use crate::session::Session;
use crate::{breeding, cluster, output};

/// Powers within this share of each other differ only by rounding.
const SAME: f64 = 1e-6;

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
    #[arg(long, value_enum, default_value_t = Method::Tuned)]
    method: Method,
    #[command(flatten)]
    run: Run,
    #[command(flatten)]
    breed: Breed,
    #[command(flatten)]
    show: Show,
}

#[derive(Clone, Copy, ValueEnum)]
enum Method {
    /// A population that anneals layouts together with their heat and water
    Tuned,
    /// The plain genetic algorithm of Ebert's thesis, as a baseline
    Classic,
}

impl Solve {
    pub fn run(self) -> Result<Status> {
        let (run, breed) = (&self.run, &self.breed);
        if let Some(status) = cluster::join(breed)? {
            return Ok(status);
        }
        output::prepare(
            &[&self.scenario, &self.save.save].map(Option::as_deref),
            &[&run.out, &run.log, &breed.checkpoint, &self.show.picture, &self.write_save]
                .map(Option::as_deref),
        )?;
        let Source { title, scenario, player } =
            Source::read(self.scenario.as_deref(), &self.save)?;
        // The player's layout is judged by their own parts, before any are forbidden or locked.
        let theirs = player.as_ref().map(|player| judge(&scenario, &player.layout));
        let scenario = self.restrict(scenario, player.as_ref())?;
        let mut search = self.prepare_search(&scenario)?;

        let session = Session::breed(run, breed, 0)?;
        let view = View { title, scenario: &scenario, bound: bound(&scenario) };
        breeding::run(&mut search, &session, breed, |search| {
            if let Some(answer) = search.best().filter(|answer| answer.power() > 0.0) {
                let rows = layout_rows(&scenario, answer.layout());
                session.improved(&(rows.join("\n") + "\n"), || view.scene(Some(answer)));
            }
        });

        let (answer, generations, seconds) =
            (search.best(), search.progress().work, session.seconds());
        let mut scene = view.scene(answer);
        if search.is_over(&Budget::default()) && view.bound > 0.0 {
            scene.captions.push(
                "There was nothing to search: no free tile, or no cell that these levels can cool."
                    .into(),
            );
        }
        let (population, seed) = (search.options().population, search.options().seed);
        let bred = counted(generations, "generation");
        scene.captions.push(format!("{seconds:.1} s, {bred} of {population}, seed {seed}."));
        let mut json = json!({
            "grid": answer.map(|answer| layout_rows(&scenario, answer.layout())),
            "power": answer.map(Answer::power),
            "bound": view.bound,
            "generations": generations,
            "population": population,
            "seed": seed,
            "seconds": seconds,
        });
        if let (Some(player), Some(theirs), Some(answer)) = (&player, theirs, answer) {
            let before = theirs.as_ref().ok().and_then(|report| report.outcome.score());
            json["previous_power"] = json!(before);
            json["gain"] = json!(
                before.filter(|&before| before > 0.0).map(|before| answer.power() / before - 1.0)
            );
            scene.captions.push(comparison(&theirs, answer.power()));
            scene.captions.extend(rebuild_advice(player, answer));
            if let Some(path) = &self.write_save {
                let is_worse = before.is_some_and(|before| before > answer.power() * (1.0 + SAME));
                let save = if answer.power() == 0.0
                    || is_worse && scenario.check(&player.layout).is_ok()
                {
                    scene
                        .captions
                        .push("The new save is a copy of yours, with nothing changed.".into());
                    Ok(player.save.clone())
                } else {
                    player.save.with_layout(player.map, &scenario, answer.layout())
                };
                session.note(
                    save.map_err(Into::into)
                        .and_then(|save| output::replace(path, save.text().as_bytes())),
                );
            }
        }
        let status = if answer.is_some_and(|answer| answer.power() > 0.0) {
            Status::Yes
        } else {
            Status::No
        };
        session.finish(Report { status, scene, json }, &self.show)
    }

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

    fn prepare_search<'a>(&self, scenario: &'a Scenario) -> Result<Search<'a>> {
        let method = match self.method {
            Method::Tuned => reactor::Method::Tuned,
            Method::Classic => reactor::Method::Classic,
        };
        let with_flags = |mut options: Options| {
            (options.method, options.seed) = (method, self.run.seed);
            options.population = self.breed.population.unwrap_or(options.population);
            options
        };
        let flags = |it: Options| {
            let method = format!("{:?}", it.method).to_lowercase();
            format!("--method {method}, --seed {} and --population {}", it.seed, it.population)
        };
        let both = |saved: &Search| [saved.options(), with_flags(saved.options())].map(flags);
        match breeding::resume(&self.breed, |saved| Search::resume(scenario, saved), both)? {
            Some(search) => Ok(search),
            None => {
                Ok(Search::new(scenario, with_flags(Options::new(method, cluster::machine()?.0)))?)
            }
        }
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

/// What it takes to show an answer.
struct View<'a> {
    title: String,
    scenario: &'a Scenario,
    bound: f64,
}

impl View<'_> {
    fn scene(&self, answer: Option<&Answer>) -> Scene {
        let Self { title, scenario, bound } = self;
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

fn comparison(theirs: &Result<reactor::Report, reactor::Illegal>, power: f64) -> String {
    let outcome = match theirs {
        Ok(report) => &report.outcome,
        Err(illegal) => return format!("Your layout cannot be compared: {illegal}."),
    };
    let gain =
        match outcome.score().filter(|&before| before > 0.0).map(|before| power / before - 1.0) {
            Some(gain) if gain > SAME => format!(": this one gains {:.1}%", 100.0 * gain),
            Some(gain) if gain < -SAME => {
                ": yours is better, so keep it or search for longer".into()
            }
            Some(_) => ": this one is no better".into(),
            None => String::new(),
        };
    format!("Your layout {}{gain}.", in_words(outcome))
}

fn rebuild_advice(player: &Player, answer: &Answer) -> Option<String> {
    let parts: PartSet = answer.layout().values().iter().flatten().copied().collect();
    let manual = parts
        .iter()
        .filter(|&part| part.role().is_cell() && !player.save.rebuilds(player.map, part));
    let names: Vec<&str> = manual.map(|cell| cell.name()).collect();
    (!names.is_empty())
        .then(|| format!("This assumes auto-rebuild, which is not on for: {}.", names.join(", ")))
}
