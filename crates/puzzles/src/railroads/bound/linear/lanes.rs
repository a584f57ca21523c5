//! Numbers by cell, laid out so that sixteen cells in a row fill a vector.
//!
//! Nothing here or in its users fuses or approximates an operation, so every instruction set gives the same bits.

use std::ops::{Add, Index, IndexMut, Mul, Sub};

use fearless_simd::prelude::*;
use fearless_simd::{Simd, f32x16};
use gridsmith_paths::Side;

use crate::railroads::parameters::steps::OVER_RELAXATION;

/// The cells of a block. Blocks run on from one row into the next.
pub const LANES: usize = 16;

/// One number for each cell of a block.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Block(pub [f32; LANES]);

impl Block {
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> f32x16<S> {
        f32x16::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, vector: f32x16<S>) {
        vector.store_array(&mut self.0);
    }
}

/// `N` numbers for each cell. It is indexed by the cell and the number.
#[derive(Clone)]
pub struct Blocks<const N: usize>(pub Vec<[Block; N]>);

impl<const N: usize> Blocks<N> {
    pub fn new(cells: usize) -> Self {
        Self(vec![[Block::default(); N]; cells.div_ceil(LANES)])
    }

    pub fn fill(&mut self, value: f32) {
        self.0.as_flattened_mut().fill(Block([value; LANES]));
    }
}

impl<const N: usize> Index<(usize, usize)> for Blocks<N> {
    type Output = f32;

    #[inline(always)]
    fn index(&self, (cell, number): (usize, usize)) -> &f32 {
        &self.0[cell / LANES][number].0[cell % LANES]
    }
}

impl<const N: usize> IndexMut<(usize, usize)> for Blocks<N> {
    #[inline(always)]
    fn index_mut(&mut self, (cell, number): (usize, usize)) -> &mut f32 {
        &mut self.0[cell / LANES][number].0[cell % LANES]
    }
}

/// One number for each side of each cell, with margins of zeros, so that a block's neighbours load as one vector.
/// It is indexed by the cell and the side.
#[derive(Clone)]
pub struct Sides {
    values: Vec<f32>,
    /// By side, where its first cell is, and where the facing side of that cell's neighbour is.
    own: [usize; 4],
    facing: [usize; 4],
}

impl Sides {
    pub fn new(cells: usize, width: usize) -> Self {
        let margin = width.next_multiple_of(LANES);
        let stride = cells.next_multiple_of(LANES) + margin;
        let values = vec![0.0; 4 * stride + margin + LANES];
        // A load that straddles two cache lines is slower. A clone may lose this, and only its speed.
        let first = margin + values.as_ptr().align_offset(align_of::<Block>()) % LANES;
        let own = [0, 1, 2, 3].map(|side| first + side * stride);
        let facing = Side::ALL.map(|side| side.across(own[side.opposite() as usize], width));
        Self { values, own, facing }
    }

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S, block: usize, side: usize) -> f32x16<S> {
        f32x16::from_slice(simd, &self.values[self.own[side] + LANES * block..][..LANES])
    }

    /// What the neighbours across `side` have on their sides that face it.
    #[inline(always)]
    pub fn load_facing<S: Simd>(&self, simd: S, block: usize, side: usize) -> f32x16<S> {
        f32x16::from_slice(simd, &self.values[self.facing[side] + LANES * block..][..LANES])
    }

    /// The same for one cell.
    #[inline(always)]
    pub fn facing(&self, cell: usize, side: usize) -> f32 {
        self.values[self.facing[side] + cell]
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, block: usize, side: usize, vector: f32x16<S>) {
        vector.store_slice(&mut self.values[self.own[side] + LANES * block..][..LANES]);
    }
}

impl Index<(usize, usize)> for Sides {
    type Output = f32;

    #[inline(always)]
    fn index(&self, (cell, side): (usize, usize)) -> &f32 {
        &self.values[self.own[side] + cell]
    }
}

impl IndexMut<(usize, usize)> for Sides {
    #[inline(always)]
    fn index_mut(&mut self, (cell, side): (usize, usize)) -> &mut f32 {
        &mut self.values[self.own[side] + cell]
    }
}

/// What crosses each side of each cell in one layer, as that cell counts it.
#[derive(Clone)]
pub struct Crossings {
    pub entering: Sides,
    pub leaving: Sides,
}

impl Crossings {
    pub fn new(cells: usize, width: usize) -> Self {
        Self { entering: Sides::new(cells, width), leaving: Sides::new(cells, width) }
    }

    /// The dual step for the constraints that what enters a cell has left its neighbour.
    #[inline(always)]
    pub fn balance<S: Simd>(&self, simd: S, blocks: usize, step: f32, multipliers: &mut Sides) {
        let length = LANES * blocks;
        for side in 0..4 {
            let entering = &self.entering.values[self.entering.own[side]..][..length];
            let leaving = &self.leaving.values[self.leaving.facing[side]..][..length];
            let multipliers = &mut multipliers.values[multipliers.own[side]..][..length];
            let crossings = entering.chunks_exact(LANES).zip(leaving.chunks_exact(LANES));
            for (slot, (entering, leaving)) in multipliers.chunks_exact_mut(LANES).zip(crossings) {
                let surplus =
                    f32x16::from_slice(simd, entering) - f32x16::from_slice(simd, leaving);
                (f32x16::from_slice(simd, slot) + surplus * (OVER_RELAXATION * step))
                    .store_slice(slot);
            }
        }
    }
}

/// A number or a vector.
pub trait Real:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + Add<f32, Output = Self>
    + Sub<f32, Output = Self>
    + Mul<f32, Output = Self>
{
}

impl Real for f32 {}
impl<S: Simd> Real for f32x16<S> {}

/// Makes a tiny value 0. Over-relaxation would let it decay into denormal numbers, which are very slow.
#[inline(always)]
pub fn rounded<T: Real>(value: T) -> T {
    const ROUNDER: f32 = 1.0 / 1024.0;
    value + ROUNDER - ROUNDER
}

/// Goes from `old` past `new`.
#[inline(always)]
pub fn over_relax<T: Real>(old: T, new: T) -> T {
    rounded(old + (new - old) * OVER_RELAXATION)
}
