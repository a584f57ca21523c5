//! A Steiner forest heuristic: a memetic algorithm, whose children are repaired by shortest paths and improved by
//! large-neighbourhood search.
//!
//! The terminals are the trains' ends, in pairs. A cell's cost depends on the ports that the forest uses in it.

mod classic;
mod components;
mod engine;
mod forest;
mod network;
mod problem;
mod proof;
mod scratch;
mod search;
mod task;

use std::fmt;

use gridsmith_run::Control;
use serde::{Deserialize, Serialize, Serializer};

pub use self::search::{Checkpoint, Search};
use super::bound;
use super::format::grid_rows;
use super::parameters::population::{CLASSIC, LARGE_FOREST, TUNED};
use super::referee::Report;
use super::rules::{Alphabet, Grid, Weights, World};
use crate::builders::builders;
use crate::genetic::{GeneticSearch, Method, SearchError};

/// All that decides the course of a search, besides its world, its weights and its budget.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Options {
    /// The tuned method breeds forests of track, which it repairs by cheapest paths. The classic one breeds
    /// random tiles.
    pub method: Method,
    /// Fixes every random choice.
    pub seed: u64,
    /// How many grids each island breeds side by side.
    pub population: usize,
    /// How many populations breed apart, whose best migrate now and then.
    pub islands: usize,
    /// Whether to work out lower bounds, and stop when the answer meets one.
    pub seeks_proof: bool,
}

/// About how many cells a network of `world` uses.
fn forest_size(world: &World) -> u64 {
    let (cells, trains) = (world.size().area() as u64, world.trains().len() as u64);
    (2 * (cells * trains).isqrt()).min(cells)
}

/// Besides the search, for each cell: the world's tables, and the answer's picture.
const BYTES_PER_CELL: u64 = 100;

/// A member and its child, and a copy for a checkpoint.
fn bytes_per_member(world: &World, method: Method) -> u64 {
    100 + 3 * match method {
        Method::Classic => world.size().area() as u64,
        Method::Tuned => 8 * forest_size(world),
    }
}

/// A member as JSON, in a buffer that grows by doubling and is then copied.
fn bytes_per_saved_member(world: &World, method: Method) -> u64 {
    3 * match method {
        Method::Classic => 3 * world.size().area() as u64,
        Method::Tuned => 9 * forest_size(world),
    }
}

/// The tuned method on two islands, which suits a world of up to a few hundred cells a side.
impl Default for Options {
    fn default() -> Self {
        Self {
            method: Method::Tuned,
            seed: 1,
            population: TUNED as usize,
            islands: 2,
            seeks_proof: true,
        }
    }
}

impl Options {
    /// Options that keep this many cores busy, and whose population takes at most half of `memory` bytes,
    /// even while it is saved.
    pub fn new(world: &World, method: Method, cores: usize, memory: u64) -> Self {
        let usual = match method {
            Method::Classic => CLASSIC,
            Method::Tuned if forest_size(world) < LARGE_FOREST => TUNED,
            Method::Tuned => 2,
        };
        let spare = memory.saturating_sub(Self::bytes_besides(world, true));
        let affordable =
            spare / 2 / (bytes_per_member(world, method) + bytes_per_saved_member(world, method));
        let islands = (cores as u64).min(affordable / 4).max(2);
        let population =
            usual.min(affordable / islands).max(if method == Method::Classic { 4 } else { 2 });
        Self {
            method,
            population: population as usize,
            islands: islands as usize,
            ..Self::default()
        }
    }

    builders!(with_seed(seed: u64), with_population(population: usize), with_islands(islands: usize), with_proof(seeks_proof: bool));

    /// About how many bytes the population takes for `world`.
    pub fn bytes(&self, world: &World) -> u64 {
        bytes_per_member(world, self.method)
            .saturating_mul(self.population.saturating_mul(self.islands) as u64)
    }

    /// About how many bytes a whole run on one thread takes at its peak, with its bounds and its picture, and if it
    /// `is_saved` with a checkpoint's text.
    pub fn peak_bytes(&self, world: &World, is_saved: bool) -> u64 {
        let members = self.population.saturating_mul(self.islands) as u64;
        let saved = u64::from(is_saved) * bytes_per_saved_member(world, self.method);
        let besides = Self::bytes_besides(world, self.seeks_proof);
        self.bytes(world).saturating_add(saved.saturating_mul(members)).saturating_add(besides)
    }

    fn bytes_besides(world: &World, seeks_proof: bool) -> u64 {
        let bounds = if seeks_proof { bound::bytes(world) } else { 0 };
        bounds + Self::bytes_per_thread(world) + BYTES_PER_CELL * world.size().area() as u64
    }

    /// The most bytes that each thread's work space takes for `world`.
    pub fn bytes_per_thread(world: &World) -> u64 {
        80 * world.size().area() as u64
    }
}

/// A grid that the referee has scored.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Answer {
    /// The tiles. Serde gives their rows.
    #[serde(serialize_with = "as_rows")]
    pub grid: Grid,
    /// What they cost.
    pub report: Report,
    /// No grid costs less than this.
    pub lower_bound: u64,
}

/// Its rows.
impl fmt::Display for Answer {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&grid_rows(&self.grid, Alphabet::Boxes).join("\n"))
    }
}

fn as_rows<S: Serializer>(grid: &Grid, serializer: S) -> Result<S::Ok, S::Error> {
    grid_rows(grid, Alphabet::Boxes).serialize(serializer)
}

impl Answer {
    /// Whether it is proved to be the cheapest.
    pub fn is_optimal(&self) -> bool {
        self.report.cost == self.lower_bound
    }
}

/// Searches on the current rayon pool until `control` says to stop, or the answer is proved optimal.
pub fn solve(
    world: &World,
    weights: Weights,
    options: Options,
    control: &dyn Control,
) -> Result<Answer, SearchError> {
    let mut search = Search::new(world, weights, options)?;
    search.run(control);
    Ok(search.best())
}
