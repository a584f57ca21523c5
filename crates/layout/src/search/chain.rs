//! A member of the population: one chain of annealing, with all that it has learnt.

use gridsmith_run::Random;
use serde::{Deserialize, Serialize};

use super::patterns::Pattern;
use super::problem::{Problem, fits};
use super::scale::Scale;
use crate::bandit::Bandit;
use crate::shortlist::Candidate;
use crate::{Design, Game, Phase, Score};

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
    pub targets: Bandit,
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
    /// The value of the best answer when that run began, and whether the run has a target.
    #[serde(default)]
    pub incumbent: Option<f64>,
    #[serde(default)]
    pub is_targeted: bool,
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
            incumbent: None,
            is_targeted: false,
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
    pub fn is_refining<G: Game<Extra = X>>(&self, problem: &Problem<G>) -> bool {
        let stage = &problem.stage;
        stage.phase == Phase::Refine && self.entered == Some((stage.epoch, Phase::Refine))
    }

    /// One of its patterns, more likely a better one.
    pub fn pick_pattern(&self, random: &mut Random) -> Option<Pattern> {
        let count = self.patterns.len();
        self.patterns.get(random.below(count).min(random.below(count))).cloned()
    }
}
