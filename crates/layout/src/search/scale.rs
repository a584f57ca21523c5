//! Temperatures and penalty weights, in the units of a game's scores.

use gridsmith_run::Random;
use serde::{Deserialize, Serialize};

use crate::penalty::{Adaptation, Target};
use crate::region::{geometric, log_uniform};
use crate::{CONSTRAINTS, Score, tuned};

/// A weight stays within this factor of its first guess.
const WEIGHT_RANGE: f64 = 100.0;

/// The units of a game's scores.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Scale {
    /// What a typical move loses on a good layout.
    pub loss: f64,
    /// What a unit of each violation costs, and what it was first guessed to.
    pub weights: [f64; CONSTRAINTS],
    first_weights: [f64; CONSTRAINTS],
    /// Whether any move has been seen to break a constraint.
    #[serde(default)]
    pub is_constrained: bool,
}

impl Scale {
    /// Weights at which a typical change in each violation costs as much as a typical change in value.
    pub fn guess(samples: &[(Score, Score)]) -> Self {
        let typical = |of: &dyn Fn(&Score) -> f64| {
            median(samples.iter().map(|(before, after)| (of(after) - of(before)).abs()))
                .unwrap_or(1.0)
        };
        let loss = typical(&|score| score.value);
        let weights = std::array::from_fn(|it| loss / typical(&|score| score.violations[it]));
        Self { loss, weights, first_weights: weights, is_constrained: false }
    }

    /// Moves the typical loss towards that of these moves, each a score before and after.
    pub fn measure_loss(&mut self, samples: &[(Score, Score)]) {
        let loss = |(before, after): &(Score, Score)| {
            before.penalised(&self.weights) - after.penalised(&self.weights)
        };
        let measured = median(samples.iter().map(loss)).unwrap_or(self.loss);
        self.loss = geometric((self.loss, measured), 0.7);
        self.is_constrained |= samples.iter().any(|(_, after)| !after.is_feasible());
    }

    pub fn target(&self, value: f64, random: &mut Random) -> Target {
        Target { value, headroom: self.loss * log_uniform(tuned::HEADROOM, random) }
    }

    /// From cold at 0, where a layout has set, to hot at 1, where it melts.
    pub fn temperature(&self, heat: f64) -> f64 {
        self.loss * geometric((tuned::COLD, tuned::HOT), heat)
    }

    pub fn adaptation(&self) -> Adaptation {
        let bounds =
            self.first_weights.map(|weight| (weight / WEIGHT_RANGE, weight * WEIGHT_RANGE));
        Adaptation { bounds, cold: self.temperature(0.0) }
    }

    /// Takes in the weights at the end of a run. A long run carries on with them; a short one's count for less.
    pub fn learn(&mut self, weights: [f64; CONSTRAINTS], is_long: bool) {
        for (weight, last) in self.weights.iter_mut().zip(weights) {
            *weight = geometric((*weight, last), if is_long { 1.0 } else { 0.3 });
        }
    }
}

/// The middle of the numbers that are above 0.
fn median(numbers: impl Iterator<Item = f64>) -> Option<f64> {
    let mut numbers: Vec<f64> = numbers.filter(|&it| it > 0.0 && it.is_finite()).collect();
    numbers.sort_by(f64::total_cmp);
    numbers.get(numbers.len() / 2).copied()
}
