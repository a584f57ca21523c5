//! Seeded random streams. A stream depends only on its seed and its path, never on a thread.

use std::convert::Infallible;

use rand_core::{Rng, TryRng};
use rand_pcg::Pcg64Mcg;

use crate::SplitMix64;

/// A fast random stream. It is a [`rand_core::Rng`], so the `rand` crate's distributions work too.
///
/// Every draw costs O(1) and allocates nothing. A seed gives the same numbers on every platform.
#[derive(Clone, Debug)]
pub struct Random(Pcg64Mcg);

/// Spreads neighbouring inputs over the whole range.
#[inline]
fn scramble(value: u64) -> u64 {
    SplitMix64::new(value).bits()
}

/// The streams whose paths differ only in their last step, such as those of one generation's children.
#[derive(Clone, Copy, Debug)]
pub struct Streams(u64);

impl Streams {
    /// Those that extend `path` under `seed`, in O(path).
    #[inline]
    pub fn new(seed: u64, path: &[u64]) -> Self {
        Self(path.iter().fold(scramble(seed), |key, &step| scramble(key ^ step)))
    }

    /// The same as [`Random::stream`] with `step` added to the path, in O(1).
    #[inline]
    pub fn get(self, step: u64) -> Random {
        Self(scramble(self.0 ^ step)).own()
    }

    #[inline]
    fn own(self) -> Random {
        Random(Pcg64Mcg::new(u128::from(self.0) << 64 | u128::from(scramble(self.0))))
    }
}

impl Random {
    /// The root stream of `seed`.
    pub fn new(seed: u64) -> Self {
        Self::stream(seed, &[])
    }

    /// An independent stream for each `path` under `seed`, such as `[generation, island, child]`. It costs a few
    /// nanoseconds for each step of the path.
    #[inline]
    pub fn stream(seed: u64, path: &[u64]) -> Self {
        Streams::new(seed, path).own()
    }

    /// 64 random bits.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number in `0..limit`, or 0 if `limit` is 0. The bias is below `limit / 2^64`.
    #[inline]
    pub fn below(&mut self, limit: usize) -> usize {
        ((u128::from(self.bits()) * limit as u128) >> 64) as usize
    }

    /// A number from 0 up to, but not including, 1.
    #[inline]
    pub fn unit(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1_u64 << 53) as f64
    }

    /// True with the given probability.
    #[inline]
    pub fn chance(&mut self, probability: f64) -> bool {
        self.unit() < probability
    }

    /// One of `items`, or `None` if there are none.
    #[inline]
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len()))
    }

    /// Puts `items` in a random order, in O(items).
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// A normal variate of mean 0 and deviation 1, good to 0.01, by Marsaglia's polar method.
    pub fn normal(&mut self) -> f64 {
        loop {
            let (x, y) = (2.0 * self.unit() - 1.0, 2.0 * self.unit() - 1.0);
            let square = x * x + y * y;
            if square > 0.0 && square < 1.0 {
                return x * (2.0 * self.exponential().max(0.0) / square).sqrt();
            }
        }
    }

    /// An exponential variate of mean 1, good to 0.001.
    ///
    /// The logarithm is a cubic, which is quicker than the system's and the same on every platform.
    #[inline]
    pub fn exponential(&mut self) -> f64 {
        let bits = self.bits() | 1;
        let halvings = bits.leading_zeros();
        let fraction = (bits << halvings << 1 >> 11) as f64 / (1_u64 << 53) as f64;
        let log2 = fraction * (1.422_9 + fraction * (-0.582_1 + fraction * 0.159_2));
        (f64::from(halvings + 1) - log2) * std::f64::consts::LN_2
    }
}

impl TryRng for Random {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        self.0.try_next_u32()
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        self.0.try_next_u64()
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        self.0.try_fill_bytes(bytes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn streams_repeat_and_differ_by_seed_and_path() {
        let first = |seed, path: &[u64]| Random::stream(seed, path).bits();
        assert_eq!(first(1, &[2, 3]), first(1, &[2, 3]));
        assert_eq!(Streams::new(1, &[2]).get(3).bits(), first(1, &[2, 3]));
        let all =
            [first(1, &[]), first(2, &[]), first(1, &[0]), first(1, &[2, 3]), first(1, &[3, 2])];
        assert_eq!(all.iter().collect::<std::collections::HashSet<_>>().len(), all.len());
    }

    #[test]
    fn below_covers_its_range_evenly() {
        let mut random = Random::new(1);
        let mut counts = [0; 5];
        (0..50_000).for_each(|_| counts[random.below(5)] += 1);
        assert!(counts.iter().all(|count| (9_600..10_400).contains(count)), "{counts:?}");
        assert_eq!(random.pick::<u8>(&[]), None);
    }

    #[test]
    fn shuffles_reach_every_order_evenly() {
        let (mut random, mut counts) = (Random::new(3), std::collections::BTreeMap::new());
        for _ in 0..60_000 {
            let mut items = [1, 2, 3];
            random.shuffle(&mut items);
            *counts.entry(items).or_insert(0) += 1;
        }
        assert!(counts.len() == 6 && counts.values().all(|count| (9_600..10_400).contains(count)));
    }

    #[test]
    fn normal_variates_have_the_right_moments() {
        let mut random = Random::new(4);
        let draws: Vec<f64> = (0..200_000).map(|_| random.normal()).collect();
        for (power, expected) in [(1, 0.0), (2, 1.0), (4, 3.0)] {
            let moment = draws.iter().map(|it| it.powi(power)).sum::<f64>() / 2e5;
            assert!((moment - expected).abs() < 0.01 + 0.02 * expected, "{power}: {moment}");
        }
    }

    #[test]
    fn exponential_is_close_to_the_logarithm() {
        let mut random = Random::new(2);
        for _ in 0..10_000 {
            let exact = -(random.clone().bits() as f64 / 2_f64.powi(64)).ln();
            assert!((random.exponential() - exact).abs() < 1e-3);
        }
    }
}
