//! Plans a run of annealing. What is particular to this game is that each is made for a target value.
//!
//! While the whole map anneals, a copy that replaces a worse member aims higher or lower. While regions are refined,
//! violation counts for more and more, until it is gone or the target is cut.

use gridsmith_layout::{Operator, Phase, Run, Score};
use gridsmith_run::Random;

use super::limits::Multipliers;
use super::perturb::Perturbation;
use super::ranking::{converted, is_cheapening, penalty, to_beat};
use crate::reactor::Goal;
use crate::reactor::presolve::{Carried, Reactor};
use crate::reactor::simulate::{Kind, Objective, Simulator, Site};
use crate::reactor::tuned::{MILLION, geometric};

/// A start with this share of the expected value is too good to melt at first.
const GOOD_START: f32 = 0.75;
/// The share of probing after which patterns are tried on the map.
const PAINTING: f64 = 0.7;
/// The most value that one change is expected to add.
const GAIN_PER_CHANGE: f32 = 3.0;
/// A research centre is worth this share of the usual weight, or it would take the place of parts that cells need.
const RESEARCH_WEIGHT: f32 = 0.4;

/// What was decided for a run.
#[derive(Default)]
pub struct Plan {
    pub target: f32,
    pub power_bonus: f32,
    /// At the first temperature and at the last.
    value_weight: (f32, f32),
    temperatures: (f32, f32),
    /// The first temperature of the long run that this is a slice of, unless it is the usual one.
    pub hot: Option<f32>,
    pub is_by_pools: bool,
    pub is_cheapening: bool,
    pub may_cut: bool,
    pub multipliers: Multipliers,
    /// The stress without any that was added for this run.
    pub margin: f32,
    /// The last slice's score, if this one carries on with the same target.
    pub before: Option<Score>,
}

impl Plan {
    /// Plans `run`, and leaves its design in `simulator`.
    pub fn new(
        reactor: &Reactor,
        simulator: &mut Simulator,
        run: &mut Run<Carried>,
        random: &mut Random,
    ) -> Self {
        let (stage, tuned) = (run.stage, &reactor.model.tuned);
        // The tuned tick knows only steady states. Hotter cells lead it away from layouts that fail on the way to theirs.
        let margin = 1.0 + (0.004 * (1.5_f32.powf(stage.refusals as f32) - 1.0)).min(0.2);
        (simulator.stress, simulator.effort) = (margin, 0);
        let mut plan = Self {
            margin,
            may_cut: stage.phase != Phase::Refine || random.chance(tuned.cut.into()),
            is_cheapening: is_cheapening(reactor, &stage),
            multipliers: Multipliers::new(reactor, run.design.extra.multipliers),
            ..Self::default()
        };

        reactor.put(simulator, &run.design);
        if run.operator == Operator::Pattern {
            // What starts dry would be torn down before its water came.
            simulator.settle(&reactor.model, 30);
        }
        let mut whole = Perturbation::new(reactor, &mut simulator.plant, &reactor.free);
        whole.repair();
        if !plan.is_cheapening {
            whole.fill();
        }
        match (stage.phase, run.operator) {
            (Phase::Probe, Operator::Pattern) => plan.patterned_map(reactor, simulator, run),
            (Phase::Probe, _) => plan.period(reactor, simulator, run, random),
            (Phase::Refine, Operator::Reheat) => plan.region(reactor, simulator, run, random),
            (Phase::Refine, _) => run.effort = 0,
            _ => plan.slice(reactor, simulator, run, random),
        }
        if plan.is_cheapening {
            plan.for_cheapening(reactor, simulator, run);
        }
        if reactor.model.economy.goal == Goal::Research {
            plan.target = 2.0 * reactor.forecast.expected + reactor.model.void() as f32;
            plan.value_weight =
                (RESEARCH_WEIGHT * plan.value_weight.0, RESEARCH_WEIGHT * plan.value_weight.1);
        }
        run.design = reactor.take(simulator);
        run.palette = reactor.palette.draws(plan.is_cheapening);
        run.temperatures = (plan.temperatures.0.into(), plan.temperatures.1.into());
        run.quenches = false;
        plan
    }

