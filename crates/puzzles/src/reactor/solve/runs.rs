//! What is particular to this game in a run of annealing: each is made at a set amount of heat.
//!
//! While the whole map anneals, a copy that replaces a worse member tries more heat or less. While regions are refined,
//! violation counts for more and more, until it is gone or the heat is cut.

use gridsmith_grid::Tile;
use gridsmith_layout::{Design, Operator, Phase, Run, Score, Walk};
use gridsmith_run::{Control, Random};

use super::moves::draft;
use super::perturb::Perturbation;
use super::ranking::{converted, penalty, score, to_beat};
use super::tuned::*;
use crate::reactor::presolve::{Carried, Reactor};
use crate::reactor::simulate::{Metrics, Objective, Plant, Simulator, Site, flag};

/// What was decided for the run under way.
#[derive(Default)]
struct Plan {
    target: f32,
    power_bonus: f32,
    /// At the first temperature and at the last.
    power_weight: (f32, f32),
    temperatures: (f64, f64),
    is_by_pools: bool,
    may_cut: bool,
    /// The stress without any that was added for this run.
    margin: f32,
    /// The last slice's score, if this one carries on at the same heat.
    before: Option<Score>,
    /// The power to beat, and the best stable design that has beaten it.
    to_beat: f32,
    best: Option<(Design<Carried>, Score)>,
    /// The effort of the preparation, and that left until the next settling and the next look for a stable design.
    overhead: u64,
    until_settling: Option<i64>,
    until_measuring: i64,
}

pub struct State {
    pub simulator: Simulator,
    plan: Plan,
}

impl State {
    pub fn new(reactor: &Reactor) -> Self {
        Self { simulator: Simulator::new(&reactor.model), plan: Plan::default() }
    }

    pub fn focus(
        &mut self,
        reactor: &Reactor,
        design: &Design<Carried>,
        random: &mut Random,
    ) -> Option<Tile> {
        random.chance(REGIONS_AT_VIOLATION).then_some(())?;
        self.simulator.stress = 1.0;
        reactor.put(&mut self.simulator, design);
        self.simulator.settle(&reactor.model, 2);
        self.simulator
            .plant
            .site_by_violation(random.unit() as f32)
            .map(|it| reactor.model.tile(it))
    }

    pub fn prepare(&mut self, reactor: &Reactor, run: &mut Run<Carried>, random: &mut Random) {
        // The tuned tick knows only steady states. Hotter cells lead it away from layouts that fail on the way to theirs.
        let margin = 1.0 + (0.004 * (1.5_f32.powf(run.stage.refusals as f32) - 1.0)).min(0.2);
        let (stage, simulator) = (run.stage, &mut self.simulator);
        (simulator.stress, simulator.effort) = (margin, 0);
        let may_cut = stage.phase != Phase::Refine || random.chance(CUT);
        self.plan = Plan { margin, may_cut, to_beat: to_beat(&stage), ..Plan::default() };

        reactor.put(&mut self.simulator, &run.design);
        Perturbation::new(reactor, &mut self.simulator.plant, &reactor.free).fill_and_limit();
        match (stage.phase, run.operator) {
            (Phase::Refine, Operator::Reheat) => self.prepare_region(reactor, run, random),
            (Phase::Refine, _) => run.effort = 0,
            _ => self.prepare_slice(reactor, run, random),
        }
        run.design = reactor.take(&self.simulator);
        run.palette = reactor.palette.draws.iter().map(|kind| kind.0).collect();
        (run.temperatures, run.quenches) = (self.plan.temperatures, false);
        self.plan.overhead = std::mem::take(&mut self.simulator.effort);
    }

