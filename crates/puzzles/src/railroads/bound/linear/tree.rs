//! Best-first branch and bound over the relaxation, one step of its solver at a time.
//!
//! It looks only for grids that are cheaper than a *cutoff*, which is the best excess known. When no node is left
//! there are none, and the cutoff is the bound.

use std::cmp::Reverse;
use std::sync::Arc;

use gridsmith_grid::Layer;
use gridsmith_run::Control;

use super::branching::{likeliest_tile, split};
use super::domain::Domain;
use super::lagrangian::Lagrangian;
use super::model::{Model, TICKS};
use super::plan::Plan;
use super::solver::{Solver, in_pool};
use crate::railroads::bound::instance::Instance;
use crate::railroads::parameters::relaxation::{
    DROP_MARGIN, FIRST_RISES, LEAST_RISE, NEAR_GAP, READING_INTERVAL, STALL_WINDOW, TIDY_INTERVAL,
};
use crate::railroads::referee::judge;
use crate::railroads::rules::Grid;

// A reading restricts the solver, which must then be tidied.
const _: () = assert!(READING_INTERVAL.is_multiple_of(TIDY_INTERVAL));

/// A share of the dearest choice, in ticks.
fn share(share: f32) -> i64 {
    (share * TICKS as f32) as i64
}

struct Node {
    domain: Domain,
    /// In ticks.
    bound: i64,
    /// The solver as it stood at an ancestor, to start from, if there was room for a copy.
    start: Option<Arc<Solver>>,
}

pub struct Tree {
    plan: Plan,
    model: Model,
    solver: Solver,
    /// The node that the solver is on, unless the work is done; the steps that it has had; and its bound at each reading.
    node: Option<Node>,
    steps: usize,
    readings: Vec<i64>,
    waiting: Vec<Node>,
    has_split: bool,
    cutoff: u64,
    /// The last grid of its own that lowered the cutoff.
    pub rounded: Option<Grid>,
    /// A guess at the nanoseconds that it has taken.
    time: u64,
}

impl Tree {
    /// The `instance` must be routed. Some grid has the excess `cutoff`.
    pub fn new(instance: &Instance, plan: Plan, cutoff: u64) -> Self {
        let model = Model::new(instance, plan.layers, cutoff);
        let root = Node { domain: Domain::new(&model), bound: 0, start: None };
        let mut tree = Self {
            plan,
            solver: Solver::new(&model),
            model,
            node: None,
            steps: 0,
            readings: Vec::new(),
            waiting: vec![root],
            has_split: false,
            cutoff,
            rounded: None,
            time: 0,
        };
        tree.take_next(0);
        tree
    }

    /// No grid has less excess.
    pub fn bound(&self) -> u64 {
        let nodes = self.node.iter().chain(&self.waiting);
        nodes.map(|node| self.model.excess(node.bound)).fold(self.cutoff, u64::min)
    }

    /// The time that it has taken, unless it is done.
    pub fn time(&self) -> Option<u64> {
        self.node.as_ref().map(|_| self.time)
    }

    /// Steps until it is done, has taken `time` in all, or `control` stops it. Some grid has the excess `cutoff`.
    pub fn run(&mut self, instance: &Instance, time: u64, cutoff: u64, control: &dyn Control) {
        self.cutoff = self.cutoff.min(cutoff);
        in_pool(|| {
            while let Some(node) =
                self.node.as_ref().filter(|_| self.time < time && !control.should_stop())
            {
                if self.steps.is_multiple_of(TIDY_INTERVAL) {
                    self.solver.tidy(&self.model);
                }
                self.solver.step(&self.model, &node.domain);
                self.steps += 1;
                self.time += self.plan.step_time(self.solver.active().count());
                if self.steps.is_multiple_of(READING_INTERVAL) {
                    self.read(instance);
                }
            }
        });
    }

    /// Bounds the node, and then prunes it, narrows it or branches.
    fn read(&mut self, instance: &Instance) {
        let Some(mut node) = self.node.take() else { return };
        self.round(instance, &node.domain);
        let (model, most) = (&self.model, self.model.ticks_below(self.cutoff));
        let lagrangian = Lagrangian::new(model, &node.domain, &self.solver);
        node.bound = node.bound.max(lagrangian.bound);
        let highest = self.readings.last().map_or(lagrangian.bound, |&it| it.max(lagrangian.bound));
        self.readings.push(highest);
        let has_stalled = self.has_stalled(most - node.bound);
        let margin = if has_stalled { 0 } else { share(DROP_MARGIN) };
        lagrangian.drop_dearer(most + margin, &mut node.domain);
        if node.bound > most || !node.domain.propagate(model) {
            return self.take_next(self.waiting.len());
        }
        if !has_stalled {
            self.solver.restrict(model, &node.domain);
            self.node = Some(node);
            return;
        }
        self.has_split = true;
        let older = self.waiting.len();
        let start =
            if older < self.plan.copies { Some(Arc::new(self.solver.clone())) } else { node.start };
        match split(model, &node.domain, &self.solver) {
            Some(domains) => self.waiting.extend(domains.map(|domain| Node {
                domain,
                bound: node.bound,
                start: start.clone(),
            })),
            // The one grid that is left is no cheaper than the cutoff, once that has counted it.
            None => self.round(instance, &node.domain),
        }
        if self.waiting.len() < self.plan.nodes {
            self.take_next(older);
        }
    }

    /// Whether the bound has lately risen so little that branching would close the `gap` sooner.
    fn has_stalled(&self, gap: i64) -> bool {
        let window = (self.readings.len() / 3).max(STALL_WINDOW);
        let mut readings = self.readings.iter().rev();
        let rise = readings.next().zip(readings.nth(window - 1)).map(|(now, then)| now - then);
        let rises = if self.has_split { 1 } else { FIRST_RISES };
        let least = if gap < share(NEAR_GAP) { gap / rises } else { share(LEAST_RISE) };
        rise.is_some_and(|rise| rise <= least)
    }

    /// Has the referee score the grid that is nearest to the solver's weights, and keeps it if it is the cheapest.
    fn round(&mut self, instance: &Instance, domain: &Domain) {
        let grid = Layer::from_fn(instance.world.size(), |cell| {
            likeliest_tile(&self.model, domain, &self.solver, cell.index()).0
        });
        let report = judge(&instance.world, instance.weights, &grid);
        let excess = report.map_or(u64::MAX, |report| report.cost - instance.floor);
        if excess < self.cutoff {
            self.cutoff = excess;
            self.rounded = Some(grid);
        }
    }

    /// Goes on to the node with the lowest bound, and among those the newest. The solver stands at the parent of all
    /// that wait but the `older` first ones.
    fn take_next(&mut self, mut older: usize) {
        let (model, most) = (&self.model, self.model.ticks_below(self.cutoff));
        while let Some(place) = (0..self.waiting.len())
            .min_by_key(|&place| (model.excess(self.waiting[place].bound), Reverse(place)))
        {
            let (mut node, is_child) = (self.waiting.remove(place), place >= older);
            older -= usize::from(!is_child);
            if node.bound > most || !node.domain.propagate(model) {
                continue;
            }
            if !is_child {
                // Most of the old state goes first, to make room.
                self.solver.batches.clear();
                self.solver =
                    node.start.as_deref().map_or_else(|| Solver::new(model), Solver::clone);
            }
            self.solver.restrict(model, &node.domain);
            self.readings.clear();
            self.steps = 0;
            self.node = Some(node);
            return;
        }
    }
}
