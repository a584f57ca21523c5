//! Temperatures and penalty weights, found from the sizes of the effects of moves.

use serde::{Deserialize, Serialize};

use super::problem::Problem;
use super::worker::Worker;
use crate::region::geometric;
use crate::tuned;
use crate::walk::Adaptation;
use crate::{CONSTRAINTS, Design, EMPTY, Edit, Game, Score, Threshold};

/// How many moves are sampled on a layout.
const SAMPLES: usize = 300;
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
}

impl Scale {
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

impl<G: Game> Worker<'_, G> {
    /// Sets the chain's scale: at first from random layouts, and later from its own.
    pub fn calibrate(&mut self) {
        if !self.problem.tuning.calibrates {
            return;
        }
        let (mut scale, samples) = match self.chain.scale {
            Some(scale) => (scale, self.sample(&self.chain.current.design.clone())),
            None => {
                let samples = [0.5, 1.0].map(|density| self.scattered(density));
                let samples = samples.map(|design| self.sample(&design)).concat();
                (guess(&samples), samples)
            }
        };
        let loss = |(before, after): &(Score, Score)| {
            before.penalised(&scale.weights) - after.penalised(&scale.weights)
        };
        let measured = median(samples.iter().map(loss)).unwrap_or(scale.loss);
        scale.loss = geometric((scale.loss, measured), 0.7);
        self.chain.scale = Some(scale);
    }

    /// Random parts on this share of the free tiles.
    fn scattered(&mut self, density: f64) -> Design<G::Extra> {
        let sites = &self.problem.sites;
        let part = |_| self.random.pick(&sites.palette).filter(|_| self.random.chance(density));
        let parts: Vec<_> =
            sites.space.size().tiles().map(part).map(|it| *it.unwrap_or(&EMPTY)).collect();
        sites.space.conformed_to(&parts, sites.required()).into()
    }

    /// The scores before and after random changes of one tile, where both are valid.
    fn sample(&mut self, design: &Design<G::Extra>) -> Vec<(Score, Score)> {
        let Problem { game, sites, .. } = self.problem;
        let before = game.load(self.state, design);
        let mut try_one = || {
            let (&tile, &new) = (self.random.pick(&sites.free)?, self.random.pick(&sites.palette)?);
            let edit = Edit { tile, old: design.parts[tile.index()], new };
            if edit.old == new || !sites.space.may_stand(new, tile) || self.control.should_stop() {
                return None;
            }
            let after = game.edit(self.state, &[edit], &Threshold::ANY);
            game.undo(self.state, &[edit]);
            after.filter(|after| before.is_valid() && after.is_valid()).map(|after| (before, after))
        };
        (0..SAMPLES).filter_map(|_| try_one()).collect()
    }
}

/// Weights at which a typical change in each violation costs as much as a typical change in value.
fn guess(samples: &[(Score, Score)]) -> Scale {
    let typical = |of: &dyn Fn(&Score) -> f64| {
        median(samples.iter().map(|(before, after)| (of(after) - of(before)).abs())).unwrap_or(1.0)
    };
    let loss = typical(&|score| score.value);
    let weights = std::array::from_fn(|it| loss / typical(&|score| score.violations[it]));
    Scale { loss, weights, first_weights: weights }
}
