//! The network's table in floating point. An entry that is often pulled takes smaller steps (Adagrad,
//! with a fading memory).

use gridsmith_run::Random;

use crate::tetris::evaluate::features::{self, CONSTANT, ENTRIES, GAIN};
use crate::tetris::evaluate::network::{GAIN_UNIT, HIDDEN, Network, SUM_UNIT};

/// The gain of the first unit, which starts with the first guess.
const FIRST_GAIN: f32 = 32.0;
/// The size of the other gains at the start.
const OTHER_GAINS: f32 = 16.0;
/// The range of the context's entries at the start.
const FIRST_SPREAD: f32 = 0.2;
/// The length of a step for an entry that has only ever had this pull.
const RATE: f32 = 0.25;
/// What stands in for past pulls, so that a rare entry's first step is not a leap.
const CAUTION: f32 = 1e9;
/// What each lesson leaves of the memory of past pulls.
const MEMORY: f32 = 0.99;

pub type Vector = [f32; HIDDEN];

#[inline(always)]
pub fn add_scaled(sum: &mut Vector, term: &Vector, factor: f32) {
    for unit in 0..HIDDEN {
        sum[unit] += factor * term[unit];
    }
}

/// A pull that is ready to be applied to any entry.
pub struct Step {
    pull: Vector,
    square: f32,
    rate: f32,
    caution: f32,
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Aligned(Vector);

#[derive(Clone)]
pub struct Table {
    entries: Vec<Aligned>,
    /// For each entry, the sum of the squares of its recent pulls.
    activity: Vec<f32>,
}

impl Table {
    pub fn first_guess(random: &mut Random) -> Self {
        let mut entries = vec![Aligned([0.0; HIDDEN]); ENTRIES];
        for (feature, Aligned(entry)) in entries.iter_mut().enumerate().take(CONSTANT + GAIN) {
            if feature >= CONSTANT {
                // Units differ only by when the context turns them on, until they have learned more.
                entry.fill_with(|| FIRST_SPREAD * (random.unit() as f32 - 0.5));
            }
            entry[0] = features::first_guess(feature) / FIRST_GAIN;
        }
        entries[CONSTANT + GAIN].0 = std::array::from_fn(|unit| match unit {
            0 => FIRST_GAIN,
            _ if unit % 2 == 0 => OTHER_GAINS,
            _ => -OTHER_GAINS,
        });
        Self { entries, activity: vec![0.0; ENTRIES] }
    }

    #[inline(always)]
    pub fn add_to(&self, sums: &mut Vector, feature: usize) {
        add_scaled(sums, &self.entries[feature].0, 1.0);
    }

    #[inline(always)]
    pub fn step(&self, pull: Vector, rate: f32) -> Step {
        let mut squares = [0.0; 8];
        for part in pull.as_chunks::<8>().0 {
            (0..8).for_each(|lane| squares[lane] += part[lane] * part[lane]);
        }
        Step { pull, square: squares.iter().sum(), rate: rate * RATE, caution: CAUTION }
    }

    #[inline(always)]
    pub fn gain_step(&self, pull: Vector, rate: f32) -> Step {
        Step { caution: CAUTION / 100.0, ..self.step(pull, rate * OTHER_GAINS) }
    }

    #[inline(always)]
    pub fn apply(&mut self, feature: usize, step: &Step) {
        let activity = &mut self.activity[feature];
        *activity += step.square;
        let factor = step.rate / (*activity + step.caution).sqrt();
        add_scaled(&mut self.entries[feature].0, &step.pull, factor);
    }

    pub fn fade(&mut self) {
        self.activity.iter_mut().for_each(|activity| *activity = *activity * MEMORY + 1.0);
    }

    /// Both become their mean.
    pub fn meet(&mut self, other: &mut Self) {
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
