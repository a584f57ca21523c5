//! Lower bounds on the excess.
//!
//! The dual ascents and the subset programme are *stages*, which each run to their end, the quickest first. The linear
//! relaxation comes after them, in small steps. A world gets those that it can afford, and the subset programme only
//! where it is quicker than the relaxation.

mod ascent;
mod instance;
mod linear;
mod subsets;

use std::sync::Arc;

use gridsmith_run::Control;

use self::instance::{Instance, moving_trains};
use self::linear::plan::Plan;
use self::linear::tree::Tree;
use super::parameters::bounds::{MAX_TIME, OPENING_SHARES, QUICK_TIME, SEARCH_RATIO};
use super::parameters::relaxation::EAGER_SPAN;
use super::rules::tariff::Tariff;
use super::rules::{Grid, Train, Weights, World};

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Ascent(u32),
    Subsets,
}

/// Works out bounds for one world. Its times are guesses from the work, in nanoseconds.
pub struct Bounder {
    instance: Instance,
    /// Each with its time, the quickest first.
    stages: Vec<(u64, Stage)>,
    plan: Option<Plan>,
    tree: Option<Tree>,
}

/// The time of the subset programme, if it is worth running.
fn subsets_time(cells: u64, trains: usize, plan: Option<Plan>) -> Option<u64> {
    let is_quicker = |time: u64| plan.is_none_or(|plan| SEARCH_RATIO * time < plan.time);
    subsets::time(cells, trains).filter(|&time| time < QUICK_TIME || is_quicker(time))
}

impl Bounder {
    pub fn new(world: Arc<World>, weights: Weights, tariff: &Tariff) -> Self {
        let instance = Instance::new(world, weights, tariff);
        let trains: Vec<Train> = instance.trains.iter().map(|it| it.0).collect();
        let (size, count) = (instance.world.size(), trains.len());
        let (cells, plan) =
            (size.area() as u64, Plan::new(size, &trains, instance.penalty.is_some()));
        let ascents = OPENING_SHARES
            .iter()
            .zip(2..)
            .map(|(&share, place)| (place * ascent::time(cells, count) / 2, Stage::Ascent(share)));
        let subsets = subsets_time(cells, count, plan).map(|time| (time, Stage::Subsets));
        let mut stages: Vec<_> = ascents.chain(subsets).filter(|_| count > 0).collect();
        stages.sort_by_key(|stage| stage.0);
        Self { instance, stages, plan, tree: None }
    }

    /// The time that stage `number` takes, if there is such a stage.
    pub fn time_of(&self, number: usize) -> Option<u64> {
        self.stages.get(number).map(|stage| stage.0)
    }

    /// Runs a stage, for a bound on the excess of a solved grid. If `control` stops it, that is still a bound, but a
    /// weaker one.
    pub fn run(&mut self, number: usize, control: &dyn Control) -> u64 {
        let (is_routed, instance) = (self.instance.route(control), &self.instance);
        let steps = match self.stages.get(number).filter(|_| is_routed) {
            Some(&(_, Stage::Ascent(share))) => ascent::bound(instance, share, control),
            Some(&(_, Stage::Subsets)) => subsets::bound(instance, control).unwrap_or(0),
            None => 0,
        };
        instance.step * steps.max(instance.trains.iter().map(|it| it.1).max().unwrap_or(0).into())
    }

    /// The time that the relaxation takes before it branches, if the world can afford it.
    pub fn relaxation_time(&self) -> Option<u64> {
        self.plan.map(|plan| plan.time)
    }

    /// The time that the relaxation has had, unless it has nothing more to do.
    pub fn relaxed_for(&self) -> Option<u64> {
        self.plan.and(self.tree.as_ref().map_or(Some(0), Tree::time))
    }

    /// Steps the relaxation until it has had `time` in all or `control` stops it, for a bound on the excess of any
    /// grid. Some grid has the excess `cutoff`.
    pub fn relax(&mut self, time: u64, cutoff: u64, control: &dyn Control) -> u64 {
        let Some(plan) = self.plan.filter(|_| self.instance.route(control)) else { return 0 };
        let tree = self.tree.get_or_insert_with(|| Tree::new(&self.instance, plan, cutoff));
        tree.run(&self.instance, time, cutoff, control);
        tree.bound()
    }

    /// A grid that the relaxation has come upon, and that was cheaper than its cutoff. Each is given once.
    pub fn take_grid(&mut self) -> Option<Grid> {
        self.tree.as_mut()?.rounded.take()
    }
}

/// The most memory that any of the bounds takes, at any weights.
pub(super) fn bytes(world: &World) -> u64 {
    let (trains, cells) = (moving_trains(world), world.size().area() as u64);
    let by_weights = [false, true].map(|may_strand| {
        let plan = Plan::new(world.size(), &trains, may_strand);
        let subsets =
            subsets_time(cells, trains.len(), plan).map(|_| subsets::bytes(cells, trains.len()));
        subsets.max(plan.map(|plan| plan.bytes)).unwrap_or(0)
    });
    by_weights.into_iter().fold(ascent::BYTES_PER_CELL * cells, u64::max)
}

/// The least excess of any grid, given that of a solved one.
pub(super) fn solved_or_not(world: &World, weights: Weights, excess: u64) -> u64 {
    excess.min(weights.stranded_in(world))
}

/// A cost that no grid of `world` is below: the best that the bounds reach before `control` stops them. Unless it does,
/// they take up to about a minute, on the current rayon pool, and on a small world they mostly end at the optimum.
pub fn lower_bound(world: &World, weights: Weights, control: &dyn Control) -> u64 {
    let tariff = Tariff::new(world, weights);
    let mut bounder = Bounder::new(Arc::new(world.clone()), weights, &tariff);
    let staged = (0..bounder.stages.len()).map(|stage| bounder.run(stage, control)).max();
    // The subset programme leaves little for the relaxation to add, unless trains may be stranded.
    let has_subsets = bounder.stages.iter().any(|stage| stage.1 == Stage::Subsets);
    let is_close = has_subsets && bounder.instance.penalty.is_none();
    let most = if is_close { QUICK_TIME } else { MAX_TIME };
    let time = most.min(EAGER_SPAN * bounder.relaxation_time().unwrap_or(0));
    let relaxed = bounder.relax(time, u64::MAX, control);
    tariff.floor + solved_or_not(world, weights, staged.unwrap_or(0)).max(relaxed)
}
