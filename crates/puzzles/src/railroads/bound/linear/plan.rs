//! How large a relaxation a world can afford, and what that takes.

use gridsmith_grid::Size;

use super::lanes::LANES;
use crate::railroads::parameters::relaxation::{
    BATCH, LAYERS, MAX_COPIES, MAX_COPY_BYTES, MAX_NODE_BYTES, MAX_SOLVER_BYTES, STEPS_PER_SIDE,
};
use crate::railroads::rules::Train;

#[derive(Clone, Copy)]
pub struct Plan {
    pub layers: usize,
    /// The most copies of the solver that are kept for nodes to start from.
    pub copies: usize,
    /// The most nodes that may wait. With more it gives up.
    pub nodes: usize,
    /// The most memory that it takes.
    pub bytes: u64,
    /// A guess at the nanoseconds until the first node's bound has all but settled.
    pub time: u64,
    cells: u64,
}

impl Plan {
    /// The plan with the most layers that fits, for the `trains` that have to move.
    pub fn new(size: Size, trains: &[Train], may_strand: bool) -> Option<Self> {
        let mut ends: Vec<_> = trains.iter().flat_map(|it| [it.origin, it.destination]).collect();
        if !may_strand {
            ends.sort_unstable();
            ends.dedup();
        }
        let (ends, demands) = (ends.len(), ends.len() / 2);
        let cells = (size.area() + size.width()).next_multiple_of(LANES) as u64;
        let solver_bytes = |layers: usize| {
            let batches = (layers * ends.div_ceil(BATCH)) as u64;
            let by_cell = 112 * (layers * ends) as u64 + 224 * batches + 1400 * layers as u64 + 500;
            cells * by_cell + 60 * demands as u64 * ends as u64
        };
        let mut layers = LAYERS.min(demands);
        while solver_bytes(layers) > MAX_SOLVER_BYTES && layers > 2 {
            layers -= 1;
        }
        let solver = solver_bytes(layers);
        if demands == 0 || solver > MAX_SOLVER_BYTES {
            return None;
        }
        let copies = (MAX_COPY_BYTES / solver).min(MAX_COPIES);
        let plan = Self {
            layers,
            copies: copies as usize,
            nodes: (MAX_NODE_BYTES / (32 * cells + (demands * (demands + 50)) as u64)) as usize,
            bytes: (1 + copies) * solver + MAX_NODE_BYTES,
            time: 0,
            cells,
        };
        let steps = STEPS_PER_SIDE * size.width().max(size.height()) as u64;
        Some(Self { time: steps * plan.step_time(layers * ends), ..plan })
    }

    /// A guess at the nanoseconds of one step with so many commodities, and of its share of the readings.
    pub fn step_time(&self, commodities: usize) -> u64 {
        (self.cells + 32) * (10 * commodities + 70 * self.layers) as u64
    }
}
