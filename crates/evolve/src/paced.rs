//! Simulated annealing as a whole search.

use gridsmith_run::{Control, Progress, Random, StopReason};

use crate::anneal::ATTEMPTS_UNCHECKED;
use crate::error::require;
use crate::{Annealer, Epochs, EvolveError, Landscape};

/// The effort of the first fall in temperature, and how many times longer each of the next is.
const FIRST_EPOCH: f64 = 1024.0;
const GROWTH: f64 = 8.0;
/// The attempts between two reports.
const ATTEMPTS_UNREPORTED: u64 = 1024 * ATTEMPTS_UNCHECKED;

/// A landscape whose present solution can be read.
pub trait Measured: Landscape {
    /// What is kept of the best state.
    type Solution;

    /// The present cost. It is asked after each attempt, so it should be at hand.
    fn cost(&self) -> f64;

    /// A copy of the present solution.
    fn solution(&self) -> Self::Solution;
}

/// The end of a [`PacedAnnealer`]'s run.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Annealed<S> {
    /// The cheapest solution that was met.
    pub best: S,
    /// Its cost.
    pub cost: f64,
    /// The effort spent.
    pub effort: u64,
    /// Why it ended.
    pub reason: StopReason,
}

/// Anneals for as long as a budget lasts, and keeps the best solution. Its unit of work is the landscape's effort.
///
/// The temperature falls once in each of several ever longer [`Epochs`], so it is cold when the budget ends, and has
/// been cold before if it is stopped at any other time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PacedAnnealer(Annealer);

impl PacedAnnealer {
    /// One that cools geometrically from `hot` to `cold`, with `0 < cold <= hot`.
    pub fn new(hot: f64, cold: f64) -> Result<Self, EvolveError> {
        require(hot > 0.0 && hot.is_finite(), "hot", hot, "above 0")?;
        require(cold > 0.0 && cold <= hot, "cold", cold, "above 0, and at most hot")?;
        Ok(Self(Annealer::new(hot, cold, 0)))
    }

    /// Runs until `control` has a reason to stop. It reports the best and the present cost now and then, and at the
    /// end. Attempts of even effort pass a limit on work by at most one.
    pub fn run<L: Measured>(
        &self,
        landscape: &mut L,
        random: &mut Random,
        control: &dyn Control,
    ) -> Annealed<L::Solution> {
        let (mut best, mut cost) = (landscape.solution(), landscape.cost());
        let mut epochs = Epochs::new(FIRST_EPOCH);
        let (mut effort, mut unreported, mut batch) = (0_u64, 0, 1);
        loop {
            let reason = control.stop_reason(effort);
            if reason.is_some() || unreported >= ATTEMPTS_UNREPORTED {
                control.report(Progress::new(effort, cost, landscape.cost()));
                unreported = 0;
            }
            if let Some(reason) = reason {
                return Annealed { best, cost, effort, reason };
            }
            let (temperature, before) = (self.0.temperature(epochs.position()), effort);
            for _ in 0..batch {
                effort = effort.saturating_add(landscape.attempt(temperature, random).max(1));
                if landscape.cost() < cost || cost.is_nan() {
                    (best, cost) = (landscape.solution(), landscape.cost());
                }
            }
            unreported += batch;
            let last = effort - before;
            let length_of = |number: u32| FIRST_EPOCH * GROWTH.powf(number.into());
            epochs.advance(last as f64, control.spent(effort), length_of);
            // Attempts go in batches, to spare the clock, but one by one as the end draws near.
            let has_room = control.spent(effort.saturating_add(last.saturating_mul(8))) < 1.0;
            batch = if has_room { (2 * batch).min(ATTEMPTS_UNCHECKED) } else { 1 };
        }
    }
}
