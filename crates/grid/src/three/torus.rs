//! A box whose copies fill all space.

use crate::{Offset3, Size3, Tile};

/// One period of a pattern that repeats without end.
///
/// The copies may be staggered, as bricks are. Every lattice has such a period (its Hermite normal form), so a
/// small torus can hold a pattern that needs a large straight one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Torus {
    size: Size3,
    stagger: [u32; 3],
}

impl Torus {
    /// Copies of a box that are laid straight.
    pub fn new(size: Size3) -> Self {
        Self::staggered(size, [0; 3])
    }

    /// The copy below is moved `stagger[0]` along x. The copy behind is moved `stagger[1]` along x and
    /// `stagger[2]` along y.
    pub fn staggered(size: Size3, stagger: [u32; 3]) -> Self {
        Self { size, stagger }
    }

    /// The dimensions of one period.
    pub fn size(self) -> Size3 {
        self.size
    }

    /// The tile of the period that stands at any position in space. O(1).
    pub fn wrap(self, position: Offset3) -> Tile {
        let [width, height, depth] = self.size.lengths().map(|it| it as i128);
        let [x_below, x_behind, y_behind] = self.stagger.map(i128::from);
        let [x, y, z] = position.map(|it| it as i128);
        let behind = z.div_euclid(depth);
        let y = y - behind * y_behind;
        let below = y.div_euclid(height) % width;
        let x = x - behind * x_behind - below * x_below;
        let row = z.rem_euclid(depth) * height + y.rem_euclid(height);
        Tile::at((row * width + x.rem_euclid(width)) as usize)
    }
}
