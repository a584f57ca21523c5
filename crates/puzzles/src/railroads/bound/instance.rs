//! A world in the form that the bounds work on.

use std::sync::Arc;

use gridsmith_grid::{Layer, Tile};
use gridsmith_paths::{Ports, Router, Side, Tolls};
use gridsmith_run::Control;

use crate::railroads::parameters::bounds::ROUTING_WORK;
use crate::railroads::rules::tariff::{Table, Tariff, gcd};
use crate::railroads::rules::{Track, Train, Weights, World};

/// The dearest cell costs at most this many steps.
const STEPS: u64 = 100;

pub struct Instance {
    pub world: Arc<World>,
    pub weights: Weights,
    /// As in the [`Tariff`].
    pub floor: u64,
    pub tiles: Table<Track>,
    pub excess: Table<u64>,
    /// The excess in whole steps, rounded down, and the step.
    pub costs: Table<u16>,
    pub step: u64,
    /// What a stranded train costs, if leaving one stranded could ever pay.
    pub penalty: Option<u64>,
    /// A factor of the excess of every grid that could be the cheapest.
    pub grain: u64,
    pub inward: Layer<Ports>,
    /// The trains that have to move. Once [routed](Self::route), each has a least cost for it alone, and the dearest is first.
    pub trains: Vec<(Train, u32)>,
    is_routed: bool,
}

impl Instance {
    pub fn new(world: Arc<World>, weights: Weights, tariff: &Tariff) -> Self {
        let (size, (costs, step)) = (world.size(), tariff.in_steps(STEPS));
        let penalty = weights.payable_penalty(&world);
        Self {
            weights,
            floor: tariff.floor,
            tiles: tariff.tiles,
            excess: tariff.excess,
            costs,
            step,
            penalty,
            grain: tariff.excess.into_iter().flatten().chain(penalty).fold(0, gcd).max(1),
            inward: Layer::from_fn(size, |tile| Ports::inward(size, tile)),
            trains: moving_trains(&world).into_iter().map(|train| (train, 0)).collect(),
            is_routed: false,
            world,
        }
    }

    #[inline]
    pub fn costs_at(&self, cell: usize) -> &[u16; 16] {
        &self.costs[usize::from(self.world.tiles().values()[cell].ports().bits())]
    }

    /// Finds each train's cost alone, and says whether it was allowed to finish. On a large world it searches only
    /// so far, and takes that for the cost.
    pub fn route(&mut self, control: &dyn Control) -> bool {
        if self.is_routed {
            return true;
        }
        let size = self.world.size();
        let (mut router, allowed) =
            (Router::new(size, STEPS as u16), ROUTING_WORK / self.trains.len().max(1));
        let mut limit = if allowed >= 4 * size.area() { u32::MAX } else { 0 };
        let mut trains = self.trains.clone();
        for (train, cost) in trains.iter_mut().take(ROUTING_WORK / 64) {
            let path = router.cheapest(train.origin, limit, &mut Alone(self, train.destination));
            *cost = path.map_or(limit.saturating_add(1), |path| path.cost);
            if control.should_stop() {
                return false;
            }
            limit = if router.reached() <= allowed {
                limit.saturating_add(1 + limit / 4)
            } else {
                limit - limit / 4
            };
            limit = limit.min(1 << 24);
        }
        trains.sort_by_key(|train| std::cmp::Reverse(train.1));
        (self.trains, self.is_routed) = (trains, true);
        true
    }
}

struct Alone<'a>(&'a Instance, Tile);

impl Tolls for Alone<'_> {
    fn passing(&mut self, tile: Tile, entry: Option<Side>) -> [Option<u16>; 4] {
        let (costs, entry) =
            (self.0.costs_at(tile.index()), entry.map_or(Ports::NONE, Ports::from));
        Side::ALL.map(|side| Some(costs[usize::from((entry | side).bits())]))
    }

    fn ending(&mut self, tile: Tile, entry: Side) -> Option<u16> {
        (tile == self.1).then(|| self.0.costs_at(tile.index())[1 << entry as usize])
    }
}

/// The trains that have to move, with each pair of ends once.
pub fn moving_trains(world: &World) -> Vec<Train> {
    let moving = world.trains().iter().filter(|train| train.origin != train.destination);
    let mut ends: Vec<_> =
        moving.map(|it| (it.origin.min(it.destination), it.origin.max(it.destination))).collect();
    ends.sort_unstable();
    ends.dedup();
    ends.into_iter().map(|(origin, destination)| Train { origin, destination }).collect()
}
