//! The fast cost of a whole grid: one flood fill answers all trains.

use gridsmith_grid::Layer;
use gridsmith_paths::{Flood, Ports};

use super::referee::WrongSize;
use super::rules::{Grid, Track, Weights, World};

/// Scores grids of one world, and reuses its memory.
#[derive(Clone, Debug)]
pub struct Evaluator<'a> {
    world: &'a World,
    weights: Weights,
    scorer: FloodScorer,
}

impl<'a> Evaluator<'a> {
    /// An evaluator for `world`.
    pub fn new(world: &'a World, weights: Weights) -> Self {
        Self { world, weights, scorer: FloodScorer::new(world) }
    }

    /// The cost of `grid`, as the referee would give it, in O(cells + trains).
    pub fn cost(&mut self, grid: &Grid) -> Result<u64, WrongSize> {
        if grid.size() != self.world.size() {
            return Err(WrongSize);
        }
        Ok(self.scorer.cost(self.world, self.weights, grid.values()))
    }
}

/// An evaluator's scratch, for a search that holds the world itself.
#[derive(Clone, Debug)]
pub struct FloodScorer {
    ports: Layer<Ports>,
    flood: Flood,
}

impl FloodScorer {
    pub fn new(world: &World) -> Self {
        Self { ports: Layer::filled(world.size(), Ports::NONE), flood: Flood::new() }
    }

    /// There must be one of `tracks` for each cell of the world that it was made for.
    pub fn cost(&mut self, world: &World, weights: Weights, tracks: &[Track]) -> u64 {
        let Self { ports, flood } = self;
        ports.values_mut().iter_mut().zip(tracks).for_each(|(ports, track)| *ports = track.ports());
        let pairs = world.trains().iter().map(|train| (train.origin, train.destination));
        let stranded = flood.connects(ports, pairs).filter(|arrives| !arrives).count();
        let cells = world.tiles().values().iter().zip(tracks);
        let tiles: u64 = cells.map(|(&start, &track)| weights.of_cell(start, track)).sum();
        weights.stranded_in(world).saturating_mul(stranded as u64).saturating_add(tiles)
    }
}
