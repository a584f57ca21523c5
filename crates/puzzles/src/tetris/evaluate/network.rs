//! The value network: one hidden layer, whose biases and output weights depend on the coming pieces.
//!
//! The hidden sums are the entries of the board's and the context's features, added up. Each is cut
//! off at zero, but for the first few, and multiplied by its *gain*, which is the sum of the context's
//! second entries. All of it is in integers, so every instruction set gives the same result.

use fearless_simd::prelude::*;
use fearless_simd::{Level, Simd, dispatch, i16x16, i32x8};

use super::board::Board;
use super::features::{self, ENTRIES, GAIN};

pub const HIDDEN: usize = 64;
/// The hidden units that are not cut off.
pub const LINEAR: usize = 4;
/// What 1 is in a hidden sum, and in a gain.
pub const SUM_UNIT: i32 = 256;
pub const GAIN_UNIT: i32 = 64;
const VECTORS: usize = HIDDEN / 16;

/// A number for each hidden unit. It starts a cache line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub struct Entry(pub [i16; HIDDEN]);

const FLOORS: Entry = {
    let (mut floors, mut unit) = ([0; HIDDEN], 0);
    while unit < LINEAR {
        floors[unit] = i16::MIN;
        unit += 1;
    }
    Entry(floors)
};

impl Entry {
    pub const ZERO: Self = Self([0; HIDDEN]);

    fn add(&mut self, other: &Self) {
        self.0.iter_mut().zip(other.0).for_each(|(sum, term)| *sum = sum.saturating_add(term));
    }

    #[inline(always)]
    fn load<S: Simd>(&self, simd: S) -> [i16x16<S>; VECTORS] {
        let mut vectors = [i16x16::splat(simd, 0); VECTORS];
        for (vector, lanes) in vectors.iter_mut().zip(self.0.as_chunks::<16>().0) {
            *vector = i16x16::load_array_ref(simd, lanes);
        }
        vectors
    }

    #[inline(always)]
    fn add_to<S: Simd>(&self, simd: S, sums: &mut [i16x16<S>; VECTORS]) {
        for (sum, term) in sums.iter_mut().zip(self.load(simd)) {
            *sum = simd.saturating_add_i16x16(*sum, term);
        }
    }
}

/// The sums of some context features.
#[derive(Clone, Copy)]
pub struct Context {
    biases: Entry,
    gains: Entry,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Network(pub Box<[Entry; ENTRIES]>);

impl Network {
    pub fn zero() -> Self {
        let entries = vec![Entry::ZERO; ENTRIES].into_boxed_slice();
        Self(entries.try_into().expect("it was made with this length"))
    }

    #[inline(always)]
    fn entry(&self, feature: usize) -> &Entry {
        &self.0[feature % ENTRIES]
    }

    pub fn context(&self, features: impl FnOnce(&mut dyn FnMut(usize))) -> Context {
        let mut context = Context { biases: Entry::ZERO, gains: Entry::ZERO };
        features(&mut |feature| self.include(&mut context, feature));
        context
    }

    fn include(&self, context: &mut Context, feature: usize) {
        context.biases.add(self.entry(feature));
        context.gains.add(self.entry(feature + GAIN));
    }

    /// The value of `board` in points, in `context` with the features `more`.
    #[inline]
    pub fn value(&self, level: Level, board: &Board, context: &Context, more: [u16; 3]) -> i32 {
        dispatch!(level, simd => self.value_with(simd, board, context, more))
    }

    #[inline(always)]
    fn value_with<S: Simd>(
        &self,
        simd: S,
        board: &Board,
        context: &Context,
        more: [u16; 3],
    ) -> i32 {
        let (mut sums, mut gains) = (context.biases.load(simd), context.gains.load(simd));
        for feature in more {
            self.entry(feature.into()).add_to(simd, &mut sums);
            self.entry(usize::from(feature) + GAIN).add_to(simd, &mut gains);
        }
        features::of_board(
            board,
            #[inline(always)]
            |feature| self.entry(feature).add_to(simd, &mut sums),
        );
        let (mut total, floors) = (i32x8::splat(simd, 0), FLOORS.load(simd));
        for part in 0..VECTORS {
            let active = simd.max_i16x16(sums[part], floors[part]);
            total += simd.pairwise_dot_product_i16x16(active, gains[part]);
        }
        total.reduce_sum() / (SUM_UNIT * GAIN_UNIT)
    }

    /// The scalar twin of [`value`](Self::value).
    #[cfg(test)]
    pub fn plain_value(&self, board: &Board, context: &Context, more: [u16; 3]) -> i32 {
        let mut context = *context;
        more.iter().for_each(|&feature| self.include(&mut context, feature.into()));
        features::of_board(board, |feature| context.biases.add(self.entry(feature)));
        let terms = (0..HIDDEN).map(|unit| {
            i32::from(context.biases.0[unit].max(FLOORS.0[unit])) * i32::from(context.gains.0[unit])
        });
        terms.fold(0, i32::wrapping_add) / (SUM_UNIT * GAIN_UNIT)
    }
}
