//! A search that can be stepped, saved and resumed, with the bounds worked out along the way.

use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use gridsmith_run::{Control, Progress, StopReason};
use serde::{Deserialize, Serialize};

use super::engine::{Engine, Population, with_driver};
use super::problem::Problem;
use super::proof::{Proof, Prover};
use super::task::Scored;
use super::{Answer, Options};
use crate::genetic::{Exchange, GeneticSearch, SearchError, fingerprint, private};
use crate::railroads::format::write_world;
use crate::railroads::rules::{Alphabet, Grid, Track, Weights, World};

/// A search between two generations, to store with serde and give to [`Search::resume`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Checkpoint {
    fingerprint: String,
    options: Options,
    proof: Proof,
    population: Population,
    /// The tiles of a grid from a generation that was broken off, if it is cheaper than every member.
    #[serde(default)]
    unsettled: Option<Vec<Track>>,
    /// The tiles of the relaxation's cheapest grid.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    rounded: Option<Vec<Track>>,
}

/// A search under way. [`GeneticSearch`] steps and saves it.
pub struct Search<'a> {
    problem: Arc<Problem>,
    options: Options,
    engine: Engine,
    prover: Prover,
    lifetime: PhantomData<&'a World>,
}

/// Checkpoints store this, so the text that it hashes must never change.
fn describe(world: &World, weights: Weights) -> String {
    let text = write_world(world, world.tiles(), Alphabet::Ascii);
    fingerprint(&format!("{text}{} {} {}", weights.price, weights.swap, weights.stranded_in(world)))
}

impl<'a> Search<'a> {
    /// A search from nothing.
    pub fn new(world: &'a World, weights: Weights, options: Options) -> Result<Self, SearchError> {
        Self::owning(world.clone(), weights, options)
    }

    /// The same for a world that it keeps, so that it can be a `Search<'static>`.
    pub fn owning(
        world: impl Into<Arc<World>>,
        weights: Weights,
        options: Options,
    ) -> Result<Self, SearchError> {
        let problem = Arc::new(Problem::new(world.into(), weights, options.seed));
        let engine = Engine::new(problem.clone(), options)?;
        let prover = Prover::new(problem.clone(), options, Proof::default(), None);
        Ok(Self { problem, options, engine, prover, lifetime: PhantomData })
    }

    /// Carries on from a checkpoint. Under a budget of work it ends as an unbroken search would.
    pub fn resume(
        world: &'a World,
        weights: Weights,
        checkpoint: Checkpoint,
    ) -> Result<Self, SearchError> {
        Self::resume_owning(world.clone(), weights, checkpoint)
    }

    /// The same for a world that it keeps.
    pub fn resume_owning(
        world: impl Into<Arc<World>>,
        weights: Weights,
        checkpoint: Checkpoint,
    ) -> Result<Self, SearchError> {
        let world = world.into();
        if checkpoint.fingerprint != describe(&world, weights) {
            return Err(SearchError::OtherProblem);
        }
        let Checkpoint { options, proof, population, unsettled, rounded, .. } = checkpoint;
        if unsettled.iter().chain(&rounded).any(|tiles| tiles.len() != world.size().area()) {
            return Err(SearchError::Damaged);
        }
        let problem = Arc::new(Problem::new(world, weights, options.seed));
        let scored = |tiles: Vec<Track>| {
            Scored::new(&problem, Grid::from_fn(problem.world.size(), |cell| tiles[cell.index()]))
        };
        let engine = Engine::resume(problem.clone(), options, population, unsettled.map(scored))?;
        let prover = Prover::new(problem.clone(), options, proof, rounded.map(scored));
        let search = Self { problem, options, engine, prover, lifetime: PhantomData };
        let possible = search.prover.lower_bound()..=search.engine.cost();
        possible.contains(&search.best().report.cost).then_some(search).ok_or(SearchError::Damaged)
    }

    /// The world that it solves.
    pub fn world(&self) -> &World {
        &self.problem.world
    }

    /// What each thing costs there.
    pub fn weights(&self) -> Weights {
        self.problem.weights
    }

    /// The best grid so far, as the referee scores it, in O(cells + trains). Before there is any, it is one
    /// in which every cell is joined to the top row.
    pub fn best(&self) -> Answer {
        let comb = || Scored::new(&self.problem, self.problem.comb());
        let grids = self.engine.best().into_iter().chain(self.prover.rounded.clone());
        let Scored { grid, report } = grids.min_by_key(|it| it.report.cost).unwrap_or_else(comb);
        Answer { grid, report, lower_bound: self.prover.lower_bound() }
    }
}

impl fmt::Debug for Search<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = out.debug_struct("Search");
        fields.field("options", &self.options).field("progress", &self.progress());
        fields.finish_non_exhaustive()
    }
}

impl private::Sealed for Search<'_> {}

impl GeneticSearch for Search<'_> {
    const PUZZLE: &'static str = "railroads";
    type Options = Options;
    type Checkpoint = Checkpoint;

    fn options(&self) -> Options {
        self.options
    }

    fn checkpoint(&self) -> Checkpoint {
        Checkpoint {
            fingerprint: describe(&self.problem.world, self.problem.weights),
            options: self.options,
            proof: self.prover.proof.clone(),
            population: self.engine.population(),
            unsettled: self.engine.unsettled().map(|best| best.grid.values().to_vec()),
            rounded: self.prover.rounded.as_ref().map(|best| best.grid.values().to_vec()),
        }
    }

    fn progress(&self) -> Progress {
        let mut progress = with_driver!(&self.engine, driver => driver.evolution().progress());
        if let Some(rounded) = &self.prover.rounded {
            progress.best = progress.best.min(rounded.report.cost as f64);
        }
        progress
    }

    /// It is [finished](StopReason::Finished) once its answer is proved optimal.
    fn stop_reason(&self, control: &dyn Control) -> Option<StopReason> {
        let generations = self.engine.generations();
        let owes_bounds = self.prover.proof.generation != generations;
        if self.prover.proof.is_met && !owes_bounds {
            return Some(StopReason::Finished);
        }
        let reason = with_driver!(&self.engine, driver => driver.stop_reason(control));
        reason.filter(|_| !owes_bounds || control.should_stop())
    }

    /// Either breeds until the next migration, or works on the lower bound for a twentieth of a second or so. A
    /// higher bound alone is no new answer.
    fn seek(&mut self, control: &dyn Control) -> bool {
        if self.stop_reason(control).is_some() {
            return false;
        }
        let Self { engine, prover, .. } = self;
        if prover.proof.generation != engine.generations() {
            prover.catch_up(engine.generations(), engine.cost(), control);
            return false;
        }
        let before = prover.least(engine.cost());
        if prover.relax(engine.cost(), control) {
            return prover.least(engine.cost()) < before;
        }
        let is_better = with_driver!(&mut *engine, driver => driver.step(control));
        if with_driver!(&*engine, driver => driver.task().was_whole) {
            prover.catch_up(engine.generations(), engine.cost(), control);
        } else {
            prover.proof.generation = engine.generations();
        }
        is_better
    }

    fn distribute(&mut self, exchange: Arc<dyn Exchange>) {
        with_driver!(&mut self.engine, driver => driver.distribute(exchange));
    }
}
