//! The whole numbers that the solver counts in: `u64` where that is enough, else `u128`.

use std::ops::{Add, AddAssign, Div, Rem, Sub, SubAssign};

pub(crate) trait Amount:
    Copy
    + Default
    + Ord
    + From<u64>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Div<Output = Self>
    + Rem<Output = Self>
    + AddAssign
    + SubAssign
{
    const ZERO: Self;
    const MAX: Self;

    fn try_add(self, other: Self) -> Option<Self>;
    fn try_mul(self, other: Self) -> Option<Self>;

    fn gcd(self, other: Self) -> Self {
        if other == Self::ZERO { self } else { other.gcd(self % other) }
    }
}

macro_rules! amount {
    ($($word:ty),*) => {$(
        impl Amount for $word {
            const ZERO: Self = 0;
            const MAX: Self = <$word>::MAX;

            #[inline]
            fn try_add(self, other: Self) -> Option<Self> {
                self.checked_add(other)
            }

            #[inline]
            fn try_mul(self, other: Self) -> Option<Self> {
                self.checked_mul(other)
            }
        }
    )*};
}

amount!(u64, u128);
