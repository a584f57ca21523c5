//! The search: a small population of annealing chains, on `evolve`'s driver.
//!
//! It runs in epochs of growing length ([`schedule`]). In each, every chain [`probe`]s symmetric and periodic starts,
//! [`anneal`]s the whole grid, and then [`refine`]s one region at a time. Its best feasible design loses its idle parts
//! and goes to the referee ([`submit`]).

mod anneal;
mod breed;
mod calibrate;
mod chain;
mod options;
mod patterns;
mod probe;
mod problem;
mod refine;
mod scale;
mod schedule;
mod solution;
mod submit;
mod worker;

use std::fmt;
use std::sync::Arc;

use gridsmith_evolve::{Driver, Exchange, State};
use gridsmith_run::{Budget, Control, Progress, StopReason};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use self::chain::Chain;
pub use self::options::Options;
use self::problem::{Problem, fits};
use self::schedule::{Schedule, settings};
pub use self::solution::Solution;
use crate::shortlist::Candidate;
use crate::{Design, Game, LayoutError, Rank, Score, Stage};

/// A search between two generations, to store with serde and give to [`Search::resume`]. `X` is the game's
/// [`Extra`](crate::Evaluator::Extra). It does not hold the game, so store what tells one problem from another with it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Checkpoint<X = ()> {
    options: Options,
    schedule: Schedule,
    answers: Vec<Candidate<X>>,
    /// More, from generations that were broken off.
    unsettled: Vec<Candidate<X>>,
    population: State<Chain<X>, Rank>,
}

/// A search under way, which owns its game. Its steps run on the current rayon pool, and its unit of work is a
/// generation, which for most games takes some hundredths of a second.
pub struct Search<G: Game> {
    driver: Driver<Problem<G>>,
}

impl<G: Game> fmt::Debug for Search<G> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = out.debug_struct("Search");
        fields.field("options", &self.options()).field("answers", &self.answers());
        fields.finish_non_exhaustive()
    }
}

impl<G: Game> Search<G> {
    /// A search from nothing, or from its space's start. That, or else the locked parts alone, is its first answer if
    /// the referee accepts it.
    pub fn new(game: G, options: Options) -> Result<Self, LayoutError> {
        let space = game.space();
        let starts = space.start().map(|start| space.conformed(start)).into_iter();
        let starts: Vec<_> = starts.chain([space.blank()]).map(Design::from).collect();
        Self::from_designs(game, options, 0, Vec::new(), starts)
    }

    /// A search that has had some `generations` already, such as one from an older form of checkpoint. It carries on
    /// from a `population` of designs, if there are any, and keeps those `answers` that the referee accepts.
    pub fn from_designs(
        game: G,
        options: Options,
        generations: u64,
        population: Vec<Design<G::Extra>>,
        answers: Vec<Design<G::Extra>>,
    ) -> Result<Self, LayoutError> {
        let problem = Problem::new(game, options)?;
        if !population.iter().chain(&answers).all(|design| fits(&problem.game, design)) {
            return Err(LayoutError::Damaged);
        }
        let answers = answers.into_iter().map(|design| submit::known(&problem, design));
        let answers = answers.filter_map(Result::transpose).collect::<Result<_, _>>()?;
        let settings = settings(options, &Stage::default());
        let chains = population.into_iter().map(|design| (Chain::new(design), Rank::LAST));
        let saved = (generations > 0).then(|| State::from_members(settings, generations, chains));
        let driver = Driver::new(problem, settings, saved.transpose()?)?;
        Ok(Self { driver: driver.with_answers(answers, Vec::new()) })
    }

    /// Carries on from a checkpoint of the same game. Under a budget of work it ends as an unbroken search would.
    pub fn resume(game: G, checkpoint: Checkpoint<G::Extra>) -> Result<Self, LayoutError> {
        let Checkpoint { options, schedule, answers, unsettled, population } = checkpoint;
        let mut problem = Problem::new(game, options)?;
        problem.schedule = schedule;
        if !population.members().all(|it| it.genome.fits(&problem)) {
            return Err(LayoutError::Damaged);
        }
        let [answers, unsettled] = [answers, unsettled].map(|candidates| {
            let judge = |it: &Candidate<_>| {
                fits(&problem.game, &it.design)
                    .then(|| problem.solution(it, &Budget::unlimited()))?
            };
            candidates.iter().map(judge).collect::<Option<_>>().ok_or(LayoutError::Damaged)
        });
        let driver = Driver::new(problem, settings(options, &Stage::default()), Some(population));
        let driver = driver.map_err(|_| LayoutError::Damaged)?;
        Ok(Self { driver: driver.with_answers(answers?, unsettled?) })
    }

    /// The search as of its last whole generation. It costs a copy of the population.
    pub fn checkpoint(&self) -> Checkpoint<G::Extra> {
        let candidate = |it: &Solution<G>| it.candidate.clone();
        Checkpoint {
            options: self.options(),
            schedule: self.driver.task().schedule,
            answers: self.driver.settled().iter().map(candidate).collect(),
            unsettled: self.driver.unsettled().map(candidate).collect(),
            population: self.driver.evolution().state().clone(),
        }
    }

    /// The game.
    pub fn game(&self) -> &G {
        &self.driver.task().game
    }

    /// The options that it was started with.
    pub fn options(&self) -> Options {
        self.driver.task().options
    }

    /// The best answers so far, the best first.
    pub fn answers(&self) -> &[Solution<G>] {
        self.driver.answers()
    }

    /// What the referee made of the first of those.
    pub fn best(&self) -> Option<&G::Answer> {
        self.answers().first().map(Solution::answer)
    }

    /// The designs under annealing, which need not be feasible. Each has its score, and its rank by the referee if
    /// that has accepted it.
    pub fn population(
        &self,
    ) -> impl Iterator<Item = (&Design<G::Extra>, Score, Option<Rank>)> + Clone {
        let currents = self.driver.evolution().state().members().map(|it| &it.genome.current);
        currents.map(|it| (&it.design, it.score, it.verdict))
    }

    /// The generations finished, the first figure of the best answer's rank, and the population's mean value. Either
    /// is 0 while there is none.
    pub fn progress(&self) -> Progress {
        let values = self.population().filter(|it| it.1.is_valid()).map(|it| it.1.value);
        let mean = values.clone().sum::<f64>() / values.count().max(1) as f64;
        let best = self.answers().first().map_or(0.0, |best| best.rank().0[0]);
        Progress::new(self.driver.generations(), best, mean)
    }

    /// Why it should go no further, if it should not. It is [finished](StopReason::Finished) if there is nothing to
    /// choose.
    pub fn stop_reason(&self, control: &dyn Control) -> Option<StopReason> {
        self.driver.stop_reason(control)
    }

    /// Breeds one generation, and says whether the answers have changed. It does nothing once there is a reason to stop.
    pub fn step(&mut self, control: &dyn Control) -> bool {
        self.driver.step(control)
    }

    /// Steps until there is a reason to stop, and gives it. It reports to `control` after each step.
    pub fn run(&mut self, control: &dyn Control) -> StopReason {
        loop {
            if let Some(reason) = self.stop_reason(control) {
                return reason;
            }
            self.step(control);
            control.report(self.progress());
        }
    }

    /// Shares the work with the other ranks of `exchange`. See [`Evolution::distribute`](gridsmith_evolve::Evolution::distribute).
    pub fn distribute(&mut self, exchange: Arc<dyn Exchange>)
    where
        G::Extra: Serialize + DeserializeOwned,
    {
        self.driver.distribute(exchange);
    }
}
