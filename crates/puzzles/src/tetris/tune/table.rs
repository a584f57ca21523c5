//! The network's table in floating point, updated by Adagrad with one decaying sum of squares for each entry.

use gridsmith_run::Random;

use crate::tetris::evaluate::features::{self, CONSTANT, ENTRIES, GAIN};
use crate::tetris::evaluate::network::{GAIN_UNIT, HIDDEN, Network, SUM_UNIT};
use crate::tetris::parameters::training::{
    EPSILON, FIRST_GAIN, INITIAL_SPREAD, LEARNING_RATE, OTHER_GAINS, SQUARES_DECAY,
};

pub type Vector = [f32; HIDDEN];

#[inline(always)]
pub fn add_scaled(sum: &mut Vector, term: &Vector, factor: f32) {
    for unit in 0..HIDDEN {
        sum[unit] += factor * term[unit];
    }
}

/// A gradient, pointing downhill, that is ready to be applied to any entry.
pub struct Step {
    gradient: Vector,
    square: f32,
    rate: f32,
    epsilon: f32,
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Aligned(Vector);

#[derive(Clone)]
pub struct Table {
    entries: Vec<Aligned>,
    /// For each entry, the sum of the squares of its recent gradients.
    square_sums: Vec<f32>,
}

impl Table {
    pub fn first_guess(random: &mut Random) -> Self {
        let mut entries = vec![Aligned([0.0; HIDDEN]); ENTRIES];
        for (feature, Aligned(entry)) in entries.iter_mut().enumerate().take(CONSTANT + GAIN) {
            if feature >= CONSTANT {
                // Units differ only by when the context turns them on, until they have learned more.
                entry.fill_with(|| INITIAL_SPREAD * (random.unit() as f32 - 0.5));
            }
            entry[0] = features::first_guess(feature) / FIRST_GAIN;
        }
        entries[CONSTANT + GAIN].0 = std::array::from_fn(|unit| match unit {
            0 => FIRST_GAIN,
            _ if unit % 2 == 0 => OTHER_GAINS,
            _ => -OTHER_GAINS,
        });
        Self { entries, square_sums: vec![0.0; ENTRIES] }
    }

    #[inline(always)]
    pub fn add_to(&self, sums: &mut Vector, feature: usize) {
        add_scaled(sums, &self.entries[feature].0, 1.0);
    }

    #[inline(always)]
    pub fn step(&self, gradient: Vector, rate: f32) -> Step {
        let mut squares = [0.0; 8];
        for part in gradient.as_chunks::<8>().0 {
            (0..8).for_each(|lane| squares[lane] += part[lane] * part[lane]);
        }
        Step {
            gradient,
            square: squares.iter().sum(),
            rate: rate * LEARNING_RATE,
            epsilon: EPSILON,
        }
    }

    #[inline(always)]
    pub fn gain_step(&self, gradient: Vector, rate: f32) -> Step {
        Step { epsilon: EPSILON / 100.0, ..self.step(gradient, rate * OTHER_GAINS) }
    }

    #[inline(always)]
    pub fn apply(&mut self, feature: usize, step: &Step) {
        let sum = &mut self.square_sums[feature];
        *sum += step.square;
        let factor = step.rate / (*sum + step.epsilon).sqrt();
        add_scaled(&mut self.entries[feature].0, &step.gradient, factor);
    }

    pub fn decay(&mut self) {
        self.square_sums.iter_mut().for_each(|sum| *sum = *sum * SQUARES_DECAY + 1.0);
    }

    /// Both become their mean.
    pub fn average_with(&mut self, other: &mut Self) {
        for (mine, theirs) in self.entries.iter_mut().zip(&mut other.entries) {
            mine.0 = std::array::from_fn(|unit| (mine.0[unit] + theirs.0[unit]) / 2.0);
            *theirs = *mine;
        }
    }

    pub fn round_into(&self, network: &mut Network) {
        // Adding this leaves the nearest whole number in the low bits, with no call to `round`.
        const SHIFTER: f32 = (3 << 22) as f32;
        for (feature, (to, from)) in network.0.iter_mut().zip(&self.entries).enumerate() {
            let unit = if feature >= CONSTANT + GAIN { GAIN_UNIT } else { SUM_UNIT } as f32;
            to.0 = from
                .0
                .map(|weight| ((weight * unit).clamp(-32e3, 32e3) + SHIFTER).to_bits() as i16);
        }
    }
}
