//! A world and its weights, worked into what the search's threads share.

use std::sync::Arc;

use gridsmith_grid::Layer;
use gridsmith_paths::{Ports, Side};
use gridsmith_run::Random;

use crate::railroads::parameters::local_search::MAX_TOLL;
use crate::railroads::rules::tariff::{Table, Tariff};
use crate::railroads::rules::{Grid, Weights, World};

pub struct Problem {
    pub world: Arc<World>,
    pub weights: Weights,
    pub tariff: Tariff,
    /// The excess as the router counts it, and what one unit of excess comes to there.
    pub tolls: Table<u16>,
    pub toll_rate: f64,
    /// By cell, the starting ports as an index, and the sides that have a neighbour.
    pub starts: Vec<u8>,
    pub inward: Vec<Ports>,
    /// By train, a random number that both its ends carry. A set of cells holds both ends or neither of
    /// every train just when its keys cancel, but for a chance of 1 in 2^64.
    pub keys: Vec<u64>,
    /// What a stranded train costs, if leaving one stranded could ever pay.
    pub stranded_penalty: Option<u64>,
}

impl Problem {
    pub fn new(world: Arc<World>, weights: Weights, seed: u64) -> Self {
        let (tariff, size, mut random) =
            (Tariff::new(&world, weights), world.size(), Random::stream(seed, &[u64::MAX]));
        let dearest = tariff.excess.as_flattened().iter().copied().max().unwrap_or(0).max(1);
        Self {
            weights,
            tolls: tariff
                .excess
                .map(|row| row.map(|excess| (excess * MAX_TOLL).div_ceil(dearest) as u16)),
            toll_rate: MAX_TOLL as f64 / dearest as f64,
            tariff,
            starts: world.tiles().values().iter().map(|track| track.ports().bits()).collect(),
            inward: size.tiles().map(|tile| Ports::inward(size, tile)).collect(),
            keys: world.trains().iter().map(|_| random.bits()).collect(),
            stranded_penalty: weights.payable_penalty(&world),
            world,
        }
    }

    #[inline]
    pub fn width(&self) -> usize {
        self.world.size().width()
    }

    #[inline]
    pub fn excess(&self, cell: usize, used: Ports) -> u64 {
        self.tariff.excess[usize::from(self.starts[cell] & 15)][usize::from(used.bits())]
    }

    /// The cheapest grid in which the top row and every column are track, so that all trains arrive.
    pub fn comb(&self) -> Grid {
        let vertical = Ports::from(Side::North) | Side::South;
        let ports = |cell: usize| if cell < self.width() { Ports::ALL } else { vertical };
        self.grid((0..self.starts.len()).map(|cell| (cell, ports(cell) & self.inward[cell])))
    }

    /// The cheapest grid that has these ports in these cells.
    pub fn grid(&self, used: impl Iterator<Item = (usize, Ports)>) -> Grid {
        let tile = |cell: usize, used: Ports| {
            self.tariff.tiles[usize::from(self.starts[cell])][usize::from(used.bits())]
        };
        let mut grid = Layer::from_fn(self.world.size(), |cell| tile(cell.index(), Ports::NONE));
        used.for_each(|(cell, used)| grid.values_mut()[cell] = tile(cell, used));
        grid
    }
}
