//! Reactor Idle as a game of `gridsmith-layout`, with the tuned tick as its evaluator.
//!
//! A design carries its heat and water along, so that a change needs a few ticks and not a whole run. Its value is its
//! worth by the goal, and its violation the heat that it cannot convert, both in units of one tile's share of the power.

use gridsmith_grid::Tile;
use gridsmith_layout::{
    Design, Edit, Evaluator, Game, LayoutError, Patience, Rank, Run, Score, Space, Stage,
    Threshold, Tuning, Walk,
};
use gridsmith_run::{Control, Random};

use super::cheapen::cheapen;
use super::islands::graft;
use super::runs::State;
use super::{ranking, schedule};
use crate::reactor::Answer;
use crate::reactor::evaluate::remove_idle_parts;
use crate::reactor::presolve::{Carried, Reactor, design_of};
use crate::reactor::simulate::{Kind, Metrics, Model, Simulator};

/// One thread's state, with the tables that it is for if those are of one period of a pattern.
pub struct Work {
    state: State,
    period: Option<Box<Reactor>>,
}

impl Work {
    #[inline]
    fn on<'a>(&'a mut self, map: &'a Reactor) -> (&'a Reactor, &'a mut State) {
        (self.period.as_deref().unwrap_or(map), &mut self.state)
    }
}

fn score_by_pools(model: &Model, simulator: &Simulator) -> Score {
    let violation = simulator.plant.overload().heat + simulator.plant.money_violation(model);
    ranking::priced_score(Metrics { violation, ..simulator.metrics(model) }, &Stage::default())
}

/// Single edits are scored by their pools, which is a bound. The search itself judges its moves in batches.
impl Evaluator for Reactor {
    type State = Work;
    type Extra = Carried;

    fn state(&self, space: &Space) -> Result<Work, LayoutError> {
        let period = self.period(space).map(Box::new);
        Ok(Work { state: State::new(period.as_deref().unwrap_or(self)), period })
    }

    fn load(&self, work: &mut Work, design: &Design<Carried>) -> Score {
        let (reactor, State { simulator, .. }) = work.on(self);
        reactor.put(simulator, design);
        let sunk = if design.extra.levels.is_empty() {
            simulator.measure(&reactor.model);
            simulator.plant.sunk
        } else {
            design.extra.sunk
        };
        // Ticks keep the plant's own sum, which starts from nothing.
        let own = std::mem::replace(&mut simulator.plant.sunk, sunk);
        let score = score_by_pools(&reactor.model, simulator);
        simulator.plant.sunk = own;
        score
    }

    fn edit(&self, work: &mut Work, edits: &[Edit], _: &Threshold) -> Option<Score> {
        let (Reactor { model, .. }, State { simulator, .. }) = work.on(self);
        edits
            .iter()
            .for_each(|it| simulator.plant.set(model, model.site(it.tile.index()), Kind(it.new)));
        Some(score_by_pools(model, simulator))
    }

    fn undo(&self, work: &mut Work, edits: &[Edit]) {
        let (Reactor { model, .. }, State { simulator, .. }) = work.on(self);
        edits
            .iter()
            .for_each(|it| simulator.plant.set(model, model.site(it.tile.index()), Kind(it.old)));
    }
}

impl Game for Reactor {
    type Answer = Answer;

    fn space(&self) -> &Space {
        &self.space
    }

    fn referee(
        &self,
        design: &Design<Carried>,
        _: Patience,
        control: &dyn Control,
    ) -> Option<(Answer, Rank)> {
        let layout = self.model.layout(self.kinds(design));
        let answer = self.proofs.prove(&self.scenario, layout, control)?;
        let rank = ranking::answer_rank(&self.scenario, &answer, self.floor);
        Some((answer, rank))
    }

    fn has_patterns(&self) -> bool {
        self.has_patterns
    }

    fn tuning(&self) -> Tuning {
        schedule::tuning(self)
    }

    fn fits(&self, carried: &Carried) -> bool {
        [0, self.model.void().into()].contains(&carried.levels.len())
            && carried.weights.len() <= usize::from(self.model.void()) + 1
    }

    fn prune(&self, design: &mut Design<Carried>) -> bool {
        let mut layout = self.model.layout(self.kinds(design));
        // Under a limit, taking out what the player has is a change like any other.
        if !self.is_limited {
            remove_idle_parts(&self.scenario, &mut layout);
        }
        design.parts = design_of(&layout).parts;
        true
    }

    fn cheapen(
        &self,
        work: &mut Work,
        design: &Design<Carried>,
        control: &dyn Control,
    ) -> Option<Design<Carried>> {
        self.put(&mut work.state.simulator, design);
        cheapen(self, &mut work.state.simulator, control);
        let mut cheaper = self.take(&work.state.simulator);
        self.prune(&mut cheaper);
        (cheaper.parts != design.parts).then_some(cheaper)
    }

    fn rank(&self, score: &Score, stage: &Stage) -> Rank {
        ranking::rank(self, score, stage)
    }

    fn focus(
        &self,
        work: &mut Work,
        design: &Design<Carried>,
        random: &mut Random,
    ) -> Option<Tile> {
        work.state.focus(self, design, random)
    }

    fn splice(&self, design: &mut Design<Carried>, donor: &Design<Carried>, tiles: &[Tile]) {
        let sites: Vec<_> = tiles.iter().map(|tile| self.model.site(tile.index())).collect();
        graft(self, design, donor, &sites);
    }

    fn prepare(&self, work: &mut Work, run: &mut Run<Carried>, random: &mut Random) {
        let (reactor, state) = work.on(self);
        state.prepare(reactor, run, random);
    }

    fn try_moves(&self, work: &mut Work, walk: &mut Walk<Carried>, random: &mut Random) {
        let (reactor, state) = work.on(self);
        state.try_moves(reactor, walk, random);
    }

    /// Pools cannot show that a layout is stable, so designs are offered only after they have been ticked.
    fn confirm(&self, _: &mut Work) -> Option<Carried> {
        None
    }

    fn finish(&self, work: &mut Work, walk: &mut Walk<Carried>, _: &mut Random) -> Carried {
        let (reactor, state) = work.on(self);
        state.finish(reactor, walk)
    }
}
