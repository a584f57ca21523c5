//! The few vector operations that the tick needs, so that it is written once for one lane and eight.
//!
//! None of them fuses or approximates, so every instruction set gives the same bits as [`Scalar`].

use std::ops::{Add, Div, Mul, Sub};

use fearless_simd::prelude::*;
use fearless_simd::{Simd, f32x8};

/// The lanes of a wide window: the current layout and the candidates.
pub const LANES: usize = 8;

/// One number per lane, in memory.
pub trait Pack: Copy + AsRef<[f32]> + AsMut<[f32]> {
    fn splat(value: f32) -> Self;
}

/// One lane.
pub type Scalar = [f32; 1];

impl Pack for Scalar {
    #[inline(always)]
    fn splat(value: f32) -> Self {
        [value]
    }
}

/// All the lanes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(32))]
pub struct Wide([f32; LANES]);

impl AsRef<[f32]> for Wide {
    #[inline(always)]
    fn as_ref(&self) -> &[f32] {
        &self.0
    }
}

impl AsMut<[f32]> for Wide {
    #[inline(always)]
    fn as_mut(&mut self) -> &mut [f32] {
        &mut self.0
    }
}

impl Pack for Wide {
    #[inline(always)]
    fn splat(value: f32) -> Self {
        Self([value; LANES])
    }
}

/// One number per lane, in a register.
pub trait Vector:
    Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Div<Output = Self>
{
    type Pack: Pack;
    /// Proof that the CPU has the instructions.
    type Token: Copy;

    fn all(token: Self::Token, value: f32) -> Self;
    fn load(token: Self::Token, pack: &Self::Pack) -> Self;
    fn pack(self) -> Self::Pack;
    fn least(self, other: Self) -> Self;
    fn most(self, other: Self) -> Self;
    /// `then` in the lanes where `self > limit`, and `otherwise` in the rest.
    fn above(self, limit: Self, then: Self, otherwise: Self) -> Self;
}

impl Vector for f32 {
    type Pack = Scalar;
    type Token = ();

    #[inline(always)]
    fn all((): (), value: f32) -> Self {
        value
    }

    #[inline(always)]
    fn load((): (), pack: &Scalar) -> Self {
        pack[0]
    }

    #[inline(always)]
    fn pack(self) -> Scalar {
        [self]
    }

    #[inline(always)]
    fn least(self, other: Self) -> Self {
        if self < other { self } else { other }
    }

    #[inline(always)]
    fn most(self, other: Self) -> Self {
        if self > other { self } else { other }
    }

    #[inline(always)]
    fn above(self, limit: Self, then: Self, otherwise: Self) -> Self {
        if self > limit { then } else { otherwise }
    }
}

impl<S: Simd> Vector for f32x8<S> {
    type Pack = Wide;
    type Token = S;

    #[inline(always)]
    fn all(simd: S, value: f32) -> Self {
        Self::splat(simd, value)
    }

    #[inline(always)]
    fn load(simd: S, pack: &Wide) -> Self {
        Self::load_array_ref(simd, &pack.0)
    }

    #[inline(always)]
    fn pack(self) -> Wide {
        Wide(self.to_array())
    }

    #[inline(always)]
    fn least(self, other: Self) -> Self {
        self.min(other)
    }

    #[inline(always)]
    fn most(self, other: Self) -> Self {
        self.max(other)
    }

    #[inline(always)]
    fn above(self, limit: Self, then: Self, otherwise: Self) -> Self {
        self.simd_gt(limit).select(then, otherwise)
    }
}