    /// What a change is worth at `temperature`.
    pub fn objective(&self, reactor: &Reactor, temperature: f32) -> Objective {
        let ((hot, cold), (first, last)) = (self.temperatures, self.value_weight);
        let late = ((hot - temperature) / (hot - cold + 1e-6)).powi(3);
        let part_cost = reactor.model.tuned.part_cost * (1.0 - 0.7 * late);
        Objective {
            target: self.target + reactor.model.tuned.headroom * self.target.abs(),
            value_weight: first + (last - first) * late,
            temperature,
            is_by_pools: self.is_by_pools,
            max_cells: reactor.max_cells,
            multipliers: self.multipliers.values(),
            part_cost: if self.is_cheapening { part_cost } else { 0.0 },
        }
    }

    /// A whole run on one period of a pattern. It keeps any stable design, however poor.
    fn period(
        &mut self,
        reactor: &Reactor,
        simulator: &mut Simulator,
        run: &mut Run<Carried>,
        random: &mut Random,
    ) {
        let (tuned, copies) = (&reactor.model.tuned, reactor.space.copies() as f32);
        let least = (run.stage.incumbent.take().unwrap_or(0.0) as f32 / copies)
            .max(reactor.forecast.expected);
        let aim = least * geometric((1.0, tuned.period_target_most), random.unit());
        let mut whole = Perturbation::new(reactor, &mut simulator.plant, &reactor.free);
        self.target = whole.retarget(aim, least, random, run.control);
        self.temperatures = (tuned.temperature_first, tuned.temperature_last);
        self.value_weight = (tuned.value_weight_first, tuned.region_weight_most);
        (self.may_cut, self.is_by_pools) = (false, reactor.palette.share_by_pools > 0.0);
        run.effort = (f64::from(tuned.period_effort) * MILLION) as u64 * reactor.free.len() as u64;
    }

    /// A short run that fits a repeated pattern to the edges of the map. It waits until there are good patterns.
    fn patterned_map(&mut self, reactor: &Reactor, simulator: &Simulator, run: &mut Run<Carried>) {
        let tuned = &reactor.model.tuned;
        self.target = simulator.plant.potential(&reactor.model);
        self.hot = Some(tuned.temperature_warm);
        self.temperatures = (tuned.temperature_warm, tuned.temperature_last);
        self.value_weight = (tuned.value_weight_last, tuned.value_weight_last);
        self.is_by_pools = reactor.palette.share_by_pools > 0.0;
        run.effort = if run.stage.progress > PAINTING { 2 * run.effort } else { 0 };
    }

    /// One generation's part of the long run over the whole map.
    fn slice(
        &mut self,
        reactor: &Reactor,
        simulator: &mut Simulator,
        run: &Run<Carried>,
        random: &mut Random,
    ) {
        let (stage, carried, tuned) = (&run.stage, &run.design.extra, &reactor.model.tuned);
        let (expected, least) = (reactor.forecast.expected, to_beat(reactor, stage));
        let is_first = run.operator != Operator::Continue;
        let is_patterned = reactor.has_patterns
            && carried.hot.is_some()
            && converted(&run.before) >= tuned.pattern_lead * least;
        let is_warm = is_patterned
            || stage.epoch == 0 && reactor.floor.is_some() && least > GOOD_START * expected;
        self.hot = if is_first { is_warm.then_some(tuned.temperature_warm) } else { carried.hot };
        let hot = self.hot.unwrap_or(tuned.temperature_first);
        let (temperature, before) =
            (geometric((hot, tuned.temperature_last), stage.progress), converted(&run.before));
        let aim = match () {
            _ if is_first && stage.epoch == 0 && !is_warm => {
                let aim = expected
                    * geometric((tuned.first_target_least, tuned.first_target_most), random.unit());
                let changes = reactor.model.economy.limits[0] as f32;
                Some(aim.min(least.max(0.0) + GAIN_PER_CHANGE * changes))
            }
            _ if is_first => {
                Some(before.max(least) * geometric((1.0, tuned.next_target_most), random.unit()))
            }
            _ if !stage.is_cull => None,
            _ if random.chance(tuned.relocate.into()) => {
                simulator.settle(&reactor.model, 4);
                if let Some(site) = simulator.plant.site_by_violation(random.unit() as f32) {
                    Perturbation::new(reactor, &mut simulator.plant, &reactor.free)
                        .remove_cell_near(site);
                }
                Some(carried.target)
            }
            _ => {
                let range = (tuned.thermal_violation_least, tuned.thermal_violation_most);
                let moving = expected.min(GAIN_PER_CHANGE * reactor.model.economy.limits[0] as f32);
                Some(before + moving * temperature * geometric(range, random.unit()))
            }
        };
        let mut whole = Perturbation::new(reactor, &mut simulator.plant, &reactor.free);
        self.target =
            aim.map_or(carried.target, |aim| whole.retarget(aim, least, random, run.control));
        self.before = aim.is_none().then_some(run.before);
        self.power_bonus = if is_first { 0.0 } else { carried.power_bonus };
        let fall = (tuned.value_weight_last - tuned.value_weight_first) * stage.progress as f32;
        let weight = tuned.value_weight_first + fall + self.power_bonus;
        (self.value_weight, self.temperatures) = ((weight, weight), (temperature, temperature));
        // All members go the same way in a generation, so that they take the same time.
        self.is_by_pools = Random::new(stage.generation).chance(reactor.palette.share_by_pools);
    }

