//! A member of the population: one chain of annealing, with all that it has learnt.

use std::fmt::Debug;

use gridsmith_evolve::{Context, Genome};
use serde::{Deserialize, Serialize};

use super::calibrate::Scale;
use super::fits;
use super::patterns::Pattern;
use super::problem::Problem;
use super::worker::{Scratch, Worker};
use crate::bandit::Bandit;
use crate::shortlist::Candidate;
use crate::{Design, Game, Phase, Rank, Score};

/// The share of the generations of refining in which a chain goes back to the best answer.
const FROM_INCUMBENT: f64 = 0.02;
/// In the last epoch, a chain that is still behind the best answer after this share of refining goes back to it.
const GIVING_UP: f64 = 0.3;

/// What has paid so far, for each choice that a chain makes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Bandits {
    pub moves: Bandit,
    pub symmetries: Bandit,
    pub probes: Bandit,
    pub operators: Bandit,
    pub radii: Bandit,
    pub heats: Bandit,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Chain<X> {
    pub current: Candidate<X>,
    /// Whether `current` needs a fresh score.
    pub is_stale: bool,
    /// The epoch and the phase of its last generation.
    pub entered: Option<(u32, Phase)>,
    /// The symmetry of its long run, by its place among the sites', and the first temperature of that run.
    pub symmetry: usize,
    pub hot: f64,
    /// The best feasible design of this epoch, and whether the referee has yet to see it.
    pub best: Option<Candidate<X>>,
    pub is_best_new: bool,
    /// The design that the referee accepted in this generation. Other ranks need it too.
    pub submitted: Option<Candidate<X>>,
    pub refusals: u32,
    pub scale: Option<Scale>,
    /// The best first.
    pub patterns: Vec<Pattern>,
    pub bandits: Bandits,
}

impl<X> Chain<X> {
    pub fn new(design: Design<X>) -> Self {
        Self {
            current: Candidate::new(design, Score::INVALID),
            is_stale: true,
            entered: None,
            symmetry: 0,
            hot: 1.0,
            best: None,
            is_best_new: false,
            submitted: None,
            refusals: 0,
            scale: None,
            patterns: Vec::new(),
            bandits: Bandits::default(),
        }
    }

    /// Whether a chain that came from a file is safe to run.
    pub fn fits<G: Game<Extra = X>>(&self, problem: &Problem<G>) -> bool {
        let mut candidates = [&self.current].into_iter().chain(&self.best).chain(&self.submitted);
        candidates.all(|it| fits(&problem.game, &it.design))
            && self.symmetry < problem.sites.symmetries.len()
            && self.patterns.iter().all(|it| it.fits(&problem.sites.space))
    }

    /// Whether it is past its first generation of refining in this epoch.
    fn is_refining<G: Game<Extra = X>>(&self, problem: &Problem<G>) -> bool {
        let stage = &problem.stage;
        stage.phase == Phase::Refine && self.entered == Some((stage.epoch, Phase::Refine))
    }
}

type Cx<'a, G> = Context<'a, Problem<G>, Scratch<G>>;

impl<X: Clone + Debug + Default + PartialEq + Send + Sync, G: Game<Extra = X>> Genome<Problem<G>>
    for Chain<X>
{
    type Fitness = Rank;
    type Scratch = Scratch<G>;

    fn scratch(problem: &Problem<G>) -> Scratch<G> {
        Scratch::new(problem)
    }

    fn random(cx: &mut Cx<G>) -> Self {
        let space = &cx.problem.sites.space;
        Self::new(space.start().map_or_else(|| space.blank(), |it| space.conformed(it)).into())
    }

    /// Learns the mate's patterns. While refining, the better of the two layouts goes on, and the other is kept to
    /// splice regions from.
    fn cross(&mut self, mate: &Self, cx: &mut Cx<G>) {
        mate.patterns.iter().for_each(|pattern| pattern.clone().enter(&mut self.patterns));
        let problem = cx.problem;
        if !self.is_refining(problem) {
            return;
        }
        let mut donor = mate.current.clone();
        if problem.tuning.adopts_better && problem.rank(&donor) > problem.rank(&self.current) {
            std::mem::swap(&mut self.current, &mut donor);
            (self.refusals, self.is_stale) = (mate.refusals, mate.is_stale);
        }
        cx.scratch.donor = Some(donor.design);
    }

    /// Now and then goes back to the best answer. The changes proper come in `improve`, where each is annealed.
    fn mutate(&mut self, cx: &mut Cx<G>) {
        let problem = cx.problem;
        let Some(incumbent) = &problem.incumbent else { return };
        let is_late = problem.next.is_last_epoch() && problem.stage.progress > GIVING_UP;
        let is_behind = problem.rank(incumbent) > problem.rank(&self.current);
        if self.is_refining(problem)
            && problem.tuning.adopts_better
            && (is_late && is_behind || cx.random.chance(FROM_INCUMBENT))
        {
            (self.current, self.is_stale) = (incumbent.clone(), true);
        }
    }

    fn improve(&mut self, cx: &mut Cx<G>) {
        let donor = cx.scratch.donor.take();
        if let Some(state) = &mut cx.scratch.state {
            Worker::new(cx.problem, state, self, cx.random, cx.control).work(donor);
        }
    }

    fn fitness(&self, cx: &mut Cx<G>) -> Rank {
        cx.problem.rank(&self.current)
    }
}
