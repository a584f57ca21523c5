//! The genetic algorithm for either genome, behind one interface.

use std::sync::Arc;

use gridsmith_evolve::{Evolution, Exchange, Genome, Replacement, Selection, Settings, State};
use gridsmith_run::{Control, Progress, StopReason};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::classic::Tiles;
use super::network::Network;
use super::problem::Problem;
use super::{Cost, Options, Solution};
use crate::genetic::{self, Method, SearchError};
use crate::railroads::parameters::population::{CROSSOVER_RATE, MIGRATION_INTERVAL};
use crate::railroads::rules::Grid;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Population {
    Tuned(State<Network, Cost>),
    Classic(State<Tiles, Cost>),
}

/// A run of either genome.
pub trait Engine: Send {
    fn advance(&mut self, problem: &Problem, control: &dyn Control) -> bool;
    fn generations(&self) -> u64;
    fn progress(&self) -> Progress;
    fn stop_reason(&self, control: &dyn Control) -> Option<StopReason>;
    fn cost(&self) -> u64;
    fn grid(&self, problem: &Problem) -> Option<Grid>;
    fn save(&self) -> Population;
    fn distribute(&mut self, exchange: Arc<dyn Exchange>);
}

struct Run<G: Genome<Problem, Fitness = Cost>> {
    evolution: Evolution<Problem, G>,
    wrap: fn(State<G, Cost>) -> Population,
    /// The best child of a first generation that was broken off.
    stopgap: Option<(u64, G)>,
}

impl<G> Run<G>
where
    G: Genome<Problem, Fitness = Cost> + Solution + Serialize + DeserializeOwned + 'static,
{
    fn start(
        problem: &Problem,
        settings: Settings,
        state: Option<State<G, Cost>>,
        wrap: fn(State<G, Cost>) -> Population,
    ) -> Result<Box<dyn Engine>, SearchError> {
        let evolution = genetic::evolution(settings, state, |genome| genome.fits(problem))?;
        Ok(Box::new(Self { evolution, wrap, stopgap: None }))
    }

    fn best(&self) -> Option<(u64, &G)> {
        let member = self.evolution.best().map(|best| (best.fitness.0, &best.genome));
        member.or(self.stopgap.as_ref().map(|(cost, genome)| (*cost, genome)))
    }
}

impl<G> Engine for Run<G>
where
    G: Genome<Problem, Fitness = Cost> + Solution + Serialize + DeserializeOwned + 'static,
{
    fn advance(&mut self, problem: &Problem, control: &dyn Control) -> bool {
        let (is_first, stopgap) = (self.evolution.best().is_none(), &mut self.stopgap);
        self.evolution.advance(problem, control, |child| {
            if is_first && child.fitness.0 < stopgap.as_ref().map_or(u64::MAX, |best| best.0) {
                *stopgap = Some((child.fitness.0, child.genome.clone()));
            }
        })
    }

    fn generations(&self) -> u64 {
        self.evolution.state().generations()
    }

    fn progress(&self) -> Progress {
        self.evolution.progress()
    }

    fn stop_reason(&self, control: &dyn Control) -> Option<StopReason> {
        self.evolution.stop_reason(control)
    }

    fn cost(&self) -> u64 {
        self.best().map_or(u64::MAX, |best| best.0)
    }

    fn grid(&self, problem: &Problem) -> Option<Grid> {
        self.best().map(|best| best.1.grid(problem))
    }

    fn save(&self) -> Population {
        (self.wrap)(self.evolution.state().clone())
    }

    fn distribute(&mut self, exchange: Arc<dyn Exchange>) {
        self.evolution.distribute(exchange);
    }
}

pub fn start(
    problem: &Problem,
    options: Options,
    saved: Option<Population>,
) -> Result<Box<dyn Engine>, SearchError> {
    let mut settings = Settings::default()
        .with_seed(options.seed)
        .with_population(options.population)
        .with_islands(options.islands);
    if options.method == Method::Tuned {
        settings = settings
            .with_replacement(Replacement::NearerParent)
            .with_selection(Selection::Rank { pressure: 1.0 })
            .with_crossover_rate(CROSSOVER_RATE)
            .with_migration(1, MIGRATION_INTERVAL);
    }
    match (options.method, saved) {
        (Method::Tuned, None) => Run::start(problem, settings, None, Population::Tuned),
        (Method::Tuned, Some(Population::Tuned(it))) => {
            Run::start(problem, settings, Some(it), Population::Tuned)
        }
        (Method::Classic, None) => Run::start(problem, settings, None, Population::Classic),
        (Method::Classic, Some(Population::Classic(it))) => {
            Run::start(problem, settings, Some(it), Population::Classic)
        }
        _ => Err(SearchError::Damaged),
    }
}
