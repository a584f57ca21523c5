//! How good a genome is, and which way is up.

use std::cmp::Ordering;

/// How good a genome is. **Greater is better**; wrap a cost in [`Minimise`].
///
/// | Type | Order |
/// |---|---|
/// | numbers, `bool` | as usual; NaN is invalid |
/// | `Option<F>` | `None` is invalid: use it for a genome that breaks a constraint |
/// | tuples, arrays | by the first field, then the second; or [as several objectives](crate::Replacement::Pareto) |
/// | [`Ordered<T>`] | that of any `T: Ord` |
///
/// An invalid fitness ranks last, in either direction. The methods are called a few dozen times for each
/// child, so they should cost O(1).
pub trait Fitness: Clone + Send + Sync {
    /// A total order, in which the better is the greater.
    fn compare(&self, other: &Self) -> Ordering;

    /// A number for progress reports, as the user would state it: a cost stays positive.
    fn score(&self) -> f64;

    /// False for a genome that is worse than any other, whichever way the fitness is turned.
    fn is_valid(&self) -> bool {
        true
    }

    /// Appends one number for each objective, with greater for better. Only
    /// [`Replacement::Pareto`](crate::Replacement::Pareto) and [`front`](crate::Evolution::front) use them.
    /// Whole numbers past 2^53 are rounded.
    fn objectives(&self, values: &mut Vec<f64>) {
        values.push(self.score());
    }
}

macro_rules! whole_fitness {
    ($($number:ty),*) => {$(
        impl Fitness for $number {
            #[inline]
            fn compare(&self, other: &Self) -> Ordering {
                self.cmp(other)
            }

            #[inline]
            fn score(&self) -> f64 {
                *self as f64
            }
        }
    )*};
}

whole_fitness!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);

macro_rules! real_fitness {
    ($($number:ty),*) => {$(
        impl Fitness for $number {
            #[inline]
            fn compare(&self, other: &Self) -> Ordering {
                self.partial_cmp(other).unwrap_or_else(|| other.is_nan().cmp(&self.is_nan()))
            }

            #[inline]
            fn score(&self) -> f64 {
                f64::from(*self)
            }

            #[inline]
            fn is_valid(&self) -> bool {
                !self.is_nan()
            }
        }
    )*};
}

real_fitness!(f32, f64);

impl Fitness for bool {
    fn compare(&self, other: &Self) -> Ordering {
        self.cmp(other)
    }

    fn score(&self) -> f64 {
        f64::from(*self)
    }
}

/// `order` between two that are valid; otherwise the valid one wins.
#[inline]
fn valid_first<F: Fitness>(a: &F, b: &F, order: impl FnOnce() -> Ordering) -> Ordering {
    match (a.is_valid(), b.is_valid()) {
        (true, true) => order(),
        (a, b) => a.cmp(&b),
    }
}

impl<F: Fitness> Fitness for Option<F> {
    fn compare(&self, other: &Self) -> Ordering {
        valid_first(self, other, || {
            self.as_ref().zip(other.as_ref()).map_or(Ordering::Equal, |(a, b)| a.compare(b))
        })
    }

    fn score(&self) -> f64 {
        self.as_ref().map_or(f64::NAN, F::score)
    }

    fn is_valid(&self) -> bool {
        self.as_ref().is_some_and(F::is_valid)
    }

    fn objectives(&self, values: &mut Vec<f64>) {
        self.iter().for_each(|fitness| fitness.objectives(values));
    }
}

/// A cost: the fitness for which **less is better**.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Minimise<F>(pub F);

impl<F: Fitness> Fitness for Minimise<F> {
    #[inline]
    fn compare(&self, other: &Self) -> Ordering {
        valid_first(self, other, || other.0.compare(&self.0))
    }

    fn score(&self) -> f64 {
        self.0.score()
    }

    #[inline]
    fn is_valid(&self) -> bool {
        self.0.is_valid()
    }

    fn objectives(&self, values: &mut Vec<f64>) {
        let start = values.len();
        self.0.objectives(values);
        values[start..].iter_mut().for_each(|value| *value = -*value);
    }
}

/// Any ordered type as a fitness. Its score is always 0, so it is no objective, and does not suit
/// [`Replacement::Pareto`](crate::Replacement::Pareto) or [`front`](crate::Evolution::front).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Ordered<T>(pub T);

impl<T: Ord + Clone + Send + Sync> Fitness for Ordered<T> {
    fn compare(&self, other: &Self) -> Ordering {
        self.0.cmp(&other.0)
    }

    fn score(&self) -> f64 {
        0.0
    }
}

macro_rules! tuple_fitness {
    ($(($($field:tt $kind:ident),*))*) => {$(
        impl<$($kind: Fitness),*> Fitness for ($($kind,)*) {
            fn compare(&self, other: &Self) -> Ordering {
                valid_first(self, other, || {
                    Ordering::Equal$(.then_with(|| self.$field.compare(&other.$field)))*
                })
            }

            fn score(&self) -> f64 {
                self.0.score()
            }

            fn is_valid(&self) -> bool {
                $(self.$field.is_valid())&&*
            }

            fn objectives(&self, values: &mut Vec<f64>) {
                $(self.$field.objectives(values);)*
            }
        }
    )*};
}

tuple_fitness!((0 A, 1 B) (0 A, 1 B, 2 C) (0 A, 1 B, 2 C, 3 D));

impl<F: Fitness, const N: usize> Fitness for [F; N] {
    fn compare(&self, other: &Self) -> Ordering {
        valid_first(self, other, || {
            let mut orders = self.iter().zip(other).map(|(a, b)| a.compare(b));
            orders.find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
        })
    }

    fn score(&self) -> f64 {
        self.first().map_or(0.0, F::score)
    }

    fn is_valid(&self) -> bool {
        self.iter().all(F::is_valid)
    }

    fn objectives(&self, values: &mut Vec<f64>) {
        self.iter().for_each(|fitness| fitness.objectives(values));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_rising<F: Fitness + std::fmt::Debug>(worst_first: &[F]) {
        for (i, a) in worst_first.iter().enumerate() {
            for (j, b) in worst_first.iter().enumerate() {
                assert_eq!(a.compare(b), i.cmp(&j), "{a:?} against {b:?}");
            }
        }
    }

    #[test]
    fn what_is_invalid_ranks_last_in_either_direction() {
        assert_rising(&[f64::NAN, f64::NEG_INFINITY, 0.0, f64::INFINITY]);
        assert_rising(&[f32::NAN, f32::INFINITY, 1.0, -1.0].map(Minimise));
        assert_rising(&[None, Some(9), Some(2)].map(Minimise));
        assert_rising(&[None, Some(Minimise(9)), Some(Minimise(2))]);
        assert_rising(&[(9, f64::NAN), (1, 5.0), (2, 0.0), (2, 1.0)]);
        assert_rising(&[[9.0, f64::NAN], [2.0, 1.0], [2.0, 0.0]].map(Minimise));
        assert_rising(&["a", "ab", "b"].map(Ordered));
    }

    #[test]
    fn objectives_all_point_up() {
        let mut values = Vec::new();
        (3, Minimise([1.5, 2.0]), Some(true)).objectives(&mut values);
        assert_eq!(values, [3.0, -1.5, -2.0, 1.0]);
    }
}
