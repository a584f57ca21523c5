//! Simulated annealing, for use as a genome's local improvement or by itself.
//!
//! The annealer owns the schedule and the random draws; the [`Landscape`] owns its moves. It hands
//! out the Metropolis threshold *before* a move is judged, so a landscape can give up on a move
//! early, or judge several at once.

use gridsmith_run::{Control, Random};

/// The attempts between two questions to the control, which may read a clock.
pub(crate) const ATTEMPTS_UNCHECKED: u64 = 64;

/// Something that can be annealed towards a lower cost.
pub trait Landscape {
    /// Tries one move, or a few, and keeps one whose rise in cost is below its
    /// [`allowance`](Temperature::allowance). Returns the effort spent, in any fixed unit.
    fn attempt(&mut self, temperature: Temperature, random: &mut Random) -> u64;
}

/// How readily a worse state is accepted, in units of cost.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Temperature(pub f64);

impl Temperature {
    /// Draws how much worse the next move may make things, in O(1).
    #[inline]
    pub fn allowance(self, random: &mut Random) -> f64 {
        self.0 * random.exponential()
    }
}

/// A geometric fall in temperature over a fixed amount of effort, as one step of a larger search.
///
/// It counts no work against a budget, and a limit on time cuts it off at whatever temperature it has reached. To
/// anneal for as long as a budget lasts, use [`PacedAnnealer`](crate::PacedAnnealer).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Annealer {
    /// The temperature at the start.
    pub hot: f64,
    /// The temperature at the end.
    pub cold: f64,
    /// The effort to spend, in the landscape's unit.
    pub effort: u64,
}

impl Annealer {
    /// The temperature falls in this many steps.
    const STAGES: u64 = 64;

    /// From `hot` to `cold` over `effort`. Both should be above 0, which is not checked.
    pub fn new(hot: f64, cold: f64, effort: u64) -> Self {
        Self { hot, cold, effort }
    }

    /// The temperature when `share` of the effort is spent.
    pub fn temperature(&self, share: f64) -> Temperature {
        Temperature(self.hot.powf(1.0 - share) * self.cold.powf(share))
    }

    /// Anneals `landscape` until the effort is spent or `control` [says to stop](Control::should_stop), which is
    /// asked at each of 64 temperatures and after every 64 attempts.
    pub fn run(&self, landscape: &mut impl Landscape, random: &mut Random, control: &dyn Control) {
        let mut spent = 0_u64;
        for stage in 0..Self::STAGES {
            let temperature = self.temperature(stage as f64 / (Self::STAGES - 1) as f64);
            let until = u128::from(self.effort) * u128::from(stage + 1) / u128::from(Self::STAGES);
            for attempt in 0_u64.. {
                if attempt % ATTEMPTS_UNCHECKED == 0 && control.should_stop() {
                    return;
                }
                if u128::from(spent) >= until {
                    break;
                }
                spent = spent.saturating_add(landscape.attempt(temperature, random).max(1));
            }
        }
    }
}
