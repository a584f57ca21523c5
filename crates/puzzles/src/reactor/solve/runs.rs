//! Makes a planned run of annealing, and keeps the best stable design that it meets.

use gridsmith_grid::Tile;
use gridsmith_layout::{Design, Operator, Phase, Run, Score, Stage, Walk};
use gridsmith_run::{Control, Random};

use super::islands::Islands;
use super::moves::Drafter;
use super::perturb::Perturbation;
use super::plan::Plan;
use super::ranking::{converted, just_above, priced_score, score, to_beat};
use crate::reactor::presolve::{Carried, Reactor};
use crate::reactor::simulate::{Ledger, Metrics, Plant, Simulator, flag};
use crate::reactor::tuned::MILLION;

/// The whole map is settled after as much effort as this many ticks of it would take.
const SETTLING_INTERVAL: i64 = 70;

/// How the run under way is going.
#[derive(Default)]
struct Course {
    /// The value to beat, and the best stable design that has beaten it.
    to_beat: f32,
    best: Option<(Design<Carried>, Score)>,
    /// The cost to beat, while the layout is only to become cheaper.
    cost: f64,
    islands: Option<Islands>,
    /// The effort of the preparation, and that left until the next settling and the next look for a stable design.
    overhead: u64,
    until_settling: Option<i64>,
    until_measuring: i64,
}

pub struct State {
    pub simulator: Simulator,
    plan: Plan,
    course: Course,
}

impl State {
    pub fn new(reactor: &Reactor) -> Self {
        Self {
            simulator: Simulator::new(&reactor.model),
            plan: Plan::default(),
            course: Course::default(),
        }
    }

    pub fn focus(
        &mut self,
        reactor: &Reactor,
        design: &Design<Carried>,
        random: &mut Random,
    ) -> Option<Tile> {
        random.chance(reactor.model.tuned.regions_at_violation.into()).then_some(())?;
        self.simulator.stress = 1.0;
        reactor.put(&mut self.simulator, design);
        self.simulator.settle(&reactor.model, 2);
        self.simulator
            .plant
            .site_by_violation(random.unit() as f32)
            .map(|it| reactor.model.tile(it))
    }

    pub fn prepare(&mut self, reactor: &Reactor, run: &mut Run<Carried>, random: &mut Random) {
        let islands =
            run.incumbent.and_then(|best| Islands::new(reactor, &mut self.simulator, best));
        if let Some(islands) = islands.as_ref().filter(|_| run.operator == Operator::Polish) {
            islands.lend(reactor, &mut self.simulator, &mut run.design);
        }
        self.plan = Plan::new(reactor, &mut self.simulator, run, random);
        let cost = |design| Ledger::cost_of(&reactor.model, reactor.kinds(design));
        self.course = Course {
            to_beat: to_beat(reactor, &run.stage),
            cost: run.incumbent.filter(|_| self.plan.is_cheapening).map_or(f64::INFINITY, cost),
            islands,
            overhead: std::mem::take(&mut self.simulator.effort),
            ..Course::default()
        };
    }

    pub fn try_moves(&mut self, reactor: &Reactor, walk: &mut Walk<Carried>, random: &mut Random) {
        let Self { simulator, plan, course } = self;
        let model = &reactor.model;
        // Windows pass nothing beyond their rims, so the map as a whole must catch up now and then.
        if course.until_settling.is_none_or(|left| left < 0) {
            if course.until_settling.is_none() || !plan.is_by_pools {
                simulator.settle(model, if course.until_settling.is_none() { 10 } else { 4 });
            }
            let floor = plan.weight_floor(reactor, walk.temperature() as f32);
            simulator.plant.reweigh(model, plan.weight_step, floor, plan.is_by_pools);
            let ticked = if plan.is_by_pools { 0.0 } else { simulator.plant.violation() };
            plan.adapt(reactor, ticked.max(simulator.plant.overload().heat));
            course.until_settling = Some(SETTLING_INTERVAL * simulator.tick_effort() as i64);
        }
        let temperature = walk.temperature();
        let objective = plan.objective(reactor, temperature as f32);
        let site = |tile: &Tile| model.site(tile.index());
        let violation = |tile: &&Tile| simulator.plant.states[usize::from(site(tile))].violation;
        let is_aimed = !plan.is_by_pools && random.chance(model.tuned.batches_at_violation.into());
        let tiles = (0..if is_aimed { 12 } else { 1 }).filter_map(|_| random.pick(walk.tiles()));
        let Some(&centre) = tiles.max_by(|a, b| violation(a).total_cmp(&violation(b))) else {
            return walk.spend(MILLION as u64);
        };
        // Pools say nothing of how much an inlet draws, or an outlet gets.
        let shunned = if plan.is_by_pools { flag::PORT } else { 0 };
        let drafter =
            Drafter { reactor, shunned, fills: !plan.is_cheapening && !reactor.is_limited };
        let draft = |plant: &mut Plant| {
            let change = drafter.draft(plant, walk.draw_near(centre, random)?, random)?;
            Some((change, (temperature * random.exponential()) as f32))
        };
        if let Some(change) = simulator.try_batch(model, &objective, site(&centre), draft) {
            walk.play(change.map(|(site, kind)| (model.tile(site), kind.0)));
        }

        let (plant, effort) = (&simulator.plant, simulator.effort);
        plan.multipliers.adapt(reactor, &plant.ledger.accounts);
        course.until_settling = course.until_settling.map(|left| left - effort as i64);
        course.until_measuring -= effort as i64;
        if course.until_measuring < 0
            && plant.overload().pools == 0
            && plant.value(model) > course.to_beat
            && plant.money_violation(model) == 0.0
            && model.economy.cost(&plant.ledger.accounts) < course.cost
            && (plan.is_by_pools || plant.violation() < 0.3)
        {
            self.measure(reactor, walk.stage());
            self.course.until_measuring = 10 * (self.simulator.effort - effort) as i64;
        }
        walk.spend(std::mem::take(&mut self.simulator.effort));
    }

