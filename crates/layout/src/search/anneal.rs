//! The second phase of an epoch: one long fall in temperature over the whole grid, a slice in each generation.

use super::worker::Worker;
use crate::tuned;
use crate::{Game, Operator};

impl<G: Game> Worker<'_, G> {
    pub fn anneal(&mut self, is_first: bool, has_probed: bool) {
        let operator = if is_first { self.choose_start(has_probed) } else { Operator::Continue };
        let phase_effort = self.stage.epoch_effort * self.problem.tuning.annealing;
        let ahead = self.stage.progress + self.stage.effort_left as f64 / phase_effort;
        let [first, last] =
            [self.stage.progress, ahead].map(|it| self.chain.hot * (1.0 - it.min(1.0)));

        let mut run = self.plan(operator, self.chain.current.design.clone(), first);
        if let Some(scale) = &self.chain.scale {
            run.temperatures.1 = scale.temperature(last);
            if let Some(value) = self.stage.incumbent.filter(|_| self.chain.is_targeted) {
                run.target = scale.target(value, self.random);
            }
        }
        run.quenches = false;
        self.chain.current = self.run(run, self.chain.symmetry).last;
    }

    /// Starts from the best probe, from the best answer, or afresh under a symmetry that has done well.
    fn choose_start(&mut self, has_probed: bool) -> Operator {
        let problem = self.problem;
        let before = std::mem::replace(&mut self.chain.incumbent, self.stage.incumbent);
        self.chain.is_targeted = before.is_some()
            && before == self.stage.incumbent
            && self.chain.scale.is_some_and(|it| it.is_constrained)
            && self.random.chance(tuned::TARGETED);
        if !has_probed {
            (self.chain.symmetry, self.chain.hot) = (0, 1.0);
            return Operator::Reheat;
        }
        let from_incumbent = if problem.next.is_last_epoch() {
            tuned::LAST_FROM_INCUMBENT
        } else {
            tuned::FROM_INCUMBENT
        };
        let warm = tuned::WARM + 0.3 * self.random.unit();
        if let Some(incumbent) = &problem.incumbent
            && self.random.chance(from_incumbent)
        {
            (self.chain.current, self.chain.symmetry, self.chain.hot) =
                (incumbent.clone(), 0, warm - 0.2);
        } else if self.chain.hot == 1.0 && self.random.chance(tuned::AFRESH) {
            let symmetries = problem.sites.symmetries.len();
            self.chain.symmetry =
                self.chain.bandits.symmetries.choose_among(symmetries, self.random);
            self.chain.hot = tuned::AFRESH_HEAT;
        } else {
            self.chain.hot = self.chain.hot.min(warm);
        }
        Operator::Reheat
    }
}
