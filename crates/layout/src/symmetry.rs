//! Symmetries of a space, as the orbits of tiles that they make equal.

use std::ops::Range;

use gridsmith_grid::{Size3, Tile};

use crate::Space;

/// A rotation or reflection of a box: new axis `i` is old axis `axes[i]`, reversed if `flips[i]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Transform {
    axes: [usize; 3],
    flips: [bool; 3],
}

const X: Transform = Transform::flip([true, false, false]);
const Y: Transform = Transform::flip([false, true, false]);
const Z: Transform = Transform::flip([false, false, true]);
const HALF_TURN: Transform = Transform::flip([true, true, false]);
const INVERSION: Transform = Transform::flip([true; 3]);
const QUARTER_TURN: Transform = Transform { axes: [1, 0, 2], flips: [true, false, false] };
const DIAGONAL: Transform = Transform { axes: [1, 0, 2], flips: [false; 3] };
const THIRD_TURN: Transform = Transform { axes: [1, 2, 0], flips: [false; 3] };

/// The generators of each group that the search tries.
const GROUPS: [&[Transform]; 14] = [
    &[X],
    &[Y],
    &[Z],
    &[X, Y],
    &[X, Z],
    &[Y, Z],
    &[X, Y, Z],
    &[HALF_TURN],
    &[INVERSION],
    &[QUARTER_TURN, Z],
    &[X, DIAGONAL, Z],
    &[THIRD_TURN, INVERSION],
    &[X, THIRD_TURN],
    &[X, DIAGONAL, THIRD_TURN],
];

impl Transform {
    pub const fn flip(flips: [bool; 3]) -> Self {
        Self { axes: [0, 1, 2], flips }
    }

    /// The image of `tile`, unless the box is turned into one of another shape that lacks it.
    pub fn apply(self, size: Size3, tile: Tile) -> Option<Tile> {
        let (position, lengths) = (size.position(tile), size.lengths());
        size.tile([0, 1, 2].map(|axis| {
            let old = self.axes[axis];
            if self.flips[axis] { lengths[old] - 1 - position[old] } else { position[old] }
        }))
    }

    /// Whether it maps the free tiles onto themselves.
    pub fn preserves(self, space: &Space) -> bool {
        space
            .free_tiles()
            .all(|tile| self.apply(space.size(), tile).is_some_and(|it| space.is_free(it)))
    }
}

/// The free tiles, in groups that must hold the same part.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Orbits {
    /// Orbit by orbit.
    tiles: Vec<Tile>,
    /// For each tile, where its orbit is in `tiles`. The range is empty for a tile that is not free.
    spans: Vec<Range<u32>>,
    leaders: Vec<Tile>,
    largest: usize,
}

impl Orbits {
    /// Those of the mirrors that the space asks for.
    pub fn required(space: &Space) -> Self {
        Self::new(space, &[])
    }

    /// The required orbits, and then those of each other symmetry that the space has.
    pub fn all(space: &Space) -> Vec<Self> {
        let mut all = vec![Self::required(space)];
        for group in GROUPS.iter().filter(|group| group.iter().all(|it| it.preserves(space))) {
            let orbits = Self::new(space, group);
            if all
                .iter()
                .all(|other| other.leaders != orbits.leaders || other.tiles != orbits.tiles)
            {
                all.push(orbits);
            }
        }
        all
    }

    fn new(space: &Space, group: &[Transform]) -> Self {
        let size = space.size();
        let mirrors = [X, Y, Z].into_iter().zip(space.mirrors()).filter(|it| it.1).map(|it| it.0);
        let generators: Vec<Transform> = mirrors.chain(group.iter().copied()).collect();
        let spans = vec![0..0; size.volume()];
        let mut orbits = Self { tiles: Vec::new(), spans, leaders: Vec::new(), largest: 1 };
        let mut images = Vec::new();
        for leader in space.free_tiles() {
            if !orbits.of(leader).is_empty() {
                continue;
            }
            images.push(leader);
            let mut next = 0;
            while let Some(&tile) = images.get(next) {
                for image in generators.iter().filter_map(|it| it.apply(size, tile)) {
                    if !images.contains(&image) {
                        images.push(image);
                    }
                }
                next += 1;
            }
            images.sort_unstable();
            let start = orbits.tiles.len();
            orbits.tiles.extend(images.drain(..).filter(|&tile| space.is_free(tile)));
            for tile in &orbits.tiles[start..] {
                orbits.spans[tile.index()] = start as u32..orbits.tiles.len() as u32;
            }
            orbits.largest = orbits.largest.max(orbits.tiles.len() - start);
            orbits.leaders.push(leader);
        }
        orbits
    }

    /// The orbit of `tile`, in tile order. It is empty for a tile that is not free.
    #[inline]
    pub fn of(&self, tile: Tile) -> &[Tile] {
        let span = &self.spans[tile.index()];
        &self.tiles[span.start as usize..span.end as usize]
    }

    /// The first tile of each orbit.
    pub fn leaders(&self) -> &[Tile] {
        &self.leaders
    }

    /// The most tiles in one orbit.
    #[inline]
    pub fn largest(&self) -> usize {
        self.largest
    }
}