    fn prepare_slice(&mut self, reactor: &Reactor, run: &Run<Carried>, random: &mut Random) {
        let (stage, carried, tiles) = (&run.stage, &run.design.extra, reactor.free.len() as f32);
        let (temperature, before) =
            (geometric(TEMPERATURE, stage.progress), converted(&run.before));
        let (simulator, plan) = (&mut self.simulator, &mut self.plan);
        let is_first = run.operator != Operator::Continue;
        let aim = match () {
            _ if is_first && stage.epoch == 0 => {
                Some(tiles * geometric(FIRST_TARGET, random.unit()))
            }
            _ if is_first => {
                Some(before.max(to_beat(stage)) * geometric(NEXT_TARGET, random.unit()))
            }
            _ if !stage.is_cull => None,
            _ if random.chance(RELOCATE) => {
                simulator.settle(&reactor.model, 4);
                let site = simulator.plant.site_by_violation(random.unit() as f32);
                site.map(|it| {
                    Perturbation::new(reactor, &mut simulator.plant, &reactor.free)
                        .remove_cell_near(it)
                });
                Some(carried.target)
            }
            _ => Some(before + tiles * temperature * geometric(THERMAL_VIOLATION, random.unit())),
        };
        let mut whole = Perturbation::new(reactor, &mut simulator.plant, &reactor.free);
        plan.target = aim
            .map_or(carried.target, |aim| whole.retarget(aim, to_beat(stage), random, run.control));
        plan.before = aim.is_none().then_some(run.before);
        plan.power_bonus = if is_first { 0.0 } else { carried.power_bonus };
        let weight = POWER_WEIGHT.0
            + (POWER_WEIGHT.1 - POWER_WEIGHT.0) * stage.progress as f32
            + plan.power_bonus;
        plan.power_weight = (weight, weight);
        plan.temperatures = (temperature.into(), temperature.into());
        // All members go the same way in a generation, so that they take the same time.
        plan.is_by_pools = Random::new(stage.generation).chance(reactor.palette.share_by_pools);
    }

    fn prepare_region(&mut self, reactor: &Reactor, run: &mut Run<Carried>, random: &mut Random) {
        let (simulator, plan, sunk) = (&mut self.simulator, &mut self.plan, run.design.extra.sunk);
        let sites: Vec<Site> =
            run.tiles.iter().map(|tile| reactor.model.site(tile.index())).collect();
        let (least, power) = (to_beat(&run.stage) + sunk, simulator.plant.totals.power);
        let (mut hot, mut target) = (geometric(HOT, random.unit()), power);
        if power <= least || random.chance(RETARGET) {
            // The more the violation now counts for, the more heat may be given up to be rid of it.
            let step = HEAT_STEP * power;
            let retreat =
                (penalty(&run.stage) * run.before.violation() as f32).min(4.0 * step) + sunk;
            let highest = power.max(least + step / 2.0) + step / 2.0;
            let aim = (highest - (step + retreat) * random.unit() as f32).max(least);
            let mut region = Perturbation::new(reactor, &mut simulator.plant, &sites);
            if random.chance(CLEAR) {
                region.clear_cells();
            }
            target = region.retarget(aim, least, random, run.control);
            simulator.effort += (MILLION / 10.0) as u64;
            hot = hot.max(geometric(HOT_AFTER_RETARGETING, random.unit()));
        }
        // A long epoch can afford to anneal more slowly.
        let slowness = (run.stage.epoch_effort / MILLION / 5.0 / reactor.free.len() as f64)
            .sqrt()
            .clamp(0.5, 4.0);
        let effort =
            sites.len() as f64 * f64::from(hot * geometric(EFFORT, random.unit())) * slowness;
        run.effort = ((effort.max(0.25) * MILLION) as u64).min(run.stage.effort_left);
        plan.target = target.max(least) * (1.0 + 0.01 * random.unit() as f32);
        plan.power_weight = (POWER_WEIGHT.0, geometric(LAST_POWER_WEIGHT, random.unit()));
        plan.temperatures = (hot.into(), COLD.min(hot / 4.0).into());
        plan.is_by_pools = random.chance(reactor.palette.share_by_pools);
        simulator.stress += f32::from(random.chance(0.5)) * geometric(STRESS, random.unit());
    }

