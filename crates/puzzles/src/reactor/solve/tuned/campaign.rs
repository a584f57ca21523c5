//! What the population is after at the moment, and how that ranks its designs.

use std::cmp::Ordering;

use gridsmith_evolve::Fitness;
use gridsmith_run::Random;
use serde::{Deserialize, Serialize};

use super::design::Design;
use super::problem::Problem;
use super::schedule::{Phase, Schedule};
use super::workshop::{Find, Vitals};

/// The power that a unit of fault is worth: when cooling starts, when mending starts, and at the end.
/// While it is hot every design has fault, most of which will go by itself.
const STRICTNESS: [f32; 3] = [1.3, 4.0, 1500.0];
/// The worth of a unit of water that could be pumped, as a share of a unit of fault.
const SPARE_WATER: f32 = 0.02;
/// A find must pass the record by this factor.
const RECORD_STEP: f32 = 1.0001;
/// How much hotter the cells are made after each find that the referee refuses, and at most.
const MARGIN_STEP: f32 = 0.002;
const MOST_MARGIN: f32 = 0.2;

/// The value that moves geometrically from `from` to `to` as `share` goes from 0 to 1.
pub fn glide(from: f32, to: f32, share: f32) -> f32 {
    from * (to / from).powf(share)
}

/// A value from a range, evenly in its logarithm.
pub fn draw((least, most): (f32, f32), random: &mut Random) -> f32 {
    glide(least, most, random.unit() as f32)
}

/// The part of a campaign that changes between generations.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Plan {
    pub schedule: Schedule,
    /// The power of the best proven design, and that design.
    pub record: f32,
    pub veteran: Option<Design>,
    /// The share by which cells are taken to be hotter than they are. The tuned tick knows only steady
    /// states, so a margin is what leads it away from layouts that fail on the way to theirs.
    pub margin: f32,
}

impl Plan {
    /// The least power that would be a new record.
    pub fn to_beat(&self) -> f32 {
        self.record * RECORD_STEP
    }

    /// Takes in the referee's word on a find.
    pub fn learn(&mut self, is_proven: bool, find: Find) {
        if is_proven {
            (self.record, self.margin) = (find.vitals.net_power(), self.margin / 4.0);
            self.veteran = Some(Design::from(find));
        } else {
            self.margin = (self.margin * 1.5 + MARGIN_STEP).min(MOST_MARGIN);
        }
    }

    /// The power that a unit of fault is worth now.
    pub fn strictness(&self) -> f32 {
        let [hot, warm, last] = STRICTNESS;
        match self.schedule.phase {
            Phase::Cool { share, .. } => glide(hot, warm, share),
            Phase::Mend { share } => glide(warm, last, share),
        }
    }

    /// Whether a design would be a new record if it had no fault, and then how good it is.
    pub fn rank(&self, vitals: &Vitals) -> (bool, f32) {
        let strictness = self.strictness();
        let merit = vitals.net_power() - strictness * vitals.fault
            + strictness.min(5.0) * SPARE_WATER * vitals.supply;
        (vitals.net_power() > self.to_beat(), merit)
    }
}

/// What every child of a generation is given.
pub struct Campaign<'a> {
    pub problem: Problem<'a>,
    pub plan: Plan,
}

/// A design's fitness.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Standing {
    /// A child always takes its parent's place: annealing must be free to go uphill.
    pub generation: u64,
    pub rank: (bool, f32),
    /// The heat that it converts, in the game's units.
    pub converted: f64,
}

impl Fitness for Standing {
    fn compare(&self, other: &Self) -> Ordering {
        let tiers = (self.generation, self.rank.0).cmp(&(other.generation, other.rank.0));
        tiers.then(self.rank.1.total_cmp(&other.rank.1))
    }

    fn score(&self) -> f64 {
        self.converted
    }
}
