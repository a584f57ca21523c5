//! Lower bounds on the excess of a solved grid, in stages of growing cost.

mod ascent;
mod subsets;

use std::sync::Arc;

use gridsmith_grid::{Layer, Tile};
use gridsmith_paths::{Ports, Router, Side, Tolls};
use gridsmith_run::Control;

use super::parameters::bounds::{OPENING_SHARES, ROUTING_WORK};
use super::rules::tariff::{Table, Tariff};
use super::rules::{Train, Weights, World};

/// The dearest cell costs at most this many steps.
const STEPS: u64 = 100;

/// A world in the form that the bounds work on.
struct Relaxation {
    world: Arc<World>,
    costs: Table<u16>,
    inward: Layer<Ports>,
    /// The trains that have to move, each with a least cost for it alone, the dearest first.
    trains: Vec<(Train, u32)>,
}

impl Relaxation {
    #[inline]
    fn costs_at(&self, cell: usize) -> &[u16; 16] {
        &self.costs[usize::from(self.world.tiles().values()[cell].ports().bits())]
    }
}

struct Alone<'a>(&'a Relaxation, Tile);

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

#[derive(Clone, Copy)]
enum Stage {
    Ascent(u32),
    Subsets,
}

/// The trains that have to move, with each pair of ends once.
fn moving_trains(world: &World) -> Vec<Train> {
    let moving = world.trains().iter().filter(|train| train.origin != train.destination);
    let mut ends: Vec<_> =
        moving.map(|it| (it.origin.min(it.destination), it.origin.max(it.destination))).collect();
    ends.sort_unstable();
    ends.dedup();
    ends.into_iter().map(|(origin, destination)| Train { origin, destination }).collect()
}

/// Works out bounds for one world.
pub struct Bounder {
    relaxation: Relaxation,
    step: u64,
    /// Each with a guess at its time, in nanoseconds, the quickest first.
    stages: Vec<(u64, Stage)>,
    is_routed: bool,
}

impl Bounder {
    pub fn new(world: Arc<World>, tariff: &Tariff) -> Self {
        let (size, (costs, step)) = (world.size(), tariff.in_steps(STEPS));
        let trains: Vec<_> = moving_trains(&world).into_iter().map(|train| (train, 0)).collect();
        let (count, cells) = (trains.len(), size.area() as u64);
        let ascents = OPENING_SHARES
            .iter()
            .zip(2..)
            .map(|(&share, place)| (place * ascent::time(cells, count) / 2, Stage::Ascent(share)));
        let subsets = subsets::time(cells, count).map(|time| (time, Stage::Subsets));
        let mut stages: Vec<_> = ascents.chain(subsets).filter(|_| count > 0).collect();
        stages.sort_by_key(|stage| stage.0);
        let inward = Layer::from_fn(size, |tile| Ports::inward(size, tile));
        Self {
            relaxation: Relaxation { world, costs, inward, trains },
            step,
            stages,
            is_routed: false,
        }
    }

    /// A guess at the time that stage `number` takes, in nanoseconds, if there is such a stage.
    pub fn time_of(&self, number: usize) -> Option<u64> {
        self.stages.get(number).map(|stage| stage.0)
    }

    /// Runs a stage. If `control` stops it, the excess is still a bound, but a weaker one.
    pub fn run(&mut self, number: usize, control: &dyn Control) -> u64 {
        self.is_routed = self.is_routed || self.route(control);
        let relaxation = &self.relaxation;
        let steps = match self.stages.get(number).filter(|_| self.is_routed) {
            Some(&(_, Stage::Ascent(share))) => ascent::bound(relaxation, share, control),
            Some(&(_, Stage::Subsets)) => subsets::bound(relaxation, control).unwrap_or(0),
            None => 0,
        };
        self.step * steps.max(relaxation.trains.iter().map(|it| it.1).max().unwrap_or(0).into())
    }

    /// Finds each train's cost alone. On a large world it searches only so far, and takes that for the cost.
    fn route(&mut self, control: &dyn Control) -> bool {
        let (relaxation, size) = (&self.relaxation, self.relaxation.world.size());
        let (mut router, allowed) =
            (Router::new(size, STEPS as u16), ROUTING_WORK / relaxation.trains.len().max(1));
        let mut limit = if allowed >= 4 * size.area() { u32::MAX } else { 0 };
        let mut trains = relaxation.trains.clone();
        for (train, cost) in trains.iter_mut().take(ROUTING_WORK / 64) {
            let path =
                router.cheapest(train.origin, limit, &mut Alone(relaxation, train.destination));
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
        self.relaxation.trains = trains;
        true
    }
}

/// The most memory that any stage takes.
pub(super) fn bytes(world: &World) -> u64 {
    let cells = world.size().area() as u64;
    let subsets = subsets::bytes(cells, moving_trains(world).len());
    subsets.unwrap_or(0).max(ascent::BYTES_PER_CELL * cells)
}

/// The least cost of any grid, given the least excess of a solved one.
pub(super) fn with_floor(world: &World, weights: Weights, tariff: &Tariff, excess: u64) -> u64 {
    tariff.floor + excess.min(weights.stranded_in(world))
}

/// A cost that no grid of `world` is below: the best of all the bounds that finish before `control` stops them.
pub fn lower_bound(world: &World, weights: Weights, control: &dyn Control) -> u64 {
    let tariff = Tariff::new(world, weights);
    let mut bounder = Bounder::new(Arc::new(world.clone()), &tariff);
    let excess = (0..bounder.stages.len()).map(|stage| bounder.run(stage, control)).max();
    with_floor(world, weights, &tariff, excess.unwrap_or(0))
}
