//! How the weights on violations follow a run, as in strategic oscillation.
//!
//! Each rises while its constraint is broken and falls while it is met, so the layout hovers at the edge of feasibility,
//! where the best ones lie. If value comes in large steps, nothing draws a feasible layout towards the next one. A run
//! with a [`Target`] therefore hovers just above a value, and anneals its violation away.

use crate::CONSTRAINTS;

/// What a game's units mean for the weights.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Adaptation {
    /// The least and the most of each weight.
    pub bounds: [(f64, f64); CONSTRAINTS],
    /// The temperature at which no violation is tolerated any more.
    pub cold: f64,
}

/// A value to pass. Until it is passed, the weights fall.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Target {
    pub value: f64,
    /// More than this far above it, value counts for nothing, so that low weights do not wreck the layout.
    pub headroom: f64,
}

impl Target {
    /// That of a run which has none.
    pub const NONE: Self = Self { value: f64::MIN, headroom: f64::INFINITY };

    pub fn is_set(&self) -> bool {
        self.headroom.is_finite()
    }

    /// Whether `value` is above it by more than rounding.
    pub fn is_passed_by(&self, value: f64) -> bool {
        value > self.value + 1e-9 * self.value.abs()
    }

    /// The part of `value` that does not count.
    #[inline(always)]
    pub fn surplus(&self, value: f64) -> f64 {
        let cap = self.value + self.headroom;
        if value > cap { value - cap } else { 0.0 }
    }
}
