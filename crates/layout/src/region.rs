//! Boxes within a grid.

use gridsmith_grid::{Size3, Tile};
use gridsmith_run::Random;

use crate::symmetry::Transform;

/// The tiles from `corner`, for `size` along each axis.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Region {
    grid: Size3,
    corner: [usize; 3],
    size: Size3,
}

impl Region {
    /// A box that reaches about `radius` tiles from `centre` along each axis, as far as the grid does.
    pub fn around(grid: Size3, centre: Tile, radius: f64, random: &mut Random) -> Self {
        let (centre, lengths) = (grid.position(centre), grid.lengths());
        let reach = [(); 3].map(|()| (radius * log_uniform((0.75, 1.33), random)).round() as usize);
        let corner = [0, 1, 2].map(|axis| centre[axis].saturating_sub(reach[axis]));
        let length = |axis: usize| lengths[axis].min(centre[axis] + reach[axis] + 1) - corner[axis];
        Self { grid, corner, size: Size3::try_from([0, 1, 2].map(length)).unwrap_or(grid) }
    }

    /// A box of the same size: half of the time a step or two away, and otherwise anywhere.
    pub fn moved(self, random: &mut Random) -> Self {
        let is_near = random.chance(0.5);
        let corner = [0, 1, 2].map(|axis| {
            let last = self.grid.lengths()[axis] - self.size.lengths()[axis];
            let near = (self.corner[axis] + random.below(5)).saturating_sub(2).min(last);
            if is_near { near } else { random.below(last + 1) }
        });
        Self { corner, ..self }
    }

    /// The same with `rim` more tiles on every side, as far as the grid goes.
    pub fn grown(self, rim: usize) -> Self {
        let corner = self.corner.map(|it| it.saturating_sub(rim));
        let end = |axis: usize| self.corner[axis] + self.size.lengths()[axis] + rim;
        let lengths = [0, 1, 2].map(|axis| end(axis).min(self.grid.lengths()[axis]) - corner[axis]);
        Self { corner, size: Size3::try_from(lengths).unwrap_or(self.size), ..self }
    }

    /// Its tiles, in tile order.
    pub fn tiles(self) -> impl Iterator<Item = Tile> {
        self.mirrored([false; 3])
    }

    /// Its tiles, with the order reversed along some axes.
    pub fn mirrored(self, flips: [bool; 3]) -> impl Iterator<Item = Tile> {
        self.size.tiles().filter_map(move |inner| {
            let position = self.size.position(Transform::flip(flips).apply(self.size, inner)?);
            self.grid.tile([0, 1, 2].map(|axis| self.corner[axis] + position[axis]))
        })
    }
}

/// A number from a range, evenly in its logarithm.
pub(crate) fn log_uniform(range: (f64, f64), random: &mut Random) -> f64 {
    geometric(range, random.unit())
}

/// The number that moves geometrically through a range as `share` goes from 0 to 1.
pub(crate) fn geometric((first, last): (f64, f64), share: f64) -> f64 {
    first * (last / first).powf(share)
}
