//! Tiles, trains and what a grid costs.

pub(crate) mod tariff;
mod track;

use gridsmith_grid::{Layer, Size, Tile};
use gridsmith_run::SplitMix64;
use serde::{Deserialize, Serialize};

pub use self::track::{Alphabet, Track};

/// The most columns, and the most rows.
pub const MAX_SIDE: usize = 1000;
/// The most trains.
pub const MAX_TRAINS: usize = 1_000_000;

/// A tile in every cell.
pub type Grid = Layer<Track>;

/// A train, which arrives if track joins its two cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Train {
    /// Where it starts.
    pub origin: Tile,
    /// Where it has to get to.
    pub destination: Tile,
}

/// Why there can be no such world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WorldError {
    /// The grid is empty or too large.
    #[error("a world of {0} x {1} is not within 1 x 1 to {MAX_SIDE} x {MAX_SIDE}")]
    Size(usize, usize),
    /// There are too many trains.
    #[error("there are {given} trains, and the limit is {limit}{}", if *.limit < MAX_TRAINS { ", half the cells" } else { "" })]
    Trains {
        /// The number asked for.
        given: usize,
        /// [`MAX_TRAINS`], or for a seeded world half its cells.
        limit: usize,
    },
    /// A train has a cell of another grid.
    #[error("train {0} has an end outside the grid")]
    Outside(usize),
}

/// The starting tiles, and the trains.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct World {
    tiles: Grid,
    trains: Vec<Train>,
}

pub(super) fn checked_size(width: usize, height: usize) -> Result<Size, WorldError> {
    let size = Size::new(width, height).ok().filter(|_| width.max(height) <= MAX_SIDE);
    size.ok_or(WorldError::Size(width, height))
}

impl World {
    /// Checks the limits, and that every train is on the grid.
    pub fn new(tiles: Grid, trains: Vec<Train>) -> Result<Self, WorldError> {
        let area = checked_size(tiles.size().width(), tiles.size().height())?.area();
        match trains.iter().position(|train| train.origin.max(train.destination).index() >= area) {
            Some(train) => Err(WorldError::Outside(train)),
            None if trains.len() > MAX_TRAINS => {
                Err(WorldError::Trains { given: trains.len(), limit: MAX_TRAINS })
            }
            None => Ok(Self { tiles, trains }),
        }
    }

    /// The random world that `seed` fixes, in which no two ends of trains share a cell.
    pub fn seeded(
        width: usize,
        height: usize,
        trains: usize,
        seed: u64,
    ) -> Result<Self, WorldError> {
        let (size, mut draws) = (checked_size(width, height)?, SplitMix64::new(seed));
        if trains > size.area() / 2 {
            return Err(WorldError::Trains { given: trains, limit: size.area() / 2 });
        }
        let mut below = |limit: usize| (draws.bits() % limit as u64) as usize;
        let tiles = Layer::from_fn(size, |_| Track::ALL[below(11)]);
        let mut is_taken = Layer::filled(size, false);
        let draws = std::iter::from_fn(|| size.tile_at(below(size.area())));
        let ends: Vec<Tile> = draws
            .filter(|&it| !std::mem::replace(&mut is_taken[it], true))
            .take(2 * trains)
            .collect();
        let train = |&[origin, destination]: &[Tile; 2]| Train { origin, destination };
        Ok(Self { tiles, trains: ends.as_chunks().0.iter().map(train).collect() })
    }

    /// The starting tiles.
    pub fn tiles(&self) -> &Grid {
        &self.tiles
    }

    /// The trains, in their file's order.
    pub fn trains(&self) -> &[Train] {
        &self.trains
    }

    /// The grid's dimensions.
    pub fn size(&self) -> Size {
        self.tiles.size()
    }
}

/// What each thing costs. The default is 1 for a port, 2 for a swap, and more for a stranded train than any
/// two grids can otherwise differ by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Weights {
    /// For each port of each tile.
    pub price: u32,
    /// For each tile that differs from the starting world's.
    pub swap: u32,
    /// For each train that does not arrive, if not the default.
    pub stranded: Option<u64>,
}

impl Default for Weights {
    fn default() -> Self {
        Self { price: 1, swap: 2, stranded: None }
    }
}

impl Weights {
    /// The most by which two grids of `world` can differ in price and swaps.
    fn spread(self, world: &World) -> u64 {
        (2 * u64::from(self.price) + u64::from(self.swap)) * world.size().area() as u64
    }

    /// What a stranded train costs in `world`.
    pub fn stranded_in(self, world: &World) -> u64 {
        self.stranded.unwrap_or(self.spread(world) + 1)
    }

    /// The same, if leaving one stranded could ever pay.
    pub(super) fn payable_penalty(self, world: &World) -> Option<u64> {
        self.stranded.filter(|&penalty| penalty <= self.spread(world))
    }

    /// What a cell costs that starts as `start` and ends as `track`.
    #[inline]
    pub(super) fn of_cell(self, start: Track, track: Track) -> u64 {
        u64::from(self.price) * track.ports().len() as u64
            + u64::from(self.swap) * u64::from(track != start)
    }
}
