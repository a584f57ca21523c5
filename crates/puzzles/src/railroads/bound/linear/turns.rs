//! What passes between the cells' choices and the flows: capacities one way, and tolls the other.

use super::lanes::Blocks;

/// Among a root's numbers, after those of its exits: that of being a root at all.
pub const ANY: usize = 4;

/// The place of the turn from `entry` to `exit`. Where the two are the same, it stands for entering at all.
#[inline(always)]
pub const fn turn(entry: usize, exit: usize) -> usize {
    4 * entry + exit
}

/// A number for each turn of each cell in one layer, and for the exits of each root.
#[derive(Clone)]
pub struct Turns {
    pub cells: Blocks<16>,
    pub roots: Vec<[f32; 5]>,
}

impl Turns {
    pub fn new(cells: usize, roots: usize) -> Self {
        Self { cells: Blocks::new(cells), roots: vec![[0.0; 5]; roots] }
    }

    pub fn clear(&mut self) {
        self.cells.fill(0.0);
        self.roots.fill([0.0; 5]);
    }

    #[inline(always)]
    pub fn add(&mut self, other: &Self) {
        self.merge(other, |sum, value| sum + value);
    }

    /// Replaces each number by a function of it and the other's.
    #[inline(always)]
    pub fn merge(&mut self, other: &Self, merge: impl Fn(f32, f32) -> f32) {
        let blocks = self.cells.0.as_flattened_mut().iter_mut();
        for (own, other) in blocks.zip(other.cells.0.as_flattened()) {
            own.0.iter_mut().zip(other.0).for_each(|(own, other)| *own = merge(*own, other));
        }
        let roots = self.roots.as_flattened_mut().iter_mut();
        roots.zip(other.roots.as_flattened()).for_each(|(own, &other)| *own = merge(*own, other));
    }
}

/// One layer as the flows see it.
#[derive(Clone)]
pub struct Capacities {
    /// The weight of the choices that have each turn.
    pub weights: Turns,
    /// 1 where any such choice is allowed, and otherwise 0.
    pub open: Turns,
}