    pub fn try_moves(&mut self, reactor: &Reactor, walk: &mut Walk<Carried>, random: &mut Random) {
        let (model, simulator, plan) = (&reactor.model, &mut self.simulator, &mut self.plan);
        // Windows pass nothing beyond their rims, so the map as a whole must catch up now and then.
        if plan.until_settling.is_none_or(|left| left < 0 && !plan.is_by_pools) {
            simulator.settle(model, if plan.until_settling.is_none() { 10 } else { 4 });
            plan.until_settling = Some(SETTLING_INTERVAL * simulator.tick_effort() as i64);
        }
        let ((hot, cold), (first, last), temperature) =
            (plan.temperatures, plan.power_weight, walk.temperature());
        let objective = Objective {
            target: plan.target,
            power_weight: first
                + (last - first) * (((hot - temperature) / (hot - cold + 1e-6)) as f32).powi(3),
            temperature: temperature as f32,
            is_by_pools: plan.is_by_pools,
            max_cells: reactor.max_cells,
        };
        let site = |tile: &Tile| model.site(tile.index());
        let violation = |tile: &&Tile| simulator.plant.states[usize::from(site(tile))].violation;
        let draws = if !plan.is_by_pools && random.chance(BATCHES_AT_VIOLATION) { 12 } else { 1 };
        let tiles = (0..draws).filter_map(|_| random.pick(walk.tiles()));
        let Some(&centre) = tiles.max_by(|a, b| violation(a).total_cmp(&violation(b))) else {
            return walk.spend(MILLION as u64);
        };
        // Pools say nothing of how much an inlet draws, or an outlet gets.
        let shunned = if plan.is_by_pools { flag::PORT } else { 0 };
        let draft = |plant: &mut Plant| {
            let change = draft(reactor, plant, walk.draw_near(centre, random)?, shunned)?;
            Some((change, (temperature * random.exponential()) as f32))
        };
        if let Some(change) = simulator.try_batch(model, &objective, site(&centre), draft) {
            walk.play(change.map(|(site, kind)| (model.tile(site), kind.0)));
        }

        let (plant, effort) = (&simulator.plant, simulator.effort);
        plan.until_settling = plan.until_settling.map(|left| left - effort as i64);
        plan.until_measuring -= effort as i64;
        if plan.until_measuring < 0
            && plant.overload().pools == 0
            && plant.totals.power - plant.sunk > plan.to_beat
            && (plan.is_by_pools || plant.violation() < 0.3)
        {
            self.measure(reactor);
            self.plan.until_measuring = 10 * (self.simulator.effort - effort) as i64;
        }
        walk.spend(std::mem::take(&mut self.simulator.effort));
    }

    /// Measures the whole map, and keeps its design if that is stable and the best so far.
    fn measure(&mut self, reactor: &Reactor) -> Metrics {
        let (metrics, plan) = (self.simulator.measure(&reactor.model), &mut self.plan);
        if metrics.is_settled && metrics.net_power > plan.to_beat {
            plan.to_beat = metrics.net_power * LEAST_GAIN;
            plan.target = plan.target.max(plan.to_beat * 1.005);
            plan.best = Some((reactor.take(&self.simulator), score(metrics)));
        }
        metrics
    }

    /// Takes cells out until the design is stable, or is no better than the incumbent.
    fn cut_to_stable(&mut self, reactor: &Reactor, control: &dyn Control) {
        for round in 0.. {
            let metrics = self.measure(reactor);
            let is_over =
                metrics.is_settled || metrics.net_power + metrics.sunk <= self.plan.to_beat;
            if is_over
                || !Perturbation::new(reactor, &mut self.simulator.plant, &reactor.free)
                    .cut(round, control)
            {
                return;
            }
        }
    }

    pub fn finish(&mut self, reactor: &Reactor, walk: &mut Walk<Carried>) -> Carried {
        let (target, tiles) = (self.plan.target, reactor.free.len() as f32);
        self.simulator.stress = self.plan.margin;
        let mut metrics = self.measure(reactor);
        // The violation of a hot design swings widely, so a cull looks at its mean over the last slices.
        let is_alike =
            |before: &Score| (before.value as f32 - metrics.net_power).abs() < 0.03 * tiles;
        if let Some(before) = self.plan.before.filter(is_alike) {
            let memory = 1.0 - 1.0 / (1.0 + walk.stage().since_cull as f32 / 4.0);
            metrics.violation += (before.violation() as f32 - metrics.violation) * memory;
        }
        walk.rescore(score(metrics));
        let is_short = metrics.net_power + metrics.sunk < target - 0.02 * tiles;
        let step = if is_short { BONUS_STEP } else { -BONUS_STEP / 5.0 };
        let power_bonus = (self.plan.power_bonus + step).clamp(0.0, 0.25);
        let carried =
            Carried { levels: self.simulator.levels(), sunk: metrics.sunk, target, power_bonus };

        // A search may be stopped at any time, so a stable layout is cut from a design that is far ahead.
        let stage = walk.stage();
        let lead = if stage.phase == Phase::Refine { 0.97 } else { 0.5 };
        if self.plan.may_cut && self.plan.to_beat < lead * converted(&score(metrics)) {
            self.cut_to_stable(reactor, walk.control());
        }
        self.plan.best.take().into_iter().for_each(|(design, score)| walk.offer(design, score));
        walk.spend(self.plan.overhead + std::mem::take(&mut self.simulator.effort));
        carried
    }
}
