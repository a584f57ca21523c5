//! Unions, intersections and the like, a word at a time.

use std::ops::{
    BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not, Sub, SubAssign,
};

use super::BitLayer;
use crate::GridError;
use crate::error::misuse;

impl BitLayer {
    /// Replaces each word by a bitwise `operation` on it and the same word of `other`, if the sizes match:
    /// `|a, b| a | b` makes the union. O(words).
    #[inline]
    pub fn try_combine(
        &mut self,
        other: &Self,
        operation: impl Fn(u64, u64) -> u64,
    ) -> Result<(), GridError> {
        self.size.check_same(other.size)?;
        let pairs = self.words.iter_mut().zip(&other.words);
        pairs.for_each(|(own, &other)| *own = operation(*own, other));
        self.trim();
        Ok(())
    }

    /// Makes it its complement. O(words).
    pub fn invert(&mut self) {
        self.words.iter_mut().for_each(|word| *word = !*word);
        self.trim();
    }

    /// Whether `other` has the same size and every tile of this set. O(words).
    pub fn is_subset(&self, other: &Self) -> bool {
        self.size == other.size && self.words.iter().zip(&other.words).all(|(a, b)| a & !b == 0)
    }

    /// Whether `other` has the same size and some tile of this set. O(words).
    pub fn intersects(&self, other: &Self) -> bool {
        self.size == other.size && self.words.iter().zip(&other.words).any(|(a, b)| a & b != 0)
    }
}

macro_rules! operator {
    ($Plain:ident, $plain:ident, $Assign:ident, $assign:ident, $operation:expr) => {
        impl $Assign<&BitLayer> for BitLayer {
            #[inline]
            #[track_caller]
            fn $assign(&mut self, other: &BitLayer) {
                if let Err(error) = self.try_combine(other, $operation) {
                    misuse(error);
                }
            }
        }

        impl $Plain for &BitLayer {
            type Output = BitLayer;

            #[track_caller]
            fn $plain(self, other: Self) -> BitLayer {
                let mut result = self.clone();
                result.$assign(other);
                result
            }
        }
    };
}

operator!(BitOr, bitor, BitOrAssign, bitor_assign, |a, b| a | b);
operator!(BitAnd, bitand, BitAndAssign, bitand_assign, |a, b| a & b);
operator!(BitXor, bitxor, BitXorAssign, bitxor_assign, |a, b| a ^ b);
operator!(Sub, sub, SubAssign, sub_assign, |a, b| a & !b);

impl Not for &BitLayer {
    type Output = BitLayer;

    fn not(self) -> BitLayer {
        let mut result = self.clone();
        result.invert();
        result
    }
}
