//! Rational numbers of any size, kept in machine words while they fit.

use std::borrow::{Borrow, Cow};
use std::cmp::Ordering;
use std::fmt;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};
use std::str::FromStr;

use num_bigint::{BigInt, Sign};

use super::gcd;
use crate::FlowError;

/// An exact rational number of any size. It prints and parses as `20` or `-7/2`.
///
/// It has `+`, `-`, `*` and `/`, on values and on references. Dividing by zero panics, as it does for
/// integers; nothing overflows. An operation costs O(1) and allocates nothing while its terms fit in 127
/// bits, and is quadratic in their length beyond that.
///
/// ```
/// use gridsmith_flow::Fraction;
///
/// let third = Fraction::ONE / Fraction::from(3);
/// assert_eq!(&third + &third, "4/6".parse()?);
/// assert_eq!(third.to_ratio(), Some((1, 3)));
/// # Ok::<(), gridsmith_flow::FlowError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Fraction(Terms);

/// A numerator and a denominator above 0, with no common factor. Each number has one form.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Terms {
    /// The numerator is never `i128::MIN`, so it can be negated.
    Small(i128, i128),
    Big(Box<[BigInt; 2]>),
}

impl Fraction {
    /// The number 0.
    pub const ZERO: Self = Self(Terms::Small(0, 1));
    /// The number 1.
    pub const ONE: Self = Self(Terms::Small(1, 1));

    /// Whether it is 0. O(1).
    #[inline]
    pub fn is_zero(&self) -> bool {
        matches!(self.0, Terms::Small(0, _))
    }

    /// Whether it is below 0. O(1).
    #[inline]
    pub fn is_negative(&self) -> bool {
        match &self.0 {
            Terms::Small(numerator, _) => *numerator < 0,
            Terms::Big(terms) => terms[0].sign() == Sign::Minus,
        }
    }

    /// Its numerator and positive denominator in lowest terms, if each fits in 127 bits. O(1).
    pub fn to_ratio(&self) -> Option<(i128, i128)> {
        if let Terms::Small(top, bottom) = self.0 { Some((top, bottom)) } else { None }
    }

    /// A float near it: the nearest if both terms fit in 53 bits, and else within a few units in the last
    /// place. Linear in the length of its terms.
    pub fn to_f64(&self) -> f64 {
        match &self.0 {
            Terms::Small(top, bottom) => match (i64::try_from(*top), i64::try_from(*bottom)) {
                (Ok(top), Ok(bottom)) => top as f64 / bottom as f64,
                _ => *top as f64 / *bottom as f64,
            },
            Terms::Big(terms) => {
                let [(top, up), (bottom, down)] = terms.each_ref().map(|term| {
                    let shift = term.bits().saturating_sub(120);
                    (i128::try_from(term >> shift).unwrap_or(0) as f64, shift as i64)
                });
                // In two steps, because the whole power may be out of range when the result is not.
                let exponent = (up - down).clamp(-2000, 2000) as i32;
                top / bottom * 2_f64.powi(exponent / 2) * 2_f64.powi(exponent - exponent / 2)
            }
        }
    }

    /// `numerator` must not be `i128::MIN`, and `denominator` must be above 0.
    pub(super) fn reduced(numerator: i128, denominator: i128) -> Self {
        let (numerator, denominator) = cancel(numerator, denominator);
        Self(Terms::Small(numerator, denominator))
    }

    fn from_lowest_terms(numerator: BigInt, denominator: BigInt) -> Self {
        match (i128::try_from(&numerator), i128::try_from(&denominator)) {
            (Ok(top), Ok(bottom)) if top != i128::MIN => Self(Terms::Small(top, bottom)),
            _ => Self(Terms::Big(Box::new([numerator, denominator]))),
        }
    }

    fn big_terms(&self) -> Cow<'_, [BigInt; 2]> {
        match &self.0 {
            Terms::Small(top, bottom) => Cow::Owned([(*top).into(), (*bottom).into()]),
            Terms::Big(terms) => Cow::Borrowed(terms),
        }
    }

    fn plus(&self, other: &Self) -> Self {
        let small = || {
            let ((a, b), (c, d)) = (self.to_ratio()?, other.to_ratio()?);
            let (top, bottom) = match b == d {
                true => (a.checked_add(c)?, b),
                false => {
                    let (b_alone, d_alone) = cancel(b, d);
                    let top = a.checked_mul(d_alone)?.checked_add(c.checked_mul(b_alone)?)?;
                    (top, b.checked_mul(d_alone)?)
                }
            };
            (top != i128::MIN).then(|| Self::reduced(top, bottom))
        };
        small().unwrap_or_else(|| {
            let ([a, b], [c, d]) = (&*self.big_terms(), &*other.big_terms());
            let shared = gcd::big(b, d);
            let b_alone = b / &shared;
            let top = a * (d / &shared) + c * &b_alone;
            let common = gcd::big(&top, &shared);
            Self::from_lowest_terms(top / &common, b_alone * (d / &common))
        })
    }

    fn minus(&self, other: &Self) -> Self {
        self.plus(&-other)
    }

    fn times(&self, other: &Self) -> Self {
        let small = || {
            let ((a, b), (c, d)) = (self.to_ratio()?, other.to_ratio()?);
            let ((a, d), (c, b)) = (cancel(a, d), cancel(c, b));
            let top = a.checked_mul(c).filter(|&top| top != i128::MIN)?;
            Some(Self(Terms::Small(top, b.checked_mul(d)?)))
        };
        small().unwrap_or_else(|| {
            let ([a, b], [c, d]) = (&*self.big_terms(), &*other.big_terms());
            let (first, second) = (gcd::big(a, d), gcd::big(c, b));
            Self::from_lowest_terms((a / &first) * (c / &second), (b / second) * (d / first))
        })
    }

    fn over(&self, other: &Self) -> Self {
        assert!(!other.is_zero(), "attempt to divide by zero");
        let sign: i128 = if other.is_negative() { -1 } else { 1 };
        self.times(&Self(match &other.0 {
            Terms::Small(top, bottom) => Terms::Small(bottom * sign, top * sign),
            Terms::Big(terms) => Terms::Big(Box::new([&terms[1] * sign, &terms[0] * sign])),
        }))
    }
}

