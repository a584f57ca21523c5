//! The whole numbers that flows are counted in: the narrowest of `i32`, `i64` and `i128` that is enough.

use std::fmt::Debug;
use std::hint::select_unpredictable;
use std::ops::{Add, AddAssign, Div, Neg, Rem, Sub, SubAssign};

pub(crate) trait Amount:
    Copy
    + Debug
    + Default
    + Ord
    + Into<i128>
    + TryFrom<i128>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Div<Output = Self>
    + Rem<Output = Self>
    + Neg<Output = Self>
    + AddAssign
    + SubAssign
{
    const ZERO: Self;
    const ONE: Self;
    /// Stands for every greater amount too. The whole supply is kept below it, so nothing this large
    /// ever fills, and two of them can be added.
    const INFINITY: Self;

    /// `amount`, or [`INFINITY`](Self::INFINITY) if that is less.
    fn capped(amount: u64) -> Self;

    /// The product, or [`INFINITY`](Self::INFINITY) if that is less.
    fn capped_mul(self, other: Self) -> Self;

    /// The sum, or [`INFINITY`](Self::INFINITY) if that is less.
    #[inline]
    fn capped_add(self, other: Self) -> Self {
        (self + other).min(Self::INFINITY)
    }

    /// The amount if it is above 0, else 0. `max` can become a branch, which here is mispredicted half the time.
    #[inline]
    fn positive_part(self) -> Self {
        select_unpredictable(self > Self::ZERO, self, Self::ZERO)
    }

    fn gcd(self, other: Self) -> Self {
        if other == Self::ZERO { self } else { other.gcd(self % other) }
    }
}

macro_rules! amount {
    ($($word:ty: $unsigned:ty),*) => {$(
        impl Amount for $word {
            const ZERO: Self = 0;
            const ONE: Self = 1;
            const INFINITY: Self = <$word>::MAX / 2;

            #[inline]
            fn capped(amount: u64) -> Self {
                <$unsigned>::from(amount).min(Self::INFINITY as $unsigned) as Self
            }

            #[inline]
            fn capped_mul(self, other: Self) -> Self {
                self.saturating_mul(other).min(Self::INFINITY)
            }
        }
    )*};
}

amount!(i32: u64, i64: u64, i128: u128);