    /// Measures the whole map, and keeps its design if that is stable and the best so far.
    fn measure(&mut self, reactor: &Reactor, stage: &Stage) -> Metrics {
        let (metrics, course) = (self.simulator.measure(&reactor.model), &mut self.course);
        if metrics.is_settled && metrics.value > course.to_beat && metrics.cost < course.cost {
            if self.plan.is_cheapening {
                course.cost = metrics.cost;
            } else {
                course.to_beat = just_above(metrics.value);
                self.plan.target = self.plan.target.max(course.to_beat * 1.005);
            }
            course.best = Some((reactor.take(&self.simulator), priced_score(metrics, stage)));
        }
        metrics
    }

    /// Takes cells out until the design is stable, or is no better than the incumbent.
    fn cut_to_stable(&mut self, reactor: &Reactor, stage: &Stage, control: &dyn Control) {
        for round in 0.. {
            let metrics = self.measure(reactor, stage);
            let is_over = metrics.is_settled || metrics.potential <= self.course.to_beat;
            if is_over
                || !Perturbation::new(reactor, &mut self.simulator.plant, &reactor.free)
                    .cut(round, control)
            {
                return;
            }
        }
    }

    pub fn finish(&mut self, reactor: &Reactor, walk: &mut Walk<Carried>) -> Carried {
        let (stage, expected) = (*walk.stage(), reactor.forecast.expected);
        self.simulator.stress = self.plan.margin;
        let mut metrics = self.measure(reactor, &stage);
        // The violation of a hot design swings widely, so a cull looks at its mean over the last slices.
        let is_alike =
            |before: &Score| (before.value as f32 - metrics.value).abs() < 0.03 * expected;
        if let Some(before) = self.plan.before.filter(is_alike) {
            let memory = 1.0 - 1.0 / (1.0 + stage.since_cull as f32 / 4.0);
            metrics.violation += (before.violation() as f32 - metrics.violation) * memory;
        }
        walk.rescore(if self.plan.is_cheapening {
            priced_score(metrics, &stage)
        } else {
            score(metrics)
        });
        let carried = Carried {
            levels: self.simulator.levels(),
            sunk: self.simulator.plant.sunk,
            weights: self.simulator.plant.weights.clone(),
            value_weight: Some(self.plan.value_weight.0),
            hot: self.plan.hot,
            multipliers: self.plan.multipliers.values(),
        };

        let grafted =
            self.course.islands.as_ref().and_then(|it| it.improved(reactor, &self.simulator));

        // A search may be stopped at any time, so a stable layout is cut from a design that is far ahead.
        let lead = if stage.phase == Phase::Refine { 0.97 } else { reactor.model.tuned.lead };
        if self.plan.may_cut && self.course.to_beat < lead * converted(&score(metrics)) {
            self.cut_to_stable(reactor, &stage, walk.control());
        }
        if let Some(design) = grafted {
            reactor.put(&mut self.simulator, &design);
            self.measure(reactor, &stage);
        }
        if let Some((design, mut score)) = self.course.best.take() {
            if reactor.space.torus().is_some() {
                // Rounded, so that the engine knows a pattern again on a larger torus.
                score.value = (score.value * reactor.space.copies() * 16.0).round() / 16.0;
            }
            walk.offer(design, score);
        }
        walk.spend(self.course.overhead + std::mem::take(&mut self.simulator.effort));
        carried
    }
}
