//! Plans a run of annealing.
//!
//! While the whole map anneals, cells come and go by themselves, as strategic oscillation holds the violation at a level
//! that falls with the temperature. While regions are refined, cells are added and taken by force, and violation counts
//! for more and more until it is gone.

use gridsmith_layout::{Operator, Phase, Run, Score};
use gridsmith_run::Random;

use super::limits::Multipliers;
use super::perturb::Perturbation;
use super::ranking::{converted, is_cheapening, penalty, to_beat};
use crate::reactor::Goal;
use crate::reactor::presolve::{Carried, Reactor};
use crate::reactor::simulate::{Kind, Objective, Plant, Simulator, Site};
use crate::reactor::tuned::{MILLION, geometric};

/// A start with this share of the expected value is too good to melt at first.
const GOOD_START: f32 = 0.75;
/// At this weight of value, a cell stays even if it converts nothing.
const MOST_VALUE_WEIGHT: f32 = 1.2;
/// A research centre is worth only this, or it would take the place of parts that cells need.
const RESEARCH_WEIGHT: f32 = 0.4;

/// What was decided for a run.
#[derive(Default)]
pub struct Plan {
    pub target: f32,
    /// How far above the target value is still rewarded.
    headroom: f32,
    /// What each settling adds to the weight of a site that overheats.
    pub weight_step: f32,
    /// How far the long run has come, if this is a slice of it.
    progress: Option<f32>,
    /// At the first temperature and at the last.
    pub value_weight: (f32, f32),
    /// The violation to hover at, if that weight is to adapt.
    violation: Option<f32>,
    value_step: f32,
    temperatures: (f32, f32),
    /// The first temperature of the long run that this is a slice of, unless it is the usual one.
    pub hot: Option<f32>,
    pub is_by_pools: bool,
    pub is_cheapening: bool,
    pub may_cut: bool,
    pub multipliers: Multipliers,
    /// The stress without any that was added for this run.
    pub margin: f32,
    /// The last slice's score, if this one simply carries on.
    pub before: Option<Score>,
}

