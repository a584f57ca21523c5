//! The driver for whichever genome the method breeds.

use std::sync::Arc;

use gridsmith_evolve::{Driver, Replacement, Selection, Settings, State};
use serde::{Deserialize, Serialize};

use super::Options;
use super::classic::Tiles;
use super::network::Network;
use super::problem::Problem;
use super::task::{Cost, Railroads, Scored};
use crate::genetic::{Method, SearchError};
use crate::railroads::parameters::population::{CROSSOVER_RATE, MIGRATION_INTERVAL};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Population {
    Tuned(State<Network, Cost>),
    Classic(State<Tiles, Cost>),
}

pub enum Engine {
    Tuned(Driver<Railroads<Network>>),
    Classic(Driver<Railroads<Tiles>>),
}

/// Evaluates `$body` with `$driver` bound to the engine's driver, whose type depends on the genome.
macro_rules! with_driver {
    ($engine:expr, $driver:ident => $body:expr) => {
        match $engine {
            Engine::Tuned($driver) => $body,
            Engine::Classic($driver) => $body,
        }
    };
}

pub(super) use with_driver;

fn settings(options: Options) -> Settings {
    let classic = Settings::default()
        .with_seed(options.seed)
        .with_population(options.population)
        .with_islands(options.islands);
    match options.method {
        Method::Classic => classic,
        Method::Tuned => classic
            .with_replacement(Replacement::NearerParent)
            .with_selection(Selection::Rank { pressure: 1.0 })
            .with_crossover_rate(CROSSOVER_RATE)
            .with_migration(1, MIGRATION_INTERVAL),
    }
}

impl Engine {
    pub fn new(problem: Arc<Problem>, options: Options) -> Result<Self, SearchError> {
        let settings = settings(options);
        match options.method {
            Method::Tuned => Railroads::driver(problem, settings, None, None).map(Self::Tuned),
            Method::Classic => Railroads::driver(problem, settings, None, None).map(Self::Classic),
        }
    }

    pub fn resume(
        problem: Arc<Problem>,
        options: Options,
        population: Population,
        unsettled: Option<Scored>,
    ) -> Result<Self, SearchError> {
        let settings = settings(options);
        match (options.method, population) {
            (Method::Tuned, Population::Tuned(state)) => {
                Railroads::driver(problem, settings, Some(state), unsettled).map(Self::Tuned)
            }
            (Method::Classic, Population::Classic(state)) => {
                Railroads::driver(problem, settings, Some(state), unsettled).map(Self::Classic)
            }
            _ => Err(SearchError::Damaged),
        }
    }

    pub fn population(&self) -> Population {
        match self {
            Self::Tuned(driver) => Population::Tuned(driver.evolution().state().clone()),
            Self::Classic(driver) => Population::Classic(driver.evolution().state().clone()),
        }
    }

    pub fn generations(&self) -> u64 {
        with_driver!(self, driver => driver.generations())
    }

    /// The cost that the best member claims. All ranks agree on it.
    pub fn cost(&self) -> u64 {
        with_driver!(self, driver => driver.evolution().best().map_or(u64::MAX, |it| it.fitness.0))
    }

    /// A grid from a generation that was broken off, if it is cheaper than every member.
    pub fn unsettled(&self) -> Option<&Scored> {
        let best = with_driver!(self, driver => driver.unsettled().next());
        best.filter(|best| best.report.cost < self.cost())
    }

    /// Of grids that cost the same it is the best member's, which a checkpoint holds, and not the archive's.
    pub fn best(&self) -> Option<Scored> {
        self.unsettled().cloned().or_else(|| {
            with_driver!(self, driver => driver.evolution().best().map(|it| driver.task().score(it)))
        })
    }
}
