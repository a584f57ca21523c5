//! The fast cost of a whole grid: one flood fill answers all trains.

use gridsmith_grid::Layer;
use gridsmith_paths::{Flood, Ports};

use super::referee::WrongSize;
use super::rules::{Grid, Weights, World};

/// Scores grids of one world, and reuses its memory.
#[derive(Clone, Debug)]
pub struct Evaluator<'a> {
    world: &'a World,
    weights: Weights,
    ports: Layer<Ports>,
    flood: Flood,
}

impl<'a> Evaluator<'a> {
    /// An evaluator for `world`.
    pub fn new(world: &'a World, weights: Weights) -> Self {
        let ports = Layer::filled(world.size(), Ports::NONE);
        Self { world, weights, ports, flood: Flood::new() }
    }

    /// The cost of `grid`, as the referee would give it, in O(cells + trains).
    pub fn cost(&mut self, grid: &Grid) -> Result<u64, WrongSize> {
        let Self { world, weights, ports, flood } = self;
        if grid.size() != world.size() {
            return Err(WrongSize);
        }
        ports
            .values_mut()
            .iter_mut()
            .zip(grid.values())
            .for_each(|(ports, track)| *ports = track.ports());
        let pairs = world.trains().iter().map(|train| (train.origin, train.destination));
        let stranded = flood.connects(ports, pairs).filter(|arrives| !arrives).count();
        let cells = world.tiles().values().iter().zip(grid.values());
        let tiles: u64 = cells.map(|(&start, &track)| weights.of_cell(start, track)).sum();
        Ok(weights.stranded_in(world).saturating_mul(stranded as u64).saturating_add(tiles))
    }
}