    /// A short run over one region.
    fn region(
        &mut self,
        reactor: &Reactor,
        simulator: &mut Simulator,
        run: &mut Run<Carried>,
        random: &mut Random,
    ) {
        let (model, tuned) = (&reactor.model, &reactor.model.tuned);
        let sites: Vec<Site> = run.tiles.iter().map(|tile| model.site(tile.index())).collect();
        let sunk = run.design.extra.sunk / model.economy.outlook.margin as f32;
        let (least, now) = (to_beat(reactor, &run.stage) + sunk, simulator.plant.potential(model));
        let mut hot = geometric((tuned.region_hot_least, tuned.region_hot_most), random.unit());
        let mut target = now;
        if now <= least || !self.is_cheapening && random.chance(tuned.retarget.into()) {
            // The more the violation now counts for, the more value may be given up to be rid of it.
            let step = tuned.target_step * now.abs();
            let retreat = (penalty(reactor, &run.stage) * run.before.violation() as f32)
                .min(4.0 * step)
                + sunk;
            let highest = now.max(least + step / 2.0) + step / 2.0;
            let aim = (highest - (step + retreat) * random.unit() as f32).max(least);
            let mut region = Perturbation::new(reactor, &mut simulator.plant, &sites);
            if !reactor.is_limited && random.chance(tuned.clear.into()) {
                region.clear_cells();
            }
            target = region.retarget(aim, least, random, run.control);
            simulator.effort += (MILLION / 10.0) as u64;
            hot = hot.max(geometric(
                (tuned.retargeted_hot_least, tuned.retargeted_hot_most),
                random.unit(),
            ));
        }
        if reactor.is_limited {
            // A change anywhere may have to be given up for one here.
            let is_changed = |site: &&Site| {
                simulator.plant.spot(**site).kind != reactor.start[usize::from(**site)]
            };
            let others = reactor.free.iter().filter(is_changed).filter(|it| !sites.contains(it));
            run.tiles.extend(others.take(sites.len()).map(|&site| model.tile(site)));
        }
        // A long epoch can afford to anneal more slowly.
        let slowness = (run.stage.epoch_effort / MILLION / 5.0 / reactor.free.len() as f64)
            .sqrt()
            .clamp(0.5, 4.0);
        let effort =
            hot * geometric((tuned.region_effort_least, tuned.region_effort_most), random.unit());
        let effort = sites.len() as f64 * f64::from(effort) * slowness;
        run.effort = ((effort.max(0.25) * MILLION) as u64).min(run.stage.effort_left);
        self.target = target.max(least) + 0.01 * target.abs() * random.unit() as f32;
        let last_weight =
            geometric((tuned.region_weight_least, tuned.region_weight_most), random.unit());
        self.value_weight = (tuned.value_weight_first, last_weight);
        self.temperatures = (hot, tuned.region_cold.min(hot / 4.0));
        self.is_by_pools = random.chance(reactor.palette.share_by_pools);
        let stress = geometric((tuned.stress_least, tuned.stress_most), random.unit());
        simulator.stress += f32::from(random.chance(0.5)) * stress;
    }

    /// Holds the value, cools the run so that the cost of a part tells, and leaves the empty part of the map alone.
    fn for_cheapening(&mut self, reactor: &Reactor, simulator: &Simulator, run: &mut Run<Carried>) {
        let (model, heat) = (&reactor.model, reactor.model.tuned.cheapening_heat);
        (self.target, self.may_cut, self.value_weight) = (reactor.forecast.cap, false, (1.0, 1.0));
        self.temperatures = (heat * self.temperatures.0, heat * self.temperatures.1);
        run.tiles.retain(|tile| {
            let site = model.site(tile.index());
            let mut around = model.cross(site).into_iter().chain([site]);
            around.any(|it| simulator.plant.spot(it).kind != Kind::EMPTY)
        });
    }
}
