//! The referee's latest answers. A search asks about a layout twice, and a proof can take a good part of a second.

use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard, PoisonError};

use gridsmith_run::Control;

use super::{Answer, Estimate, Evaluator, Layout, Scenario};

/// More than any population submits in one generation.
const KEPT: usize = 64;

/// Answers for one scenario.
#[derive(Debug, Default)]
pub struct Proofs(Mutex<VecDeque<Answer>>);

impl Proofs {
    fn answers(&self) -> MutexGuard<'_, VecDeque<Answer>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// As [`Answer::prove`].
    pub fn prove(
        &self,
        scenario: &Scenario,
        layout: Layout,
        control: &dyn Control,
    ) -> Option<Answer> {
        if let Some(known) = self.answers().iter().find(|it| *it.layout() == layout) {
            return Some(known.clone());
        }
        matches!(Evaluator::new(scenario).evaluate(&layout), Estimate::Accept(_)).then_some(())?;
        let answer = Answer::prove(scenario, layout, control)?;
        let mut answers = self.answers();
        answers.truncate(KEPT - 1);
        answers.push_front(answer.clone());
        Some(answer)
    }
}