/// Divides both by their common factor. `positive` must be above 0.
#[inline]
fn cancel(any: i128, positive: i128) -> (i128, i128) {
    if positive == 1 {
        return (any, 1);
    } else if let (Ok(any), Ok(positive)) = (i64::try_from(any), i64::try_from(positive)) {
        // Division in 128 bits is several times slower.
        let common = gcd::word(any.unsigned_abs(), positive as u64) as i64;
        return ((any / common).into(), (positive / common).into());
    }
    match gcd::small(any.unsigned_abs(), positive as u128) as i128 {
        1 => (any, positive),
        common => (any / common, positive / common),
    }
}

macro_rules! operators {
    ($($name:ident $method:ident $work:ident),*) => {$(
        impl<T: Borrow<Fraction>> $name<T> for &Fraction {
            type Output = Fraction;

            fn $method(self, other: T) -> Fraction {
                self.$work(other.borrow())
            }
        }

        impl<T: Borrow<Fraction>> $name<T> for Fraction {
            type Output = Fraction;

            fn $method(self, other: T) -> Fraction {
                self.$work(other.borrow())
            }
        }
    )*};
}

operators!(Add add plus, Sub sub minus, Mul mul times, Div div over);

impl<T: Borrow<Fraction>> AddAssign<T> for Fraction {
    fn add_assign(&mut self, other: T) {
        if !other.borrow().is_zero() {
            *self = self.plus(other.borrow());
        }
    }
}

impl<T: Borrow<Fraction>> SubAssign<T> for Fraction {
    fn sub_assign(&mut self, other: T) {
        if !other.borrow().is_zero() {
            *self = self.minus(other.borrow());
        }
    }
}

impl Neg for &Fraction {
    type Output = Fraction;

    fn neg(self) -> Fraction {
        Fraction(match &self.0 {
            Terms::Small(top, bottom) => Terms::Small(-top, *bottom),
            Terms::Big(terms) => Terms::Big(Box::new([-&terms[0], terms[1].clone()])),
        })
    }
}

impl Neg for Fraction {
    type Output = Fraction;

    fn neg(self) -> Fraction {
        -&self
    }
}

impl<T: Borrow<Fraction>> Sum<T> for Fraction {
    fn sum<I: Iterator<Item = T>>(terms: I) -> Self {
        terms.fold(Self::ZERO, |sum, term| sum + term)
    }
}

macro_rules! from_integers {
    ($($word:ty),*) => {$(
        impl From<$word> for Fraction {
            #[inline]
            fn from(whole: $word) -> Self {
                Self(Terms::Small(whole.into(), 1))
            }
        }
    )*};
}

from_integers!(i32, u32, i64, u64);

impl Default for Fraction {
    fn default() -> Self {
        Self::ZERO
    }
}

impl Ord for Fraction {
    fn cmp(&self, other: &Self) -> Ordering {
        let small = || {
            let ((a, b), (c, d)) = (self.to_ratio()?, other.to_ratio()?);
            Some(if b == d { a.cmp(&c) } else { a.checked_mul(d)?.cmp(&c.checked_mul(b)?) })
        };
        small().unwrap_or_else(|| {
            let ([a, b], [c, d]) = (&*self.big_terms(), &*other.big_terms());
            (a * d).cmp(&(c * b))
        })
    }
}

impl PartialOrd for Fraction {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Fraction {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [top, bottom] = &*self.big_terms();
        let over = if bottom.bits() == 1 { String::new() } else { format!("/{bottom}") };
        formatter.pad_integral(!self.is_negative(), "", &format!("{}{over}", top.magnitude()))
    }
}

impl fmt::Debug for Fraction {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl FromStr for Fraction {
    type Err = FlowError;

    fn from_str(text: &str) -> Result<Self, FlowError> {
        let (top, bottom) = text.split_once('/').unwrap_or((text, "1"));
        match [top, bottom].map(|term| term.trim().parse::<BigInt>()) {
            [Ok(top), Ok(bottom)] if bottom.sign() == Sign::Plus => {
                let common = gcd::big(&top, &bottom);
                Ok(Self::from_lowest_terms(top / &common, bottom / common))
            }
            _ => Err(FlowError::NotAFraction),
        }
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Fraction {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Fraction {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}
