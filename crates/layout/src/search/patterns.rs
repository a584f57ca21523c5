//! Periodic patterns, which are annealed on a small torus and then repeated across the grid.
//!
//! On a large grid the best layouts are often crystals, which annealing the grid itself reaches only as many grains.

use std::ops::RangeInclusive;

use gridsmith_grid::{Offset3, Size3, Tile, Torus, diamond};
use gridsmith_run::Random;
use serde::{Deserialize, Serialize};

use crate::region::log_uniform;
use crate::sites::FARTHEST;
use crate::{Part, Space};

/// How many patterns a chain keeps.
const KEPT: usize = 6;
/// The range of the tiles in a period, and the most along one axis.
const VOLUME: (f64, f64) = (4.0, 128.0);
const LONGEST: usize = 16;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Pattern {
    pub torus: Torus,
    pub parts: Vec<Part>,
    /// What the whole grid would be worth if it had no edges.
    pub value: f64,
}

impl Pattern {
    /// Takes a place among `patterns` if it earns one. Of two that are worth the same, the smaller stays.
    pub fn enter(self, patterns: &mut Vec<Self>) {
        let is_twin =
            |other: &&mut Self| (other.value - self.value).abs() <= 1e-9 * self.value.abs();
        match patterns.iter_mut().find(is_twin) {
            Some(twin) if self.parts.len() < twin.parts.len() => *twin = self,
            Some(_) => {}
            None => patterns.insert(patterns.partition_point(|it| it.value > self.value), self),
        }
        patterns.truncate(KEPT);
    }

    pub fn fits(&self, space: &Space) -> bool {
        self.parts.len() == self.torus.size().volume()
            && self.parts.iter().all(|&part| usize::from(part) < space.parts())
    }

    /// Repeats it over `tiles` of `layout`, from a random origin.
    pub fn paint(&self, grid: Size3, tiles: &[Tile], layout: &mut [Part], random: &mut Random) {
        self.paint_along(
            tiles.iter().map(|&tile| (tile, grid.position(tile).map(|it| it as isize))),
            layout,
            random,
        );
    }

    /// The same, after it has been turned or mirrored in the plane.
    pub fn paint_turned(
        &self,
        grid: Size3,
        tiles: &[Tile],
        layout: &mut [Part],
        random: &mut Random,
    ) {
        let ([right, down], is_transposed) =
            ([(); 2].map(|()| [1, -1][random.below(2)]), random.chance(0.5));
        let turned = |&tile: &Tile| {
            let [x, y, z] = grid.position(tile).map(|it| it as isize);
            (tile, if is_transposed { [right * y, down * x, z] } else { [right * x, down * y, z] })
        };
        self.paint_along(tiles.iter().map(turned), layout, random);
    }

    fn paint_along(
        &self,
        tiles: impl Iterator<Item = (Tile, Offset3)>,
        layout: &mut [Part],
        random: &mut Random,
    ) {
        let origin = self.torus.size().lengths().map(|length| random.below(length) as isize);
        for (tile, position) in tiles {
            let wrapped = self.torus.wrap([0, 1, 2].map(|axis| position[axis] + origin[axis]));
            layout[tile.index()] = self.parts[wrapped.index()];
        }
    }
}

/// A period that is no longer than the grid along any axis.
pub(crate) fn any_torus(grid: Size3, random: &mut Random) -> Option<Torus> {
    let volume = log_uniform(VOLUME, random).min(grid.volume() as f64 / 2.0) as usize;
    let mut lengths = [1; 3];
    for _ in 0..3 * LONGEST {
        let (axis, mut longer) = (random.below(3), lengths);
        longer[axis] += 1 + random.below(3);
        if longer[axis] <= grid.lengths()[axis].min(LONGEST)
            && longer.iter().product::<usize>() <= volume
        {
            lengths = longer;
        }
    }
    let [_, has_rows, has_levels] = grid.lengths().map(|length| length > 1);
    let is_staggered = random.chance(0.6);
    let shifts = [(has_rows, lengths[0]), (has_levels, lengths[0]), (has_levels, lengths[1])];
    let stagger =
        shifts.map(
            |(has_copy, length)| {
                if has_copy && is_staggered { random.below(length) as u32 } else { 0 }
            },
        );
    Some(Torus::staggered(lengths.try_into().ok()?, stagger))
}

/// A period of any lattice of the plane in which no tile is within a move's reach of its own copy.
pub(crate) fn any_lattice(tiles: &RangeInclusive<usize>, random: &mut Random) -> Option<Torus> {
    let mut draw = || {
        let volume =
            (tiles.start() + random.below(tiles.end().saturating_sub(*tiles.start()) + 1)).max(1);
        // A lattice has one period for each height that divides its volume and each stagger, so the flat ones are most.
        let (height, stagger) = (1 + random.below(volume.isqrt()), random.below(volume));
        let width =
            volume.is_multiple_of(height).then_some(volume / height).filter(|&it| stagger < it)?;
        let torus = Torus::staggered([width, height, 1].try_into().ok()?, [stagger as u32, 0, 0]);
        let is_copy = |&(x, y): &(isize, isize)| torus.wrap([x, y, 0]) == torus.wrap([0; 3]);
        (!diamond(FARTHEST as _).iter().any(is_copy)).then_some(torus)
    };
    (0..200).find_map(|_| draw())
}
