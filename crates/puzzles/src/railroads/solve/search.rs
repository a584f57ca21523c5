//! A search that can be stepped, saved and resumed, with the bounds worked out along the way.

use std::sync::Arc;

use gridsmith_evolve::{Evolution, Exchange, Genome, Replacement, Settings, State};
use gridsmith_paths::Ports;
use gridsmith_run::{Control, Progress};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::classic::Tiles;
use super::network::{EFFORT, Network};
use super::problem::Problem;
use super::{Answer, Cost, Method, Options, SearchError, Solution};
use crate::fingerprint::fingerprint;
use crate::railroads::bound::{Bounder, with_floor};
use crate::railroads::format::write_world;
use crate::railroads::referee::judge;
use crate::railroads::rules::{Alphabet, Grid, Weights, World};

/// A bound that is guessed to take fewer nanoseconds than this does not wait for its turn.
const BRIEF: u64 = 150_000_000;
/// No longer bound is started after this share of the budget, as it might not finish.
const LAST_CALL: f64 = 0.7;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Population {
    Tuned(State<Network, Cost>),
    Classic(State<Tiles, Cost>),
}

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

/// A saved search.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Checkpoint {
    world: String,
    options: Options,
    proof: Proof,
    population: Population,
}

/// A run of either genome.
trait Engine<'a>: Send {
    fn advance(&mut self, problem: &Problem<'a>, control: &dyn Control) -> bool;
    fn progress(&self) -> Progress;
    fn cost(&self) -> u64;
    fn grid(&self, problem: &Problem) -> Option<Grid>;
    fn save(&self) -> Population;
    fn distribute(&mut self, exchange: Arc<dyn Exchange>);
}

struct Run<'a, G: Genome<Problem<'a>, Fitness = Cost>> {
    evolution: Evolution<Problem<'a>, G>,
    wrap: fn(State<G, Cost>) -> Population,
    /// The best child of a first generation that was broken off.
    stopgap: Option<(u64, G)>,
}

impl<'a, G> Run<'a, G>
where
    G: Genome<Problem<'a>, Fitness = Cost> + Solution + Serialize + DeserializeOwned + 'a,
{
    fn start(
        problem: &Problem,
        settings: Settings,
        state: Option<State<G, Cost>>,
        wrap: fn(State<G, Cost>) -> Population,
    ) -> Result<Box<dyn Engine<'a> + 'a>, SearchError> {
        let evolution = match state {
            Some(state) if state.members().all(|it| it.genome.fits(problem)) => {
                Evolution::resume(settings, state)?
            }
            Some(_) => return Err(SearchError::Damaged),
            None => Evolution::new(settings)?,
        };
        Ok(Box::new(Self { evolution, wrap, stopgap: None }))
    }

    fn best(&self) -> Option<(u64, &G)> {
        let member = self.evolution.best().map(|best| (best.fitness.0, &best.genome));
        member.or(self.stopgap.as_ref().map(|(cost, genome)| (*cost, genome)))
    }
}

