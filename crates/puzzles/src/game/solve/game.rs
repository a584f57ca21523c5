//! A problem as the engine's game.
//!
//! The engine looks at the clock between batches of moves, and a rules file can make one move as dear as a whole grid.
//! So the steps are counted, and past an allowance the rest of a batch is refused untried. That does not depend on the
//! clock, so a run under a budget of work still repeats.

use std::sync::{Mutex, PoisonError};

use gridsmith_layout::{
    Design, Edit, Evaluator, Game, LayoutError, Patience, Rank, Score, Space, Threshold, Walk,
};
use gridsmith_run::{Control, Random};

use crate::game::evaluate::State;
use crate::game::format::Layout;
use crate::game::judgement::Judgement;
use crate::game::problem::Problem;

/// The steps for a batch of moves, and for what follows a load: calibrating, or taking out idle parts.
const BATCH_STEPS: usize = 2_000_000;
const LOAD_STEPS: usize = 25_000_000;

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

pub struct Metered {
    pub problem: Problem,
    /// The last layout that was judged, with its verdict. The engine often asks twice running.
    last: Mutex<(Vec<u8>, Option<Answer>)>,
}

impl Metered {
    pub fn new(problem: &Problem) -> Self {
        Self { problem: problem.clone(), last: Mutex::default() }
    }

    fn answer(&self, parts: &[u8], control: &dyn Control) -> Option<Answer> {
        let last = || self.last.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = Some(last()).filter(|it| it.0 == parts) {
            return known.1.clone();
        }
        let Judgement { score, totals, .. } = self.problem.judge_parts(parts, control)?;
        let answer =
            score.map(|score| Answer { score, totals, layout: self.problem.layout_of(parts) });
        *last() = (parts.into(), answer.clone());
        answer
    }
}

pub struct MeteredState {
    state: State,
    /// The count of steps at which it starts to refuse.
    until: usize,
}

impl Evaluator for Metered {
    type State = MeteredState;
    type Extra = ();

    fn state(&self, space: &Space) -> Result<MeteredState, LayoutError> {
        Ok(MeteredState { state: self.problem.state(space)?, until: 0 })
    }

    fn load(&self, metered: &mut MeteredState, design: &Design) -> Score {
        let score = self.problem.load(&mut metered.state, design);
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
            self.problem.edit(&mut metered.state, edits, threshold)
        }
    }

    #[inline]
    fn undo(&self, metered: &mut MeteredState, edits: &[Edit]) {
        self.problem.undo(&mut metered.state, edits);
    }

    #[inline]
    fn keep(&self, metered: &mut MeteredState, edits: &[Edit]) {
        self.problem.keep(&mut metered.state, edits);
    }
}

impl Game for Metered {
    type Answer = Answer;

    fn space(&self) -> &Space {
        self.problem.space()
    }

    fn referee(
        &self,
        design: &Design,
        _: Patience,
        control: &dyn Control,
    ) -> Option<(Answer, Rank)> {
        let answer = self.answer(&design.parts, control)?;
        let rank = Rank::from(self.problem.sign() * answer.score);
        Some((answer, rank))
    }

    fn has_patterns(&self) -> bool {
        !self.problem.program.uses_position
    }

    #[inline]
    fn try_moves(&self, metered: &mut MeteredState, walk: &mut Walk, random: &mut Random) {
        metered.state.reset_work();
        metered.until = BATCH_STEPS;
        walk.try_batch(self, metered, random);
    }
}
