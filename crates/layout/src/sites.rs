//! The tables of a space that moves are drawn from.

use gridsmith_grid::{Offset3, Stencil, Tile};

use crate::symmetry::Orbits;
use crate::{LayoutError, Part, Space};

/// On more tiles than this a symmetry gains nothing, and its table is large.
const MOST_SYMMETRIC_TILES: usize = 40_000;
/// The steps to the farthest partner in a move of two tiles.
pub(crate) const FARTHEST: usize = 3;

/// A space, worked out for the inner loop.
#[derive(Debug)]
pub(crate) struct Sites {
    pub space: Space,
    pub free: Vec<Tile>,
    /// The symmetries to try. The first is the one that is required, which may be none.
    pub symmetries: Vec<Orbits>,
    /// The parts that may be built.
    pub palette: Vec<Part>,
    pub has_restrictions: bool,
    /// The tiles around, the nearest first, and how many of them are within each number of steps.
    near: Stencil,
    within: [usize; FARTHEST + 1],
}

impl Sites {
    pub fn new(space: Space) -> Result<Self, LayoutError> {
        let free: Vec<Tile> = space.free_tiles().collect();
        let is_small = free.len() <= MOST_SYMMETRIC_TILES && space.torus().is_none();
        let symmetries =
            if is_small { Orbits::all(&space) } else { vec![Orbits::required(&space)] };

        let steps = |offset: &Offset3| offset.iter().map(|it| it.unsigned_abs()).sum::<usize>();
        let [xs, ys, zs] = [0, 1, 2].map(|axis| {
            // A staggered period that is one tile thick has other tiles above and below.
            let step = [0, 1, 2].map(|it| isize::from(it == axis));
            let leads_on = space.torus().is_some_and(|it| it.wrap(step) != it.wrap([0; 3]));
            let reach =
                if leads_on { FARTHEST } else { FARTHEST.min(space.size().lengths()[axis] - 1) }
                    as isize;
            -reach..=reach
        });
        let mut offsets: Vec<Offset3> = Vec::new();
        for z in zs {
            ys.clone().for_each(|y| offsets.extend(xs.clone().map(|x| [x, y, z])));
        }
        offsets.retain(|offset| steps(offset) <= FARTHEST);
        offsets.sort_by_key(steps);
        Ok(Self {
            near: space.stencil(&offsets)?,
            within: std::array::from_fn(|most| offsets.partition_point(|it| steps(it) <= most)),
            palette: (0..=Part::MAX).filter(|&part| space.most(part) > 0).collect(),
            has_restrictions: space.has_restrictions(),
            space,
            free,
            symmetries,
        })
    }

    /// The orbits that every layout has.
    pub fn required(&self) -> &Orbits {
        &self.symmetries[0]
    }

    /// One of the free tiles from `steps.0` to `steps.1` steps away. `choose` picks a number below its argument.
    #[inline(always)]
    pub fn near(
        &self,
        tile: Tile,
        steps: (usize, usize),
        choose: impl FnOnce(usize) -> usize,
    ) -> Option<Tile> {
        let first = steps.0.checked_sub(1).map_or(0, |less| self.within[less]);
        let direction = first + choose(self.within[steps.1] - first);
        let there =
            (direction < self.near.directions()).then(|| self.near.neighbour(tile, direction));
        there.flatten().filter(|&tile| self.space.is_free(tile))
    }
}
