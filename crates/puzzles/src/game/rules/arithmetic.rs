//! What each operator means. A result that has no value is NaN, and so is all that is worked out from one.

/// Anything larger has overflowed. A sum of such numbers over the largest grid still fits an `f64`.
pub const LARGEST: f64 = 1e300;
/// Numbers that differ by less than this share are equal, so that 0.1 + 0.2 = 0.3.
pub const ROUNDING: f64 = 1e-12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unary {
    Negate,
    Not,
    Abs,
    Floor,
    Ceiling,
    Round,
    Sqrt,
    Ln,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    Mod,
    Min,
    Max,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    And,
    Or,
}

/// `number`, unless it has overflowed.
#[inline(always)]
pub fn bounded(number: f64) -> f64 {
    if number.abs() <= LARGEST { number } else { f64::NAN }
}

#[inline(always)]
fn are_equal(a: f64, b: f64) -> bool {
    (a - b).abs() <= ROUNDING * a.abs()
}

/// A number that is whole but for rounding is taken as whole.
fn floor(number: f64) -> f64 {
    if are_equal(number, number.round()) { number.round() } else { number.floor() }
}

impl Unary {
    #[inline]
    pub fn apply(self, a: f64) -> f64 {
        match self {
            _ if a.is_nan() => a,
            Self::Negate => -a,
            Self::Not => f64::from(a == 0.0),
            Self::Abs => a.abs(),
            Self::Floor => floor(a),
            Self::Ceiling => -floor(-a),
            Self::Round => floor(a.abs() + 0.5).min(a.abs().ceil()).copysign(a),
            Self::Sqrt => a.sqrt(),
            Self::Ln => bounded(a.ln()),
        }
    }
}

impl Binary {
    /// The result, if the left side alone decides it. The right side is then not worked out.
    #[inline(always)]
    pub fn decided_by(self, a: f64) -> Option<f64> {
        match self {
            _ if a.is_nan() => Some(a),
            Self::And if a == 0.0 => Some(0.0),
            Self::Or if a != 0.0 => Some(1.0),
            _ => None,
        }
    }

    #[inline]
    pub fn apply(self, a: f64, b: f64) -> f64 {
        if let Some(result) = self.decided_by(a) {
            return result;
        }
        match self {
            _ if b.is_nan() => b,
            Self::Add => bounded(a + b),
            Self::Subtract => bounded(a - b),
            Self::Multiply => bounded(a * b),
            Self::Divide => bounded(a / b),
            Self::Power => bounded(a.powf(b)),
            Self::Mod => bounded(a - b * floor(a / b)),
            Self::Min => a.min(b),
            Self::Max => a.max(b),
            Self::Equal => f64::from(are_equal(a, b)),
            Self::Unequal => f64::from(!are_equal(a, b)),
            Self::Less => f64::from(a < b && !are_equal(a, b)),
            Self::AtMost => f64::from(a < b || are_equal(a, b)),
            Self::Greater => f64::from(a > b && !are_equal(a, b)),
            Self::AtLeast => f64::from(a > b || are_equal(a, b)),
            Self::And | Self::Or => f64::from(b != 0.0),
        }
    }

    pub fn is_comparison(self) -> bool {
        use Binary::*;
        matches!(self, Equal | Unequal | Less | AtMost | Greater | AtLeast)
    }
}

/// Which of `count` choices a number picks, when the first is 1.
pub fn choice(number: f64, count: usize) -> Option<usize> {
    (0..count).find(|&place| are_equal(number, place as f64 + 1.0))
}
