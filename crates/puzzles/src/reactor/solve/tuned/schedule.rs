//! Divides a budget of unknown size into epochs, and each epoch into its two phases.
//!
//! The first epoch is short, so that there is soon a fair answer, and each of the next is several
//! times longer. Past a certain length another try is worth more than a slower one, so they stop
//! growing. The last ends with the budget.

use serde::{Deserialize, Serialize};

/// Effort is counted in units of about three nanoseconds, and here in millions of them.
pub const MILLION: f32 = 1e6;
/// The first epoch's effort per free tile, how each grows on the one before, and the longest.
const FIRST_EPOCH: f32 = 1.5;
const GROWTH: f32 = 6.0;
const LONGEST_EPOCH: f32 = 150.0;
/// The share of an epoch that is spent cooling.
const COOLING: f32 = 0.55;
/// Cooling has this many rounds, and the first few end in a cull. Later it is too cold to recover.
const ROUNDS: f32 = 12.0;
const CULLED_ROUNDS: u32 = 8;
/// One child's effort when cooling, on any of the game's maps.
const SLICE: f32 = 6.0;
/// A mending child has room for several rounds, whose costs then even out between threads.
const MENDING_SLICES: f32 = 5.0;

/// What a generation does. `share` runs from 0 to 1 through the phase.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    Cool { share: f32, cull: bool },
    Mend { share: f32 },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Schedule {
    pub generation: u64,
    pub epoch: u32,
    pub phase: Phase,
    /// The effort of each child of this generation, in millions.
    pub slice: f32,
    /// How much more slowly than usual to anneal a region, since long epochs can afford it.
    pub patience: f32,
    /// Generations since the last cull.
    pub since_cull: u32,
    round: u32,
    /// How much of the epoch has passed, and how much of the budget it is to take.
    position: f64,
    length: f64,
    /// The share of the budget that was spent at the last generation, and the effort up to then.
    spent: f64,
    effort: f64,
}

impl Default for Schedule {
    fn default() -> Self {
        Self {
            generation: 0,
            epoch: 0,
            phase: Phase::Cool { share: 0.0, cull: false },
            slice: 0.0,
            patience: 0.5,
            since_cull: 0,
            round: 0,
            position: 0.0,
            length: 1.0,
            spent: 0.0,
            effort: 0.0,
        }
    }
}

impl Schedule {
    /// Whether a schedule that was read from a file is one that `advance` could have made.
    pub fn is_sound(&self) -> bool {
        let shares = [self.position, self.length, self.spent];
        shares.iter().all(|share| (0.0..=1.0).contains(share))
            && self.length > 0.0
            && (0.5..=4.0).contains(&self.patience)
            && self.generation < u64::MAX / 2
    }

    /// Moves on to the next generation, given the share of the budget that is `spent`.
    pub fn advance(&mut self, spent: f64, tiles: usize, population: usize) {
        let tiles = tiles as f32;
        let last_effort = f64::from(self.slice) * population as f64;
        if spent < self.spent {
            // The search was resumed with a new budget. It finishes its epoch within that.
            (self.spent, self.effort, self.length) = (spent, 0.0, self.length.min(0.5));
        }
        let mut step = (spent - self.spent) / self.length;
        if self.epoch == 0 {
            step = step.max(
                last_effort
                    / f64::from(
                        (FIRST_EPOCH * tiles).max(10.0 * SLICE.max(self.slice) * population as f32),
                    ),
            );
        }
        self.generation += 1;
        self.position += step;
        (self.spent, self.effort) = (spent, self.effort + last_effort);
        if self.position >= 1.0 {
            self.begin_epoch(tiles);
        }

        let position = self.position as f32;
        let whole_map = SLICE.max(tiles / 80.0);
        if position < COOLING {
            let share = position / COOLING;
            let round = ((share * ROUNDS) as u32).min(CULLED_ROUNDS);
            let cull = round > self.round && self.since_cull >= 2;
            (self.round, self.since_cull) =
                if cull { (round, 0) } else { (self.round, self.since_cull.saturating_add(1)) };
            // Half of the threads idle during a cull, so it is kept short.
            (self.phase, self.slice) =
                (Phase::Cool { share, cull }, if cull { whole_map / 4.0 } else { whole_map });
        } else {
            let share = (position - COOLING) / (1.0 - COOLING);
            (self.phase, self.slice) = (
                Phase::Mend { share },
                whole_map * if self.epoch == 0 { 1.0 } else { MENDING_SLICES },
            );
        }
    }

    fn begin_epoch(&mut self, tiles: f32) {
        self.epoch = self.epoch.saturating_add(1);
        let per_tile = (FIRST_EPOCH * GROWTH.powi(self.epoch.min(10) as i32)).min(LONGEST_EPOCH);
        let left = (1.0 - self.spent).max(1e-6);
        let effort_left = self.effort / self.spent.max(1e-9) * left;
        // Too little would remain for a longer epoch after this one, so this one takes it all.
        let share = f64::from(per_tile * tiles) / effort_left;
        let share = if share > 0.4 { 1.0 } else { share };
        (self.position, self.length, self.round) = (0.0, left * share, 0);
        self.patience = ((effort_left * share) as f32 / tiles / 10.0).sqrt().clamp(0.5, 4.0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn epochs_grow_and_the_last_ends_with_the_budget() {
        for generations in [8, 300, 20_000] {
            let (mut schedule, mut lengths) = (Schedule::default(), Vec::new());
            for generation in 0..generations {
                schedule.advance(f64::from(generation) / f64::from(generations), 300, 2);
                assert!(schedule.is_sound());
                lengths.resize(schedule.epoch as usize + 1, 0);
                lengths[schedule.epoch as usize] += 1;
            }
            assert!(matches!(schedule.phase, Phase::Mend { share } if share > 0.7), "{schedule:?}");
            assert!(
                lengths[0] <= 45 && lengths.windows(2).take(2).all(|pair| pair[0] < pair[1]),
                "{lengths:?}"
            );
        }
    }
}
