//! Interval arithmetic: what is known of a value before any layout is.

use crate::game::rules::arithmetic::{Binary, LARGEST, Unary};

#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    pub low: f64,
    pub high: f64,
    /// It is a multiple of 2 to this power.
    pub grain: i32,
    /// Whether it can have no value. The rest holds where it has one.
    pub may_fail: bool,
}

/// Every number is a multiple of 2 to this power, and 0 of 2 to its opposite.
const FINEST: i32 = -1074;

impl Bounds {
    const ANY: Self = Self { low: -LARGEST, high: LARGEST, grain: FINEST, may_fail: true };

    pub fn whole(high: usize) -> Self {
        Self { low: 0.0, high: high as f64, grain: 0, may_fail: false }
    }

    /// An infinity only stands for a term that is left out.
    pub fn exactly(number: f64) -> Self {
        if number == 0.0 || !number.is_finite() {
            return Self { grain: -FINEST, may_fail: number.is_nan(), ..Self::whole(0) };
        }
        let bits = number.abs().to_bits();
        let grain = (bits >> 52) as i32 - 1075 + (bits | 1 << 52).trailing_zeros() as i32;
        let grain = if number.is_normal() { grain } else { FINEST };
        Self { low: number, high: number, grain, may_fail: false }
    }

    /// Either one or the other.
    pub fn hull(self, other: Self) -> Self {
        Self {
            low: self.low.min(other.low),
            high: self.high.max(other.high),
            grain: self.grain.min(other.grain),
            may_fail: self.may_fail || other.may_fail,
        }
    }

    pub fn failing_if(self, may_fail: bool) -> Self {
        Self { may_fail: self.may_fail || may_fail, ..self }
    }

    pub fn fractional(self) -> Self {
        Self { grain: FINEST, ..self }
    }

    /// Whether it is 0 or 1 wherever it has a value.
    pub fn is_truth(self) -> bool {
        self.low >= 0.0 && self.high <= 1.0 && self.grain >= 0
    }

    /// Whether it is always a whole number, and too small for comparisons to forgive a difference of 1.
    pub fn is_small_whole(self) -> bool {
        !self.may_fail && self.grain >= 0 && self.low > -1e9 && self.high < 1e9
    }

    fn spanning(ends: [f64; 4], grain: i32) -> Self {
        let low = ends.into_iter().fold(f64::INFINITY, f64::min);
        let high = ends.into_iter().fold(f64::NEG_INFINITY, f64::max);
        Self {
            low: low.clamp(-LARGEST, LARGEST),
            high: high.clamp(-LARGEST, LARGEST),
            grain: grain.clamp(FINEST, -FINEST),
            may_fail: low < -LARGEST || high > LARGEST,
        }
    }

    /// The sum of up to `count` such values.
    pub fn summed(self, count: usize) -> Self {
        let count = count as f64;
        Self::spanning([0.0, 0.0, self.low * count, self.high * count], self.grain)
            .failing_if(self.may_fail)
    }

    /// The product of up to `count` such values.
    pub fn multiplied(self, count: usize) -> Self {
        // The factor of 2 covers the rounding on the way.
        let most = 2.0 * self.high.max(-self.low).max(1.0).powf(count as f64);
        Self::spanning([-most, most, 0.0, 0.0], FINEST).failing_if(self.may_fail)
    }

    pub fn unary(self, operator: Unary) -> Self {
        let Self { low, high, .. } = self;
        match operator {
            Unary::Negate => Self { low: -high, high: -low, ..self },
            Unary::Not => Self::whole(1),
            Unary::Abs => Self { low: 0.0, high: high.max(-low), ..self },
            Unary::Floor | Unary::Ceiling | Unary::Round => {
                Self { low: low.floor(), high: high.ceil(), grain: 0, ..self }
            }
            Unary::Sqrt => {
                Self { low: 0.0, high: high.max(1.0), grain: FINEST, may_fail: low < 0.0 }
            }
            Unary::Ln => Self { low: -750.0, high: 750.0, grain: FINEST, may_fail: low <= 0.0 },
        }
        .failing_if(self.may_fail)
    }

    pub fn binary(self, operator: Binary, other: Self) -> Self {
        let pairs = [
            (self.low, other.low),
            (self.low, other.high),
            (self.high, other.low),
            (self.high, other.high),
        ];
        let ends = |apply: fn(f64, f64) -> f64| pairs.map(|(a, b)| apply(a, b));
        let finer = self.grain.min(other.grain);
        match operator {
            Binary::Add => Self::spanning(ends(|a, b| a + b), finer),
            Binary::Subtract => Self::spanning(ends(|a, b| a - b), finer),
            Binary::Multiply => Self::spanning(ends(|a, b| a * b), self.grain + other.grain),
            Binary::Divide if other.low > 0.0 || other.high < 0.0 => {
                Self::spanning(ends(|a, b| a / b), FINEST)
            }
            Binary::Divide | Binary::Power | Binary::Mod => Self::ANY,
            Binary::Min => Self::spanning(ends(f64::min), finer),
            Binary::Max => Self::spanning(ends(f64::max), finer),
            _ => Self::whole(1),
        }
        .failing_if(self.may_fail || other.may_fail)
    }
}
