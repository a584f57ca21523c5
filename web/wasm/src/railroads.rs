//! Railroads.

use gridsmith_puzzles::genetic::{GeneticSearch, Method};
use gridsmith_puzzles::paths::Labelling;
use gridsmith_puzzles::railroads::report::{self, View};
use gridsmith_puzzles::railroads::{
    Grid, Options, Search, Train, Weights, World, read_solution, read_world,
};
use gridsmith_puzzles::scene::Scene;
use gridsmith_puzzles::text::tidy;
use serde::{Deserialize, Serialize};

use crate::breeding::{self, Breeding};
use crate::job::{Job, MEMORY, Plan};
use crate::json::{Result, to_json};
use crate::puzzle::{Example, Puzzle};
use crate::report::Report;

/// Routes are given, in the trains' order, until they have this many cells in all.
const ROUTE_CELLS: usize = 300_000;

pub struct Railroads;

#[derive(Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Source {
    Random { width: usize, height: usize, trains: usize, seed: u64 },
    File { text: String },
}

#[derive(Serialize, Deserialize)]
pub struct Input {
    #[serde(flatten)]
    source: Source,
    #[serde(default)]
    solution: String,
}

/// The tiles of `solution`, or if that is blank the world's own.
fn grid(world: &World, solution: &str) -> Result<Grid> {
    if solution.trim().is_empty() {
        return Ok(world.tiles().clone());
    }
    Ok(read_solution(world, &tidy(solution))?)
}

impl Input {
    fn world(&self) -> Result<World> {
        Ok(match self.source {
            Source::Random { width, height, trains, seed } => {
                World::seeded(width, height, trains, seed)?
            }
            Source::File { ref text } => read_world(&tidy(text))?,
        })
    }
}

#[derive(Serialize)]
struct Journey {
    origin: usize,
    destination: usize,
    route: Option<Vec<usize>>,
}

#[derive(Serialize)]
struct Network {
    report: Report,
    width: usize,
    height: usize,
    ports: Vec<u8>,
    swapped: Vec<usize>,
    trains: Vec<Journey>,
    cost: Option<u64>,
    bound: Option<u64>,
    world: String,
}

impl Network {
    fn new(world: &World, grid: &Grid, report: gridsmith_puzzles::report::Report) -> Self {
        let (size, ports) = (world.size(), grid.map(|track| track.ports()));
        let (mut labelling, mut drawn) = (Labelling::new(), 0);
        labelling.label_from(&ports, world.trains().iter().map(|train| train.origin));
        let journey = |&Train { origin, destination }: &Train| {
            let route = if drawn < ROUTE_CELLS {
                labelling.route(origin, destination)
            } else {
                labelling.connects(origin, destination).then(Vec::new)
            };
            drawn += route.as_ref().map_or(0, Vec::len);
            let route = route.map(|cells| cells.iter().map(|cell| cell.index()).collect());
            Journey { origin: origin.index(), destination: destination.index(), route }
        };
        let swapped = size.tiles().filter(|&cell| grid[cell] != world.tiles()[cell]);
        Self {
            width: size.width(),
            height: size.height(),
            ports: ports.values().iter().map(|ports| ports.bits()).collect(),
            swapped: swapped.map(|cell| cell.index()).collect(),
            trains: world.trains().iter().map(journey).collect(),
            cost: report.json["cost"].as_u64(),
            bound: report.json["lower_bound"].as_u64(),
            world: world.to_string(),
            report: report.into(),
        }
    }
}

impl Puzzle for Railroads {
    type Input = Input;

    const MEBIBYTES: usize = 64;

    fn examples() -> Result<Vec<Example<Input>>> {
        let example = |name, side: usize, trains: usize| {
            let source = Source::Random { width: side, height: side, trains, seed: 1 };
            let input = Input { source, solution: String::new() };
            Example::new(name, format!("{trains} trains on {side} x {side} tiles."), input)
        };
        Ok(vec![
            example("A county", 16, 6),
            example("A country", 50, 30),
            example("A continent", 150, 200),
        ])
    }

    fn check(input: Input) -> Result<impl Serialize> {
        let (world, view) = (input.world()?, View::default().with_routes(false));
        let grid = grid(&world, &input.solution)?;
        Ok(Network::new(&world, &grid, report::check(&world, Weights::default(), &grid, view)?))
    }

    fn solve(input: Input, plan: Plan) -> Result<Box<dyn Job>> {
        let world = input.world()?;
        let usual = Options::new(&world, Method::Tuned, plan.ranks, MEMORY).with_seed(plan.seed);
        let options = usual.with_population(breeding::population(plan, usual.population)?);
        breeding::start(Self, Search::owning(world, Weights::default(), options)?, plan)
    }

    fn scene(input: Input, answer: Option<&str>) -> Result<Scene> {
        let world = input.world()?;
        let grid = grid(&world, answer.unwrap_or(&input.solution))?;
        Ok(report::check(&world, Weights::default(), &grid, View::default())?.scene)
    }
}

impl Breeding for Railroads {
    type Search = Search<'static>;

    fn score(&self, search: &Self::Search) -> Option<f64> {
        (search.progress().work > 0).then(|| search.best().report.cost as f64)
    }

    fn bound(&self, search: &Self::Search) -> Option<u64> {
        Some(search.best().lower_bound)
    }

    fn answer(&self, search: &Self::Search, _: bool) -> Result<String> {
        let (world, best, view) =
            (search.world(), search.best(), View::default().with_routes(false));
        to_json(Network::new(
            world,
            &best.grid,
            report::solve(world, search.weights(), &best, view),
        ))
    }
}
