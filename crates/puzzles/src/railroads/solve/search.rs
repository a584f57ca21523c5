//! A search that can be stepped, saved and resumed, with the bounds worked out along the way.

use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use gridsmith_paths::Ports;
use gridsmith_run::{Control, Progress, StopReason};
use serde::{Deserialize, Serialize};

use super::engine::{self, Engine, Population};
use super::problem::Problem;
use super::{Answer, Options};
use crate::genetic::{Exchange, GeneticSearch, Method, SearchError, fingerprint, private};
use crate::railroads::bound::{Bounder, with_floor};
use crate::railroads::format::write_world;
use crate::railroads::parameters::bounds::{LATEST_START, QUICK_TIME, SEARCH_RATIO};
use crate::railroads::parameters::local_search::{WORK_PER_CELL, WORK_PER_CHILD};
use crate::railroads::referee::judge;
use crate::railroads::rules::{Alphabet, Weights, World};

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
}

/// A search under way. [`GeneticSearch`] steps and saves it.
pub struct Search<'a> {
    problem: Problem,
    options: Options,
    engine: Box<dyn Engine>,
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
        Self::start(world.into(), weights, options, None, Proof::default())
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
        let search = Self::start(
            world,
            weights,
            checkpoint.options,
            Some(checkpoint.population),
            checkpoint.proof,
        )?;
        let best = search.best();
        Some(search)
            .filter(|it| (it.lower_bound()..=it.engine.cost()).contains(&best.report.cost))
            .ok_or(SearchError::Damaged)
    }

    fn start(
        world: Arc<World>,
        weights: Weights,
        options: Options,
        saved: Option<Population>,
        proof: Proof,
    ) -> Result<Self, SearchError> {
        let problem = Problem::new(world.clone(), weights, options.seed);
        let engine = engine::start(&problem, options, saved)?;
        Ok(Self {
            bounder: Bounder::new(world, &problem.tariff),
            problem,
            options,
            engine,
            proof,
            partial: 0,
            lifetime: PhantomData,
        })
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
        let Problem { world, weights, tariff, .. } = &self.problem;
        with_floor(world, *weights, tariff, self.proof.excess.max(self.partial).min(1 << 62))
    }

    /// The best grid so far, as the referee scores it, in O(cells + trains). Before there is any, it is one
    /// in which every cell is joined to the top row.
    pub fn best(&self) -> Answer {
        let problem = &self.problem;
        let grid = self.engine.grid(problem).unwrap_or_else(|| {
            let ports =
                |cell: usize| if cell < problem.width() { Ports::ALL } else { Ports::from_bits(5) };
            problem.grid(
                (0..problem.starts.len()).map(|cell| (cell, ports(cell) & problem.inward[cell])),
            )
        });
        let report = judge(&problem.world, problem.weights, &grid)
            .expect("the grid was made in the world's size");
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
            population: self.engine.save(),
        }
    }

    fn progress(&self) -> Progress {
        self.engine.progress()
    }

    /// It is [finished](StopReason::Finished) once its answer is proved optimal.
    fn stop_reason(&self, control: &dyn Control) -> Option<StopReason> {
        let generations = self.engine.generations();
        let owes_bounds = self.proof.generation != generations;
        if self.proof.is_met && !owes_bounds {
            return Some(StopReason::Finished);
        }
        self.engine.stop_reason(control).filter(|_| !owes_bounds || control.should_stop())
    }

    /// Breeds until the islands next trade, and runs the bounds that are due.
    fn seek(&mut self, control: &dyn Control) -> bool {
        let before = self.engine.cost();
        let owes_bounds = self.proof.generation != self.engine.generations();
        let goes_on = self.stop_reason(control).is_none();
        if goes_on && (owes_bounds || self.engine.advance(&self.problem, control)) {
            self.prove(control);
        } else if !owes_bounds {
            self.proof.generation = self.engine.generations();
        }
        self.engine.cost() < before
    }

    fn distribute(&mut self, exchange: Arc<dyn Exchange>) {
        self.engine.distribute(exchange);
    }
}
