//! `railroads solve`.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use clap::{Args, ValueEnum};
use gridsmith_puzzles::railroads::{
    self, Answer, Options, Search, Weights, World, floor, grid_rows, read_world, write_world,
};
use gridsmith_puzzles::scene::Scene;
use serde_json::{Value, json};

use super::{Dimensions, Letters, WeightOptions, describe, status};
use crate::options::{Breed, Run, Show, count_up_to};
use crate::report::{Report, Status, counted, grouped};
use crate::session::Session;
use crate::{breeding, cluster, input, output};

#[derive(Args)]
pub struct Solve {
    /// The world's file, or - for standard input
    #[arg(required_unless_present = "size", conflicts_with_all = ["size", "trains", "world_seed"])]
    world: Option<PathBuf>,
    /// Solve a random world of this size: N for a square, or WIDTHxHEIGHT
    #[arg(long, value_name = "N", requires = "trains")]
    size: Option<Dimensions>,
    /// The random world's trains
    #[arg(long, value_name = "N", requires = "size")]
    trains: Option<usize>,
    /// Fixes the random world [default: as --seed]
    #[arg(long, value_name = "N")]
    world_seed: Option<u64>,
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

#[derive(Clone, Copy, ValueEnum)]
pub enum Method {
    /// Breeds forests of track, which it mends by cheapest paths
    Tuned,
    /// The textbook algorithm over random tiles, as a baseline
    Classic,
}

impl Solve {
    pub fn run(self) -> Result<Status> {
        let (run, breed) = (&self.run, &self.breed);
        if let Some(status) = cluster::join(breed)? {
            return Ok(status);
        }
        let outputs =
            [&run.out, &run.log, &breed.checkpoint, &self.show.picture].map(Option::as_deref);
        output::prepare(&[self.world.as_deref()], &outputs)?;
        let (world, weights, alphabet) =
            (&self.read_world()?, self.weights.weights(), self.letters.alphabet());
        let mut search = self.prepare_search(world, weights)?;

        let session = Session::breed(run, breed, Options::bytes_per_thread(world))?;
        let view = |answer: &Answer, has_routes: bool| -> (Scene, Value) {
            let mut scene = railroads::scene(world, &answer.grid, alphabet, has_routes);
            let json;
            (scene.captions, json) = describe(world, weights, &answer.report);
            scene.captions.push(gap(answer, floor(world, weights)));
            (scene, json)
        };
        breeding::run(&mut search, &session, breed, |search| {
            if session.is_watched() && search.progress().work > 0 {
                let answer = search.best();
                session.improved(&write_world(world, &answer.grid, alphabet), || {
                    view(&answer, false).0
                });
            }
        });

        let (answer, generations, seconds) =
            (search.best(), search.progress().work, session.seconds());
        if generations == 0 {
            session.improved(&write_world(world, &answer.grid, alphabet), Scene::default);
        }
        let (mut scene, mut json) = view(&answer, self.show.picture.is_some());
        let Options { population, islands, seed, .. } = search.options();
        let bred = counted(generations, "generation");
        scene.captions.push(format!(
            "{seconds:.1} s, {bred} on {}; --islands {islands} --population {population} --seed {seed}.",
            session.workers()
        ));
        (json["grid"], json["lower_bound"]) =
            (json!(grid_rows(&answer.grid, alphabet)), json!(answer.lower_bound));
        (json["optimal"], json["seconds"]) = (json!(answer.is_optimal()), json!(seconds));
        (json["generations"], json["seed"]) = (json!(generations), json!(seed));
        (json["population"], json["islands"]) = (json!(population), json!(islands));
        session.finish(Report { status: status(&answer.report), scene, json }, &self.show)
    }

    fn read_world(&self) -> Result<World> {
        match (&self.world, self.size.zip(self.trains)) {
            (Some(path), _) => input::read(path, read_world),
            (_, Some((size, trains))) => {
                Ok(World::seeded(size.0, size.1, trains, self.world_seed.unwrap_or(self.run.seed))?)
            }
            _ => bail!("give a world's file, or --size and --trains"),
        }
    }

    fn prepare_search<'a>(&self, world: &'a World, weights: Weights) -> Result<Search<'a>> {
        let method = match self.method {
            Method::Tuned => railroads::Method::Tuned,
            Method::Classic => railroads::Method::Classic,
        };
        let with_flags = |mut options: Options| {
            (options.method, options.seed, options.seeks_proof) =
                (method, self.run.seed, !self.no_bound);
            options.population = self.breed.population.unwrap_or(options.population);
            options.islands = self.islands.unwrap_or(options.islands);
            options
        };
        let flags = |it: Options| {
            let (method, bound) = (
                format!("{:?}", it.method).to_lowercase(),
                if it.seeks_proof { "" } else { " --no-bound" },
            );
            format!(
                "--method {method} --seed {} --islands {} --population {}{bound}",
                it.seed, it.islands, it.population
            )
        };
        let both = |saved: &Search| [saved.options(), with_flags(saved.options())].map(flags);
        if let Some(search) =
            breeding::resume(&self.breed, |saved| Search::resume(world, weights, saved), both)?
        {
            return Ok(search);
        }
        let (cores, memory) = cluster::machine()?;
        let options = with_flags(Options::new(world, method, cores, memory));
        let needed = options.bytes(world);
        ensure!(
            needed <= memory,
            "this population needs {} MB, and there are {}",
            needed >> 20,
            memory >> 20
        );
        Ok(Search::new(world, weights, options)?)
    }
}

fn gap(answer: &Answer, floor: u64) -> String {
    let (cost, bound) = (answer.report.cost, answer.lower_bound);
    match bound - floor {
        _ if answer.is_optimal() => "It is optimal: the lower bound is the same.".into(),
        0 => format!("No bound above the floor, {}, has been worked out.", grouped(floor)),
        excess => format!(
            "No grid costs less than {}, or {} over the floor; the gap is {}.",
            grouped(bound),
            grouped(excess),
            grouped(cost.saturating_sub(bound))
        ),
    }
}
