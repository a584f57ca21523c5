//! The fast cost of a whole grid: one labelling answers all trains.

use gridsmith_grid::Layer;
use gridsmith_paths::{Flood, Labelling, Ports};

use super::referee::WrongSize;
use super::rules::{Grid, Weights, World};

/// Up to this many cells, a search is done before a flood fill has cut the grid into blocks.
const TINY: usize = 64;

/// Scores grids of one world, and reuses its memory.
#[derive(Clone, Debug)]
pub struct Evaluator<'a> {
    world: &'a World,
    weights: Weights,
    ports: Layer<Ports>,
    labelling: Labelling,
    flood: Flood,
}

impl<'a> Evaluator<'a> {
    /// An evaluator for `world`.
    pub fn new(world: &'a World, weights: Weights) -> Self {
        let ports = Layer::filled(world.size(), Ports::NONE);
        Self { world, weights, ports, labelling: Labelling::new(), flood: Flood::new() }
    }

    /// The cost of `grid`, as the referee would give it, in O(cells + trains).
    pub fn cost(&mut self, grid: &Grid) -> Result<u64, WrongSize> {
        let Self { world, weights, ports, labelling, flood } = self;
        if grid.size() != world.size() {
            return Err(WrongSize);
        }
        ports
            .values_mut()
            .iter_mut()
            .zip(grid.values())
            .for_each(|(ports, track)| *ports = track.ports());
        let pairs = world.trains().iter().map(|train| (train.origin, train.destination));
        let stranded = if world.size().area() > TINY {
            flood.connects(ports, pairs).filter(|arrives| !arrives).count()
        } else {
            labelling.label_from(ports, pairs.clone().map(|pair| pair.0));
            pairs.filter(|&(origin, destination)| !labelling.connects(origin, destination)).count()
        };
        let cells = world.tiles().values().iter().zip(grid.values());
        let tiles: u64 = cells.map(|(&start, &track)| weights.of_cell(start, track)).sum();
        Ok(weights.stranded_in(world).saturating_mul(stranded as u64).saturating_add(tiles))
    }
}
