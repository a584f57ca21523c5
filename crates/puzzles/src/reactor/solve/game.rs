//! Reactor Idle as a game of `gridsmith-layout`, with the tuned tick as its evaluator.
//!
//! A design carries its heat and water along, so that a change needs a few ticks and not a whole run. Its value is its
//! power, and its violation the heat that it cannot convert, both in units of one tile's share of the power.

use gridsmith_grid::Tile;
use gridsmith_layout::{
    Design, Edit, Evaluator, Game, LayoutError, Patience, Rank, Run, Score, Space, Stage,
    Threshold, Tuning, Walk,
};
use gridsmith_run::{Control, Random};

use super::runs::State;
use super::{ranking, tuned};
use crate::reactor::evaluate::remove_idle_parts;
use crate::reactor::presolve::{Carried, Reactor, design_of};
use crate::reactor::simulate::{Kind, Plant};
use crate::reactor::{Answer, Estimate};

fn score_by_pools(plant: &Plant, sunk: f32) -> Score {
    Score::new((plant.totals.power - sunk).into()).with_violation(0, plant.overload().heat.into())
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
        let is_cold = design.extra.levels.is_empty();
        let sunk = if is_cold { simulator.measure(&self.model).sunk } else { design.extra.sunk };
        score_by_pools(&simulator.plant, sunk)
    }

    fn edit(&self, state: &mut State, edits: &[Edit], _: &Threshold) -> Option<Score> {
        let (model, plant) = (&self.model, &mut state.simulator.plant);
        edits.iter().for_each(|it| plant.set(model, model.site(it.tile.index()), Kind(it.new)));
        Some(score_by_pools(plant, plant.sunk))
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
        let estimate = crate::reactor::Evaluator::new(&self.scenario).evaluate(&layout);
        matches!(estimate, Estimate::Accept(_)).then_some(())?;
        let answer = Answer::prove(&self.scenario, layout, control)?;
        let rank = answer.power().into();
        Some((answer, rank))
    }

    fn tuning(&self) -> Tuning {
        tuned::tuning(&self.space)
    }

    fn fits(&self, carried: &Carried) -> bool {
        [0, self.model.void().into()].contains(&carried.levels.len())
    }

    fn prune(&self, design: &mut Design<Carried>) -> bool {
        let mut layout = self.model.layout(self.kinds(design));
        remove_idle_parts(&self.scenario, &mut layout);
        design.parts = design_of(&layout).parts;
        true
    }

    fn rank(&self, score: &Score, stage: &Stage) -> Rank {
        ranking::rank(score, stage)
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