impl<'a, G> Engine<'a> for Run<'a, G>
where
    G: Genome<Problem<'a>, Fitness = Cost> + Solution + Serialize + DeserializeOwned + 'a,
{
    fn advance(&mut self, problem: &Problem<'a>, control: &dyn Control) -> bool {
        let (is_first, stopgap) = (self.evolution.best().is_none(), &mut self.stopgap);
        self.evolution.advance(problem, control, |child| {
            if is_first && child.fitness.0 < stopgap.as_ref().map_or(u64::MAX, |best| best.0) {
                *stopgap = Some((child.fitness.0, child.genome.clone()));
            }
        })
    }

    fn progress(&self) -> Progress {
        self.evolution.progress()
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

/// A search under way.
pub struct Search<'a> {
    problem: Problem<'a>,
    options: Options,
    engine: Box<dyn Engine<'a> + 'a>,
    bounder: Bounder<'a>,
    proof: Proof,
    /// The excess from a stage that was broken off, which a checkpoint leaves out.
    partial: u64,
}

fn describe(world: &World, weights: Weights) -> String {
    let text = write_world(world, world.tiles(), Alphabet::Ascii);
    fingerprint(&format!("{text}{} {} {}", weights.price, weights.swap, weights.stranded_in(world)))
}

impl<'a> Search<'a> {
    /// A search from nothing.
    pub fn new(world: &'a World, weights: Weights, options: Options) -> Result<Self, SearchError> {
        Self::start(world, weights, options, None, Proof::default())
    }

    /// Carries on from a checkpoint. Under a budget of work it ends as an unbroken search would.
    pub fn resume(
        world: &'a World,
        weights: Weights,
        checkpoint: Checkpoint,
    ) -> Result<Self, SearchError> {
        if checkpoint.world != describe(world, weights) {
            return Err(SearchError::OtherWorld);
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
        world: &'a World,
        weights: Weights,
        options: Options,
        saved: Option<Population>,
        proof: Proof,
    ) -> Result<Self, SearchError> {
        let (problem, mut settings) =
            (Problem::new(world, weights, options.seed), Settings::default());
        (settings.seed, settings.population, settings.islands) =
            (options.seed, options.population, options.islands);
        if options.method == Method::Tuned {
            (settings.replacement, settings.pressure) = (Replacement::NearerParent, 1.0);
            (settings.crossover_rate, settings.migration_interval) = (0.7, 16);
        }
        let engine = match (options.method, saved) {
            (Method::Tuned, None) => Run::start(&problem, settings, None, Population::Tuned),
            (Method::Tuned, Some(Population::Tuned(it))) => {
                Run::start(&problem, settings, Some(it), Population::Tuned)
            }
            (Method::Classic, None) => Run::start(&problem, settings, None, Population::Classic),
            (Method::Classic, Some(Population::Classic(it))) => {
                Run::start(&problem, settings, Some(it), Population::Classic)
            }
            _ => Err(SearchError::Damaged),
        }?;
        Ok(Self {
            bounder: Bounder::new(world, &problem.tariff),
            problem,
            options,
            engine,
            proof,
            partial: 0,
        })
    }

    /// Shares the islands with the other ranks of `exchange`. See [`Evolution::distribute`].
    pub fn distribute(&mut self, exchange: Arc<dyn Exchange>) {
        self.engine.distribute(exchange);
    }

    /// The search as of its last whole generation.
    pub fn checkpoint(&self) -> Checkpoint {
        let world = describe(self.problem.world, self.problem.weights);
        Checkpoint {
            world,
            options: self.options,
            proof: self.proof,
            population: self.engine.save(),
        }
    }

    /// The options that it was started with.
    pub fn options(&self) -> Options {
        self.options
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
        let report = judge(problem.world, problem.weights, &grid)
            .expect("the grid was made in the world's size");
        Answer { grid, report, lower_bound: self.lower_bound() }
    }

    /// The generations finished, and the best and mean cost.
    pub fn progress(&self) -> Progress {
        self.engine.progress()
    }

    fn is_proved(&self) -> bool {
        self.options.seeks_proof && self.engine.cost() <= self.lower_bound()
    }

    /// Whether the budget is spent, or the answer is proved optimal.
    pub fn is_over(&self, control: &dyn Control) -> bool {
        let generations = self.progress().work;
        control.should_stop()
            || self.proof.generation == generations
                && (self.proof.is_met || control.is_over(generations))
    }

    /// Breeds until the islands next trade, and runs the bounds that are due. Says whether the cost has fallen.
    pub fn step(&mut self, control: &dyn Control) -> bool {
        let before = self.engine.cost();
        let owes_bounds = self.proof.generation != self.progress().work;
        if !self.is_over(control) && (owes_bounds || self.engine.advance(&self.problem, control)) {
            self.prove(control);
        } else {
            self.proof.generation =
                if owes_bounds { self.proof.generation } else { self.progress().work };
        }
        self.engine.cost() < before
    }

    /// A bound is due once the search has had three times the time that all bounds up to it take. Both times are
    /// guessed from the work, so that the run repeats.
    fn prove(&mut self, control: &dyn Control) {
        let (Options { population, islands, .. }, generations) =
            (self.options, self.progress().work);
        let child = match self.options.method {
            Method::Tuned => 25 * (EFFORT.0 + EFFORT.1 * super::forest_size(self.problem.world)),
            Method::Classic => 5 * self.problem.starts.len() as u64,
        };
        let searched = generations.saturating_mul(child * (population * islands) as u64);
        while self.options.seeks_proof
            && !self.is_proved()
            && self.bounder.time_of(self.proof.stages).is_some()
        {
            let time: u64 =
                (0..=self.proof.stages).filter_map(|stage| self.bounder.time_of(stage)).sum();
            let is_brief = time < BRIEF || self.proof.stages == 0 && time < 4 * BRIEF;
            if !is_brief && (searched < 3 * time || control.spent(generations) > LAST_CALL) {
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
