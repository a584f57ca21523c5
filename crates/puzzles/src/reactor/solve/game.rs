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
use super::runs::State;
use super::{ranking, schedule};
use crate::reactor::Answer;
use crate::reactor::evaluate::remove_idle_parts;
use crate::reactor::presolve::{Carried, Reactor, design_of};
use crate::reactor::simulate::{Kind, Metrics, Model, Simulator};

fn score_by_pools(model: &Model, simulator: &Simulator) -> Score {
    let violation = simulator.plant.overload().heat + simulator.plant.money_violation(model);
    ranking::priced_score(Metrics { violation, ..simulator.metrics(model) }, &Stage::default())
}

/// Single edits are scored by their pools, which is a bound. The search itself judges its moves in batches.
impl Evaluator for Reactor {
    type State = State;
    type Extra = Carried;

    fn state(&self, _: &Space) -> Result<State, LayoutError> {
        Ok(State::new(self))
    }

    fn load(&self, State { simulator, .. }: &mut State, design: &Design<Carried>) -> Score {
        self.put(simulator, design);
        let sunk = if design.extra.levels.is_empty() {
            simulator.measure(&self.model);
            simulator.plant.sunk
        } else {
            design.extra.sunk
        };
        // Ticks keep the plant's own sum, which starts from nothing.
        let own = std::mem::replace(&mut simulator.plant.sunk, sunk);
        let score = score_by_pools(&self.model, simulator);
        simulator.plant.sunk = own;
        score
    }

    fn edit(&self, state: &mut State, edits: &[Edit], _: &Threshold) -> Option<Score> {
        let (model, plant) = (&self.model, &mut state.simulator.plant);
        edits.iter().for_each(|it| plant.set(model, model.site(it.tile.index()), Kind(it.new)));
        Some(score_by_pools(model, &state.simulator))
    }

    fn undo(&self, state: &mut State, edits: &[Edit]) {
        let (model, plant) = (&self.model, &mut state.simulator.plant);
        edits.iter().for_each(|it| plant.set(model, model.site(it.tile.index()), Kind(it.old)));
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

    fn tuning(&self) -> Tuning {
        schedule::tuning(self)
    }

    fn fits(&self, carried: &Carried) -> bool {
        [0, self.model.void().into()].contains(&carried.levels.len())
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
        state: &mut State,
        design: &Design<Carried>,
        control: &dyn Control,
    ) -> Option<Design<Carried>> {
        self.put(&mut state.simulator, design);
        cheapen(self, &mut state.simulator, control);
        let mut cheaper = self.take(&state.simulator);
        self.prune(&mut cheaper);
        (cheaper.parts != design.parts).then_some(cheaper)
    }

    fn rank(&self, score: &Score, stage: &Stage) -> Rank {
        ranking::rank(self, score, stage)
    }

    fn focus(
        &self,
        state: &mut State,
        design: &Design<Carried>,
        random: &mut Random,
    ) -> Option<Tile> {
        state.focus(self, design, random)
    }

    fn splice(&self, design: &mut Design<Carried>, donor: &Design<Carried>, tiles: &[Tile]) {
        for tile in tiles {
            design.parts[tile.index()] = donor.parts[tile.index()];
            let site = usize::from(self.model.site(tile.index()));
            if let Some((own, &given)) =
                design.extra.levels.get_mut(site).zip(donor.extra.levels.get(site))
            {
                *own = given;
            }
        }
    }

    fn prepare(&self, state: &mut State, run: &mut Run<Carried>, random: &mut Random) {
        state.prepare(self, run, random);
    }

    fn try_moves(&self, state: &mut State, walk: &mut Walk<Carried>, random: &mut Random) {
        state.try_moves(self, walk, random);
    }

    /// Pools cannot show that a layout is stable, so designs are offered only after they have been ticked.
    fn confirm(&self, _: &mut State) -> Option<Carried> {
        None
    }

    fn finish(&self, state: &mut State, walk: &mut Walk<Carried>, _: &mut Random) -> Carried {
        state.finish(self, walk)
    }
}
