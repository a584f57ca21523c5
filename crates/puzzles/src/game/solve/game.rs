//! A problem as the engine's game.
//!
//! The engine looks at the clock between batches of moves, and a rules file can make one move as dear as a whole grid.
//! So the steps are counted, and past an allowance the rest of a batch is refused untried. That does not depend on the
//! clock, so a run under a budget of work still repeats.

use gridsmith_layout::{
    Design, Edit, Evaluator, Game, LayoutError, Patience, Rank, Score, Space, Threshold, Walk,
};
use gridsmith_run::{Control, Random};

use crate::game::evaluate::State;
use crate::game::format::Layout;
use crate::game::problem::Problem;

/// The steps for a batch of moves, and for what follows a load: calibrating, or taking out idle parts.
const BATCH_STEPS: usize = 2_000_000;
const LOAD_STEPS: usize = 50_000_000;

/// A layout that the referee has passed.
#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    layout: Layout,
    score: f64,
    totals: Vec<(String, f64)>,
}

impl Answer {
    /// What to build where.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// The value of the goal.
    pub fn score(&self) -> f64 {
        self.score
    }

    /// The totals, in the file's order.
    pub fn totals(&self) -> &[(String, f64)] {
        &self.totals
    }
}

pub struct Metered(pub Problem);

pub struct MeteredState {
    state: State,
    /// The count of steps at which it starts to refuse.
    until: usize,
}

impl Evaluator for Metered {
    type State = MeteredState;
    type Extra = ();

    fn state(&self, space: &Space) -> Result<MeteredState, LayoutError> {
        Ok(MeteredState { state: self.0.state(space)?, until: 0 })
    }

    fn load(&self, metered: &mut MeteredState, design: &Design) -> Score {
        let score = self.0.load(&mut metered.state, design);
        metered.state.reset_work();
        metered.until = LOAD_STEPS;
        score
    }

    #[inline]
    fn edit(
        &self,
        metered: &mut MeteredState,
        edits: &[Edit],
        threshold: &Threshold,
    ) -> Option<Score> {
        if metered.state.work() > metered.until {
            None
        } else {
            self.0.edit(&mut metered.state, edits, threshold)
        }
    }

    #[inline]
    fn undo(&self, metered: &mut MeteredState, edits: &[Edit]) {
        self.0.undo(&mut metered.state, edits);
    }

    #[inline]
    fn keep(&self, metered: &mut MeteredState, edits: &[Edit]) {
        self.0.keep(&mut metered.state, edits);
    }
}

impl Game for Metered {
    type Answer = Answer;

    fn space(&self) -> &Space {
        self.0.space()
    }

    fn referee(
        &self,
        design: &Design,
        _: Patience,
        control: &dyn Control,
    ) -> Option<(Answer, Rank)> {
        let judged = self.0.judge_parts(&design.parts, control)?;
        let answer = Answer {
            score: judged.score?,
            totals: judged.totals,
            layout: self.0.layout_of(&design.parts),
        };
        let rank = Rank::from(self.0.sign() * answer.score);
        Some((answer, rank))
    }

    fn has_patterns(&self) -> bool {
        !self.0.program.uses_position
    }

    #[inline]
    fn try_moves(&self, metered: &mut MeteredState, walk: &mut Walk, random: &mut Random) {
        metered.state.reset_work();
        metered.until = BATCH_STEPS;
        walk.try_batch(self, metered, random);
    }
}
