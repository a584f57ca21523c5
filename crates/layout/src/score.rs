//! How good a layout is.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

/// How many constraints have a penalty weight of their own. Any more share the last.
pub const CONSTRAINTS: usize = 4;

/// What an evaluator says of a layout: its value, and how far it breaks each constraint.
///
/// The search weighs one against the other by itself, so the units are free. It does best if a violation is a
/// matter of degree, and if the constraints are in the same order every time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Score {
    /// Greater is better.
    pub value: f64,
    /// Each is 0 if its constraint is met.
    pub violations: [f64; CONSTRAINTS],
    /// Decides between layouts of equal value. Greater is better.
    pub tie_break: f64,
}

impl Score {
    /// That of a layout which has no value at all. It is not feasible, and worse than any other.
    pub const INVALID: Self =
        Self { value: f64::MIN, violations: [0.0; CONSTRAINTS], tie_break: 0.0 };

    /// A score that breaks no constraint. It is [`INVALID`](Self::INVALID) unless `value` is finite.
    #[inline]
    pub fn new(value: f64) -> Self {
        Self { value: if value.is_finite() { value } else { f64::MIN }, ..Self::INVALID }
    }

    /// Adds that constraint number `constraint` is broken by `excess`, if that is above 0.
    #[inline]
    #[must_use]
    pub fn with_violation(mut self, constraint: usize, excess: f64) -> Self {
        if excess.is_nan() || excess == f64::INFINITY {
            return Self::INVALID;
        }
        self.violations[constraint.min(CONSTRAINTS - 1)] += if excess > 0.0 { excess } else { 0.0 };
        self
    }

    /// Sets the [`tie_break`](Self::tie_break), which must be finite.
    #[inline]
    #[must_use]
    pub fn with_tie_break(self, tie_break: f64) -> Self {
        Self { tie_break, ..self }
    }

    /// Whether it has a value.
    #[inline]
    pub fn is_valid(&self) -> bool {
        self.value > f64::MIN
    }

    /// Whether it has a value and meets every constraint.
    #[inline]
    pub fn is_feasible(&self) -> bool {
        self.is_valid() && self.violation() == 0.0
    }

    /// The sum of the violations.
    #[inline]
    pub fn violation(&self) -> f64 {
        self.violations.iter().sum()
    }

    /// The value, less the violations at these weights.
    #[inline]
    pub(crate) fn penalised(&self, weights: &[f64; CONSTRAINTS]) -> f64 {
        let penalties = self.violations.iter().zip(weights).map(|(excess, weight)| excess * weight);
        self.value - penalties.sum::<f64>()
    }
}

/// The least that a move must score to be accepted. It is drawn before the move is judged, so that an evaluator
/// can give up as soon as an optimistic score falls short.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Threshold {
    pub(crate) least: f64,
    pub(crate) weights: [f64; CONSTRAINTS],
}

impl Threshold {
    /// Accepts every score.
    pub const ANY: Self = Self { least: f64::NEG_INFINITY, weights: [0.0; CONSTRAINTS] };

    /// Accepts a score whose value, less its violations at these `weights`, is at least `least`.
    pub fn new(least: f64, weights: [f64; CONSTRAINTS]) -> Self {
        Self { least, weights }
    }

    /// Whether a move to `score` would be made. More value or less violation never turns a yes into a no.
    #[inline]
    pub fn accepts(&self, score: &Score) -> bool {
        score.penalised(&self.weights) >= self.least
    }
}

/// An order among layouts: by the first figure, then the second, then the third. Greater is better.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize, Deserialize)]
pub struct Rank(pub [f64; 3]);

impl Rank {
    /// Below every other.
    pub const LAST: Self = Self([f64::MIN; 3]);
}

/// By one figure alone.
impl From<f64> for Rank {
    fn from(figure: f64) -> Self {
        Self([figure, 0.0, 0.0])
    }
}

impl gridsmith_evolve::Fitness for Rank {
    fn compare(&self, other: &Self) -> Ordering {
        gridsmith_evolve::Fitness::compare(&self.0, &other.0)
    }

    fn score(&self) -> f64 {
        self.0[0]
    }
}