/// How far above its target value is still rewarded, where a cell is worth this much.
fn headroom(reactor: &Reactor, cell: f32) -> f32 {
    let tuned = &reactor.model.tuned;
    (tuned.headroom * reactor.forecast.expected).max(tuned.headroom_cells * cell)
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
            weight_step: tuned.weight_step_last,
            may_cut: stage.phase != Phase::Refine || random.chance(tuned.cut.into()),
            is_cheapening: is_cheapening(reactor, &stage),
            multipliers: Multipliers::new(reactor, run.design.extra.multipliers),
            ..Self::default()
        };

        if run.operator != Operator::Continue {
            run.design.extra.weights.clear();
        }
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
            (plan.value_weight, plan.violation) = ((RESEARCH_WEIGHT, RESEARCH_WEIGHT), None);
        }
        run.design = reactor.take(simulator);
        run.design.extra.weights = simulator.plant.weights.clone();
        run.palette = reactor.palette.draws(plan.is_cheapening);
        run.temperatures = (plan.temperatures.0.into(), plan.temperatures.1.into());
        run.quenches = false;
        plan
    }

    /// Moves the weight of value, so that cells come while there is too little violation and go while there is too much.
    pub fn adapt(&mut self, reactor: &Reactor, violation: f32) {
        if let Some(wanted) = self.violation {
            let step = self.value_step * (wanted - violation) / (wanted + violation + 1e-6);
            let weight = (self.value_weight.0 * (1.0 + step))
                .min(MOST_VALUE_WEIGHT)
                .max(reactor.model.tuned.value_weight_least);
            self.value_weight = (weight, weight);
        }
    }

    /// How far the run has come at `temperature`, from 0 to 1.
    fn progress(&self, temperature: f32) -> f32 {
        let (hot, cold) = self.temperatures;
        self.progress.unwrap_or((hot - temperature) / (hot - cold + 1e-6))
    }

    /// The least weight of a site at `temperature`.
    pub fn weight_floor(&self, reactor: &Reactor, temperature: f32) -> f32 {
        reactor.model.tuned.weight_floor * self.progress(temperature).powi(6)
    }

    /// What a change is worth at `temperature`.
    pub fn objective(&self, reactor: &Reactor, temperature: f32) -> Objective {
        let ((first, last), late) = (self.value_weight, self.progress(temperature).powi(3));
        let part_cost = reactor.model.tuned.part_cost * (1.0 - 0.7 * late);
        Objective {
            target: self.target + self.headroom,
            sales_target: self.target + reactor.model.tuned.spare_sales * self.headroom,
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
        let (tuned, expected) = (&reactor.model.tuned, reactor.forecast.expected);
        run.stage.incumbent = None;
        Perturbation::new(reactor, &mut simulator.plant, &reactor.free).retarget(
            expected,
            0.0,
            random,
            run.control,
        );
        (self.target, self.headroom, self.weight_step) =
            (expected, expected, tuned.period_weight_step);
        self.temperatures = (tuned.period_hot, tuned.period_cold);
        self.value_weight = (tuned.value_weight, tuned.period_weight);
        (self.may_cut, self.is_by_pools) = (false, reactor.palette.share_by_pools > 0.0);
        run.effort = (f64::from(tuned.period_effort) * MILLION) as u64 * reactor.free.len() as u64;
    }

    /// A short run that fits a repeated pattern to the edges of the map.
    fn patterned_map(&mut self, reactor: &Reactor, simulator: &Simulator, run: &mut Run<Carried>) {
        let tuned = &reactor.model.tuned;
        (self.target, self.headroom) =
            (simulator.plant.potential(&reactor.model), reactor.forecast.cell);
        self.temperatures = (tuned.temperature_warm, tuned.temperature_last);
        self.value_weight = (tuned.period_weight, tuned.period_weight);
        self.is_by_pools = reactor.palette.share_by_pools > 0.0;
        run.effort = (f64::from(tuned.pattern_effort) * MILLION) as u64 * reactor.free.len() as u64;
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
        let (is_first, built) =
            (run.operator != Operator::Continue, simulator.plant.potential(&reactor.model));
        let is_patterned =
            reactor.has_patterns && converted(&run.before) > tuned.pattern_lead * least;
        let is_warm = is_patterned || stage.epoch == 0 && built > GOOD_START * expected;
        self.hot = if is_first { is_warm.then_some(tuned.temperature_warm) } else { carried.hot };
        let hot = self.hot.unwrap_or(tuned.temperature_first);
        let dryness = if reactor.model.has_pumps { 1.0 } else { tuned.dry_heat };
        let temperature = geometric((hot, tuned.temperature_last), stage.progress);
        self.target = if run.before.is_valid() { converted(&run.before) } else { built }.max(least);
        let mut whole = Perturbation::new(reactor, &mut simulator.plant, &reactor.free);
        if is_first && !is_warm && !reactor.is_limited {
            self.target = whole.retarget(self.target.max(expected), least, random, run.control);
        } else if stage.is_cull && random.chance(tuned.force.into()) {
            let aim = self.target + headroom(reactor, reactor.forecast.cell) * random.unit() as f32;
            whole.retarget(aim, least, random, run.control);
        } else if !is_first {
            self.before = Some(run.before);
        }
        self.temperatures = (dryness * temperature, dryness * temperature);
        let weight = carried.value_weight.filter(|_| self.before.is_some());
        self.oscillate(reactor, &simulator.plant, temperature, weight);
        // All members go the same way in a generation, so that they take the same time.
        self.is_by_pools = Random::new(stage.generation).chance(reactor.palette.share_by_pools);
    }

    /// Sets the weights and the violation of the long run at `temperature`. Value keeps its `last` weight, if it has one.
    fn oscillate(&mut self, reactor: &Reactor, plant: &Plant, temperature: f32, last: Option<f32>) {
        let tuned = &reactor.model.tuned;
        let cell = match plant.totals.cells {
            0 => reactor.forecast.cell,
            cells => plant.totals.power / cells as f32,
        };
        let largeness = (cell / tuned.large_cell).clamp(0.0, 1.0);
        let first = tuned.value_weight + (MOST_VALUE_WEIGHT - tuned.value_weight) * largeness;
        self.value_weight = [last.unwrap_or(first); 2].into();
        self.value_step = tuned.value_step * (1.0 + 4.0 * largeness);
        self.headroom = headroom(reactor, cell);

        // A run that starts warm joins the schedule at its temperature.
        let fall = |to: f32| (to / tuned.temperature_first).ln();
        let progress = fall(temperature) / fall(tuned.temperature_last);
        let now = |first: f32, last: f32| geometric((first, last), progress.into());
        let of_map = reactor.forecast.expected * now(tuned.violation_first, tuned.violation_last);
        let of_cell = cell * now(tuned.cell_violation_first, tuned.cell_violation_last);
        self.violation = Some(of_map + of_cell);
        self.weight_step = now(tuned.weight_step_first, tuned.weight_step_last);
        self.progress = Some(progress);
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
        self.value_weight = (tuned.value_weight, last_weight);
        self.temperatures = (hot, tuned.region_cold.min(hot / 4.0));
        self.is_by_pools = random.chance(reactor.palette.share_by_pools);
        let stress = geometric((tuned.stress_least, tuned.stress_most), random.unit());
        simulator.stress += f32::from(random.chance(0.5)) * stress;
    }

    /// Holds the value, cools the run so that the cost of a part tells, and leaves the empty part of the map alone.
    fn for_cheapening(&mut self, reactor: &Reactor, simulator: &Simulator, run: &mut Run<Carried>) {
        let (model, heat) = (&reactor.model, reactor.model.tuned.cheapening_heat);
        (self.target, self.may_cut, self.value_weight) = (reactor.forecast.cap, false, (1.0, 1.0));
        (self.headroom, self.violation) = (0.0, None);
        self.temperatures = (heat * self.temperatures.0, heat * self.temperatures.1);
        run.tiles.retain(|tile| {
            let site = model.site(tile.index());
            let mut around = model.cross(site).into_iter().chain([site]);
            around.any(|it| simulator.plant.spot(it).kind != Kind::EMPTY)
        });
    }
}
