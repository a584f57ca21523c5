//! One chain's work in one generation, and the steps that its phases share.

use gridsmith_run::{Control, Random};

use super::chain::Chain;
use super::problem::Problem;
use super::scale::Scale;
use crate::moves::Mix;
use crate::penalty::Target;
use crate::shortlist::{Candidate, key};
use crate::walk::{self, Outcome};
use crate::{CONSTRAINTS, Design, Game, Operator, Phase, Run, Stage};

/// One thread's work space.
pub(crate) struct Scratch<G: Game> {
    /// There is always one, since the problem was able to make its first.
    pub state: Option<G::State>,
    /// A mate's design, from crossover until the child is improved.
    pub donor: Option<Design<G::Extra>>,
}

impl<G: Game> Scratch<G> {
    pub fn new(problem: &Problem<G>) -> Self {
        Self { state: problem.game.state(&problem.sites.space).ok(), donor: None }
    }
}

pub(crate) struct Worker<'a, G: Game> {
    pub problem: &'a Problem<G>,
    pub state: &'a mut G::State,
    pub chain: &'a mut Chain<G::Extra>,
    pub random: &'a mut Random,
    pub control: &'a dyn Control,
    pub stage: Stage,
    /// The best feasible design of its last run, which may do as an alternative.
    pub latest: Option<Candidate<G::Extra>>,
}

/// How a run ended.
pub(crate) struct Ending<X> {
    pub last: Candidate<X>,
    /// The best feasible design that it met.
    pub best: Option<Candidate<X>>,
    pub effort: u64,
}

impl<'a, G: Game> Worker<'a, G> {
    pub fn new(
        problem: &'a Problem<G>,
        state: &'a mut G::State,
        chain: &'a mut Chain<G::Extra>,
        random: &'a mut Random,
        control: &'a dyn Control,
    ) -> Self {
        let waiting = chain.best.as_ref().filter(|_| chain.is_best_new).map(|it| it.score.value);
        let incumbent = waiting.into_iter().chain(problem.stage.incumbent).reduce(f64::max);
        let stage = Stage { refusals: chain.refusals, incumbent, ..problem.stage };
        Self { problem, state, chain, random, control, stage, latest: None }
    }

    pub fn work(mut self, donor: Option<Design<G::Extra>>) {
        let Stage { epoch, phase, .. } = self.stage;
        let before = self.chain.entered.replace((epoch, phase));
        self.chain.submitted = None;
        if before.is_none_or(|(last_epoch, _)| last_epoch != epoch) && !self.chain.is_best_new {
            self.chain.best = None;
        }
        let is_first = before != self.chain.entered;
        if is_first || phase == Phase::Probe {
            self.calibrate();
        }
        match phase {
            Phase::Probe => match &self.problem.tuning.lattices {
                Some(lattices) => self.probe_lattices(lattices, is_first),
                None => self.probe(is_first),
            },
            Phase::Anneal => self.anneal(is_first, before == Some((epoch, Phase::Probe))),
            Phase::Refine => self.refine(is_first, donor),
        }
        self.submit();
    }

    /// Whether this generation has room for another run.
    pub fn goes_on(&self) -> bool {
        self.stage.effort_left > 0 && !self.control.should_stop()
    }

    pub fn spend(&mut self, effort: u64) {
        self.stage.effort_left = self.stage.effort_left.saturating_sub(effort);
    }

    /// A run over the whole grid, from the share `heat` of the way from cold to hot, down to cold.
    pub fn plan(
        &self,
        operator: Operator,
        design: Design<G::Extra>,
        heat: f64,
    ) -> Run<'a, G::Extra> {
        let (sites, scale) = (&self.problem.sites, self.chain.scale.as_ref());
        Run {
            stage: self.stage,
            control: self.control,
            operator,
            design,
            before: self.chain.current.score,
            incumbent: self.problem.incumbent.as_ref().map(|it| &it.design),
            tiles: sites.free.clone(),
            palette: sites.palette.clone(),
            temperatures: scale
                .map_or((1.0, 1.0), |it| (it.temperature(heat), it.temperature(0.0))),
            weights: scale.map_or([1.0; CONSTRAINTS], |it| it.weights),
            effort: self.stage.effort_left,
            quenches: true,
            target: Target::NONE,
        }
    }

    /// The design to restart from.
    pub fn blank(&self) -> Design<G::Extra> {
        let space = &self.problem.sites.space;
        space.start().map_or_else(|| space.blank(), <[_]>::to_vec).into()
    }

    /// Lets the game prepare `run`, and makes it under one of the sites' symmetries.
    pub fn run(&mut self, mut run: Run<G::Extra>, symmetry: usize) -> Ending<G::Extra> {
        let Problem { game, sites, tuning, .. } = self.problem;
        let orbits = &sites.symmetries[symmetry];
        run.design.parts = sites.space.conformed_to(&run.design.parts, orbits);
        game.prepare(self.state, &mut run, self.random);
        run.tiles.retain(|&tile| sites.space.is_free(tile));

        let is_long = run.stage.phase == Phase::Anneal;
        let is_whole = run.stage.phase != Phase::Refine;
        let mix = Mix::new(tuning.moves.as_deref(), &self.chain.bandits.moves);
        let adaptation = self.chain.scale.as_ref().map(Scale::adaptation);
        let Outcome { design, score, shortlist, weights, mix, effort } = walk::anneal(
            (game, self.state),
            (sites, orbits),
            run,
            (mix, tuning.shortlist, adaptation),
            self.random,
        );
        self.spend(effort);
        mix.teach(&mut self.chain.bandits.moves);
        if let Some(scale) = self.chain.scale.as_mut().filter(|_| is_whole) {
            scale.learn(weights, is_long);
        }

        let best = self.vet(shortlist.entries);
        if let Some(best) = &best
            && self.chain.best.as_ref().is_none_or(|it| {
                (best.verdict, key(&best.score)) > (it.verdict, key(&it.score))
                    || self.problem.is_vetted()
            })
        {
            (self.chain.best, self.chain.is_best_new) = (Some(best.clone()), true);
        }
        if self.problem.options.top > 1 && !self.problem.is_vetted() {
            self.latest.clone_from(&best);
        }
        Ending { last: Candidate::new(design, score), best, effort }
    }

    /// The better of the last design of a run and its best.
    pub fn better(&self, ending: Ending<G::Extra>) -> Candidate<G::Extra> {
        let is_better =
            |best: &Candidate<_>| self.problem.rank(best) > self.problem.rank(&ending.last);
        ending.best.filter(is_better).unwrap_or(ending.last)
    }
}
