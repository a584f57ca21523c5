//! The driver of the methods that hold one state and commit to one move at a time.

use std::fmt;
use std::ops::Deref;

use gridsmith_run::{Control, Progress, Random, StopReason};

use crate::expander::Expander;
use crate::pace::Pace;
use crate::problem::replay;
use crate::retreat::Retreat;
use crate::{Problem, Search};

/// What a [`Policy`] is asked.
pub(crate) struct Turn<'a, P: Problem> {
    pub problem: &'a P,
    pub state: &'a P::State,
    /// The moves that a whole line has from here; at least 1.
    pub remaining: usize,
    /// The work that the budget has for this turn, if it has a limit.
    pub allowance: Option<f64>,
    pub control: &'a dyn Control,
}

pub(crate) trait Policy<P: Problem> {
    /// The move to make, unless there is none. It adds what it did to `work`.
    fn choose(&mut self, turn: &Turn<P>, work: &mut u64) -> Option<P::Move>;

    /// Called after backtracking, to drop any plan.
    fn forget(&mut self) {}
}

/// How a trial line ended. A longer line beats a shorter, whatever their ranks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct LineValue {
    pub length: usize,
    pub rank: i32,
}

impl LineValue {
    /// A goal beats every line that has none, and a near goal beats a far one. An end counts as a line that
    /// got to the `horizon`.
    pub fn of<P: Problem>(
        problem: &P,
        horizon: usize,
        state: &P::State,
        length: usize,
        rank: i32,
    ) -> Self {
        if problem.is_goal(state) {
            return Self { length: usize::MAX - length, rank };
        }
        Self {
            length: if problem.is_end(state) { horizon.min(usize::MAX / 2) } else { length },
            rank,
        }
    }
}

/// `H` holds the problem: a reference, or a pointer that owns it.
pub(crate) struct Walk<P: Problem, H, C> {
    problem: H,
    policy: C,
    line: Vec<P::Move>,
    state: P::State,
    work: u64,
    pace: Pace,
    retreat: Retreat<P::Move>,
    has_given_up: bool,
}

impl<P: Problem, H: Deref<Target = P>, C: Policy<P>> Walk<P, H, C> {
    pub fn new(problem: H, policy: C, retreat: Retreat<P::Move>) -> Self {
        Self {
            state: problem.start(),
            problem,
            policy,
            line: Vec::new(),
            work: 0,
            pace: Pace::default(),
            retreat,
            has_given_up: false,
        }
    }

    fn advance(&mut self, choice: P::Move) {
        self.state = self.problem.play(&self.state, choice);
        self.line.push(choice);
    }

    /// Takes moves back, and then one of the best few at random, so as not to repeat the same line.
    fn back_out(&mut self) {
        let Some(attempt) = self.retreat.dead_end(&self.line) else {
            return self.has_given_up = true;
        };
        let mut random = Random::stream(self.work, &[attempt.into()]);
        let distance = 1 + random.below(4 * (1 + attempt as usize));
        self.line.truncate(self.line.len().saturating_sub(distance));
        self.state = replay(&*self.problem, &self.line);
        self.policy.forget();
        let mut expander = Expander::default();
        self.work += expander.expand(&*self.problem, &self.state, None);
        expander.children.truncate(2 + attempt as usize / 4);
        if let Some(child) = random.pick(&expander.children) {
            self.advance(child.choice);
        }
    }
}

impl<P: Problem, H, C> fmt::Debug for Walk<P, H, C> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = formatter.debug_struct("Walk");
        fields.field("depth", &self.line.len()).field("work", &self.work).finish_non_exhaustive()
    }
}

impl<P: Problem, H: Deref<Target = P>, C: Policy<P>> Search<P> for Walk<P, H, C> {
    fn step(&mut self, control: &dyn Control) -> bool {
        if self.stop_reason(control).is_some() {
            return false;
        }
        let (problem, state) = (&*self.problem, &self.state);
        let remaining = problem.depth() - self.line.len();
        let (spent, work_before) = (control.spent(self.work), self.work);
        let allowance = self.pace.allowance(spent, self.line.len(), problem.depth());
        let turn = Turn { problem, state, remaining, allowance, control };
        let choice = self.policy.choose(&turn, &mut self.work);
        self.pace.record(spent, (self.work - work_before) as f64);
        match choice {
            Some(choice) => self.advance(choice),
            None => self.back_out(),
        }
        self.has_given_up |= self.retreat.charge(self.line.len(), self.work - work_before);
        true
    }

    fn stop_reason(&self, control: &dyn Control) -> Option<StopReason> {
        if self.problem.is_goal(&self.state) {
            Some(StopReason::Target)
        } else if self.line.len() >= self.problem.depth() || self.problem.is_end(&self.state) {
            Some(StopReason::Finished)
        } else if self.has_given_up {
            Some(StopReason::DeadEnd)
        } else {
            control.stop_reason(self.work)
        }
    }

    fn line(&self) -> Vec<P::Move> {
        if self.problem.is_goal(&self.state) || self.problem.is_end(&self.state) {
            return self.line.clone();
        }
        self.retreat.longer_of(self.line.clone())
    }

    fn end_state(&self) -> P::State {
        replay(&*self.problem, &self.line())
    }

    fn depth(&self) -> usize {
        self.line.len()
    }

    fn leader(&self) -> P::State {
        self.state.clone()
    }

    fn progress(&self) -> Progress {
        let score = self.problem.score(&self.state);
        Progress::new(self.work, score, score)
    }
}
