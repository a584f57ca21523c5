//! Railroads as the driver in `gridsmith-evolve` sees it, for either genome.

use std::marker::PhantomData;
use std::ops::Deref;
use std::sync::Arc;

use gridsmith_evolve::{Driver, Genome, Member, Minimise, Settings, State, Task};
use gridsmith_run::Control;

use super::problem::Problem;
use crate::genetic::SearchError;
use crate::railroads::referee::{Report, judge};
use crate::railroads::rules::Grid;

pub type Cost = Minimise<u64>;

/// What both genomes can do.
pub trait Solution: Genome<Railroads<Self>, Fitness = Cost> {
    fn grid(&self, problem: &Problem) -> Grid;
    /// Whether one that was read from a checkpoint is safe to use.
    fn fits(&self, problem: &Problem) -> bool;
}

/// A grid, with the referee's report.
#[derive(Clone, PartialEq)]
pub struct Scored {
    pub grid: Grid,
    pub report: Report,
}

impl Scored {
    /// `grid` must be of the world's size.
    pub fn new(problem: &Problem, grid: Grid) -> Self {
        let report = judge(&problem.world, problem.weights, &grid);
        Self { report: report.expect("the grid was made in the world's size"), grid }
    }
}

/// The problem, as it is bred with genomes `G`.
pub struct Railroads<G> {
    problem: Arc<Problem>,
    /// Whether the last step ran to its end.
    pub was_whole: bool,
    genome: PhantomData<fn() -> G>,
}

impl<G> Deref for Railroads<G> {
    type Target = Problem;

    fn deref(&self) -> &Problem {
        &self.problem
    }
}

impl<G: Solution> Railroads<G> {
    /// A new run, or one from a `saved` population and any better grid that was saved with it.
    pub fn driver(
        problem: Arc<Problem>,
        settings: Settings,
        saved: Option<State<G, Cost>>,
        unsettled: Option<Scored>,
    ) -> Result<Driver<Self>, SearchError> {
        let task = Self { problem, was_whole: true, genome: PhantomData };
        let Some(state) = saved else { return Ok(Driver::new(task, settings, None)?) };
        if !state.members().all(|member| member.genome.fits(&task)) {
            return Err(SearchError::Damaged);
        }
        let driver = Driver::new(task, settings, Some(state)).map_err(|_| SearchError::Damaged)?;
        let settled = driver.evolution().best().map(|best| driver.task().score(best));
        Ok(driver.with_answers(Vec::from_iter(settled), Vec::from_iter(unsettled)))
    }

    pub fn score(&self, member: &Member<G, Cost>) -> Scored {
        Scored::new(self, member.genome.grid(self))
    }
}

/// The archive holds the cheapest grid alone.
impl<G: Solution> Task for Railroads<G> {
    type Genome = G;
    type Answer = Scored;

    fn is_contender(&self, member: &Member<G, Cost>, answers: &[Scored]) -> bool {
        member.fitness.0 < answers.first().map_or(u64::MAX, |best| best.report.cost)
    }

    fn judge(&self, member: &Member<G, Cost>, _: &dyn Control) -> Option<Scored> {
        Some(self.score(member))
    }

    fn offer(&self, answers: &mut Vec<Scored>, answer: Scored) -> bool {
        let is_better = answers.first().is_none_or(|best| answer.report.cost < best.report.cost);
        if is_better {
            *answers = vec![answer];
        }
        is_better
    }

    fn begin_step(&mut self, _: u64, _: f64, _: &[Scored]) -> Option<Settings> {
        self.was_whole = false;
        None
    }

    fn end_step(&mut self) {
        self.was_whole = true;
    }
}
