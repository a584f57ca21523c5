//! A search that can be stepped, saved and resumed, with the bounds worked out along the way.

use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use gridsmith_run::{Control, Progress, StopReason};
use serde::{Deserialize, Serialize};

use super::engine::{Engine, Population, with_driver};
use super::problem::Problem;
use super::task::Scored;
use super::{Answer, Options};
use crate::genetic::{Exchange, GeneticSearch, Method, SearchError, fingerprint, private};
use crate::railroads::bound::{Bounder, with_floor};
use crate::railroads::format::write_world;
use crate::railroads::parameters::bounds::{LATEST_START, QUICK_TIME, SEARCH_RATIO};
use crate::railroads::parameters::local_search::{WORK_PER_CELL, WORK_PER_CHILD};
use crate::railroads::rules::{Alphabet, Grid, Track, Weights, World};

/// How far the bounds have got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Proof {
    stages: usize,
    excess: u64,
    /// The last generation after which the stages that were due have all been run.
    generation: u64,
    /// Whether the best cost met the bound then.
    is_met: bool,
}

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
}

/// A search under way. [`GeneticSearch`] steps and saves it.
pub struct Search<'a> {
    problem: Arc<Problem>,
    options: Options,
    engine: Engine,
    bounder: Bounder,
    proof: Proof,
    /// The excess from a stage that was broken off, which a checkpoint leaves out.
    partial: u64,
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
        Ok(Self::with_engine(
            Engine::new(problem.clone(), options)?,
            problem,
            options,
            Proof::default(),
        ))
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
        let Checkpoint { options, proof, population, unsettled, .. } = checkpoint;
        if unsettled.as_ref().is_some_and(|tiles| tiles.len() != world.size().area()) {
            return Err(SearchError::Damaged);
        }
        let grid = unsettled.map(|tiles| Grid::from_fn(world.size(), |cell| tiles[cell.index()]));
        let problem = Arc::new(Problem::new(world, weights, options.seed));
        let unsettled = grid.map(|grid| Scored::new(&problem, grid));
        let engine = Engine::resume(problem.clone(), options, population, unsettled)?;
        let search = Self::with_engine(engine, problem, options, proof);
        let possible = search.lower_bound()..=search.engine.cost();
        possible.contains(&search.best().report.cost).then_some(search).ok_or(SearchError::Damaged)
    }

    fn with_engine(engine: Engine, problem: Arc<Problem>, options: Options, proof: Proof) -> Self {
        let bounder = Bounder::new(problem.world.clone(), &problem.tariff);
        Self { problem, options, engine, bounder, proof, partial: 0, lifetime: PhantomData }
    }

    /// The world that it solves.
    pub fn world(&self) -> &World {
        &self.problem.world
    }

    /// What each thing costs there.
    pub fn weights(&self) -> Weights {
        self.problem.weights
    }

    fn lower_bound(&self) -> u64 {
        let Problem { world, weights, tariff, .. } = &*self.problem;
        with_floor(world, *weights, tariff, self.proof.excess.max(self.partial).min(1 << 62))
    }

    /// The best grid so far, as the referee scores it, in O(cells + trains). Before there is any, it is one
    /// in which every cell is joined to the top row.
    pub fn best(&self) -> Answer {
        let comb = || Scored::new(&self.problem, self.problem.comb());
        let Scored { grid, report } = self.engine.best().unwrap_or_else(comb);
        Answer { grid, report, lower_bound: self.lower_bound() }
    }

    fn is_proved(&self) -> bool {
        self.options.seeks_proof && self.engine.cost() <= self.lower_bound()
    }

    /// Runs the bounds that are due. The search's time is guessed from its work, as theirs is, so that the run repeats.
    fn prove(&mut self, control: &dyn Control) {
        let (Options { population, islands, .. }, generations) =
            (self.options, self.engine.generations());
        let child = match self.options.method {
            Method::Tuned => {
                25 * (WORK_PER_CHILD + WORK_PER_CELL * super::forest_size(&self.problem.world))
            }
            Method::Classic => 5 * self.problem.starts.len() as u64,
        };
        let searched = generations.saturating_mul(child * (population * islands) as u64);
        while self.options.seeks_proof
            && !self.is_proved()
            && self.bounder.time_of(self.proof.stages).is_some()
        {
            let time: u64 =
                (0..=self.proof.stages).filter_map(|stage| self.bounder.time_of(stage)).sum();
            let is_quick = time < QUICK_TIME || self.proof.stages == 0 && time < 4 * QUICK_TIME;
            if !is_quick
                && (searched < SEARCH_RATIO * time || control.spent(generations) > LATEST_START)
            {
                break;
            }
            self.partial = self.partial.max(self.bounder.run(self.proof.stages, control));
            if control.should_stop() {
                return;
            }
            (self.proof.stages, self.proof.excess) =
                (self.proof.stages + 1, self.proof.excess.max(self.partial));
        }
        (self.proof.generation, self.proof.is_met) = (generations, self.is_proved());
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
            proof: self.proof,
            population: self.engine.population(),
            unsettled: self.engine.unsettled().map(|best| best.grid.values().to_vec()),
        }
    }

    fn progress(&self) -> Progress {
        with_driver!(&self.engine, driver => driver.evolution().progress())
    }

    /// It is [finished](StopReason::Finished) once its answer is proved optimal.
    fn stop_reason(&self, control: &dyn Control) -> Option<StopReason> {
        let generations = self.engine.generations();
        let owes_bounds = self.proof.generation != generations;
        if self.proof.is_met && !owes_bounds {
            return Some(StopReason::Finished);
        }
        let reason = with_driver!(&self.engine, driver => driver.stop_reason(control));
        reason.filter(|_| !owes_bounds || control.should_stop())
    }

    /// Breeds until the next migration, and runs the bounds that are due.
    fn seek(&mut self, control: &dyn Control) -> bool {
        if self.stop_reason(control).is_some() {
            return false;
        }
        if self.proof.generation != self.engine.generations() {
            self.prove(control);
            return false;
        }
        let is_better = with_driver!(&mut self.engine, driver => driver.step(control));
        if with_driver!(&self.engine, driver => driver.task().was_whole) {
            self.prove(control);
        } else {
            self.proof.generation = self.engine.generations();
        }
        is_better
    }

    fn distribute(&mut self, exchange: Arc<dyn Exchange>) {
        with_driver!(&mut self.engine, driver => driver.distribute(exchange));
    }
}
