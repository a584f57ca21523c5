//! Adaptive operator selection by probability matching: a choice is made as often as it has lately paid.

use gridsmith_run::Random;
use serde::{Deserialize, Serialize};

/// What is kept of the record at each new trial.
const MEMORY: f64 = 0.99;
/// However little a choice pays, it has this share of its prior weight.
const FLOOR: f64 = 0.15;

/// The recent reward and effort of each of some choices. Effort is counted in work, never in time.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Bandit(Vec<Arm>);

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Arm {
    reward: f64,
    effort: f64,
    trials: f64,
}

impl Bandit {
    /// Notes a trial of `choice`.
    pub fn record(&mut self, choice: usize, reward: f64, effort: u64) {
        self.0.resize(self.0.len().max(choice + 1), Arm::default());
        for Arm { reward, effort, trials } in &mut self.0 {
            [reward, effort, trials].into_iter().for_each(|it| *it *= MEMORY);
        }
        let arm = &mut self.0[choice];
        arm.reward += reward;
        arm.effort += effort as f64;
        arm.trials += 1.0;
    }

    /// The factor on each choice's prior weight: its reward for a unit of effort, over that of all together.
    pub fn factors(&self) -> impl Iterator<Item = f64> + Clone {
        let sum = |of: fn(&Arm) -> f64| self.0.iter().map(of).sum::<f64>();
        let (reward, effort, trials) =
            (sum(|it| it.reward), sum(|it| it.effort), sum(|it| it.trials));
        // Each choice starts as if it had done as well as the mean, for one trial or one unit of reward.
        let (rate, doubt) = (reward / effort, (reward / trials).max(1.0));
        let factor = move |arm: &Arm| (arm.reward + doubt) / (arm.effort * rate + doubt);
        let factors = self.0.iter().map(factor).map(|it| if it.is_finite() { it } else { 1.0 });
        factors.chain(std::iter::repeat(1.0)).map(|factor| FLOOR + factor.max(0.0))
    }

    /// Draws one of the choices, which have these `priors`.
    pub fn choose(&self, priors: impl Iterator<Item = f64> + Clone, random: &mut Random) -> usize {
        let weights = priors.zip(self.factors()).map(|(prior, factor)| prior * factor);
        pick(weights, random.unit())
    }

    /// Draws one of `count` choices that are equally likely beforehand.
    pub fn choose_among(&self, count: usize, random: &mut Random) -> usize {
        self.choose(std::iter::repeat_n(1.0, count), random)
    }
}

/// The first weight at which the running sum passes `share` of the whole.
pub(crate) fn pick(mut weights: impl Iterator<Item = f64> + Clone, share: f64) -> usize {
    let mut left = share * weights.clone().sum::<f64>();
    let passes = |weight: f64| {
        left -= weight;
        left < 0.0
    };
    weights.position(passes).unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_pays_for_its_effort_is_chosen_most_and_nothing_is_given_up() {
        let (mut bandit, mut random, mut counts) = (Bandit::default(), Random::new(1), [0; 4]);
        for _ in 0..4000 {
            let choice = bandit.choose([1.0, 1.0, 1.0, 0.0].into_iter(), &mut random);
            let (reward, effort) = [(1.0, 10), (1.0, 100), (0.0, 10)][choice];
            bandit.record(choice, reward, effort);
            counts[choice] += 1;
        }
        assert!(counts[0] > 3000 && counts[1] > 100 && counts[2] > 100, "{counts:?}");
    }
}
