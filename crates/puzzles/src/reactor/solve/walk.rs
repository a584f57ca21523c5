//! The annealer's landscape: a layout walks through small changes, with its steady state in tow.

use fearless_simd::{Simd, dispatch, f32x8};
use gridsmith_evolve::{Landscape, Temperature};
use gridsmith_run::Random;

use super::moves::{self, Move};
use super::problem::Problem;
use crate::reactor::simulate::{
    Extent, Kind, LANES, Overload, Pace, Patch, Plant, Readings, Scalar, Site, Totals, Wide, Window,
};

const CANDIDATES: usize = LANES - 1;

#[derive(Clone, Copy, Default)]
struct Candidate {
    change: Move,
    /// The allowance, less the costs that need no tick.
    margin: f32,
    power: f32,
}

pub struct Workshop {
    pub plant: Plant,
    near: Window<Wide>,
    whole: Window<Scalar>,
    patches: [Patch; CANDIDATES],
    kinds: Vec<Kind>,
}

impl Workshop {
    pub fn new(problem: &Problem) -> Self {
        let model = &problem.model;
        Self { plant: Plant::new(model), near: Window::new(model), whole: Window::new(model), patches: Default::default(), kinds: Vec::new() }
    }
}

#[derive(Default, Debug)]
pub struct Stats { pub batches: u64, pub tries: u64, pub derived: u64, pub flooded: u64, pub lanes: u64, pub accepted: u64, pub size: u64, pub confirms: u64, pub confirm_effort: u64 }

pub struct Walk<'a> {
    problem: &'a Problem<'a>,
    pub shop: &'a mut Workshop,
    pub region: &'a [Site],
    pub target: f32,
    pub kappa: f32,
    pub record: f32,
    pub records: Vec<(f32, Vec<Kind>)>,
    since_settling: u64,
    since_confirming: i64,
    pub stats: Stats,
}

impl<'a> Walk<'a> {
    pub fn new(problem: &'a Problem<'a>, shop: &'a mut Workshop, region: &'a [Site], target: f32, record: f32) -> Self {
        Self { problem, shop, region, target, kappa: 1.0, record, records: Vec::new(), since_settling: 0, since_confirming: 0, stats: Stats::default() }
    }

    #[inline]
    fn reward(&self, power: f32) -> f32 {
        let t = &self.problem.tuning;
        self.kappa * (1.0 + t.over) * power.min(self.target) + t.beyond * (power - self.target).max(0.0)
    }

    #[inline]
    fn fixed_cost(&self, change: &Totals, overload: Overload) -> f32 {
        let t = &self.problem.tuning;
        t.over * overload.heat + t.pool_step * overload.pools as f32 - t.supply * change.supply - t.capacity * change.capacity
    }

    pub fn cost(&self) -> f32 {
        let plant = &self.shop.plant;
        self.fixed_cost(&plant.totals, plant.overload()) + self.fault() + plant.sunk - self.reward(plant.totals.power)
    }

    pub fn fault(&self) -> f32 {
        self.shop.plant.states.iter().map(|state| state.fault).sum()
    }

    fn centre(&self, random: &mut Random) -> Site {
        let states = &self.shop.plant.states;
        let draws = if random.chance(self.problem.tuning.faulty.into()) { 12 } else { 1 };
        let sites = (0..draws).map(|_| self.region[random.below(self.region.len())]);
        let worst = sites.max_by(|&a, &b| states[usize::from(a)].fault.total_cmp(&states[usize::from(b)].fault));
        worst.unwrap_or(0)
    }

    /// Fills the lanes with moves that might be accepted.
    #[inline(always)]
    fn collect(&mut self, temperature: Temperature, random: &mut Random, candidates: &mut [Candidate; CANDIDATES]) -> (usize, u64) {
        let problem = self.problem;
        let (model, t) = (&problem.model, &problem.tuning);
        let centre = self.centre(random);
        let plant = &self.shop.plant;
        let unexplained = |site: Site| (plant.states[usize::from(site)].fault - plant.pool_excess(site).max(0.0)).max(0.0);
        let relief = t.gamma * (unexplained(centre) + problem.near[2].of(centre).iter().map(|&site| unexplained(site)).sum::<f32>());
        let power = plant.totals.power;
        let spare_cells = problem.max_cells - plant.totals.cells;
        let (mut count, mut effort) = (0, 0);
        for _ in 0..t.tries as u32 {
            effort += 30;
            self.stats.tries += 1;
            if let Some(change) = moves::draft(problem, &mut self.shop.plant, centre, random)
                && !candidates[..count].iter().any(|other| other.change == change)
            {
                self.stats.derived += 1;
                let totals = self.shop.plant.derive(model);
                effort += 200;
                let allowance = temperature.allowance(random) as f32;
                let gain = self.reward(power + totals.power) - self.reward(power);
                let room = allowance + gain + relief - totals.wasted - t.phi * (-totals.supply).max(0.0);
                let (mut overload, is_estimate) = self.shop.plant.overload_change_at_best(model);
                let fits = |walk: &Self, overload: Overload| totals.cells <= spare_cells && walk.fixed_cost(&totals, overload) + overload.heat < room;
                if is_estimate && fits(self, overload) {
                    self.stats.flooded += 1;
                    overload = self.shop.plant.overload_change(model);
                    effort += 200;
                }
                if fits(self, overload) {
                    let margin = allowance - self.fixed_cost(&totals, overload);
                    candidates[count] = Candidate { change, margin, power: totals.power };
                    self.shop.plant.patch(&mut self.shop.patches[count]);
                    count += 1;
                }
            }
            self.shop.plant.undo();
            if count == CANDIDATES {
                break;
            }
        }
        (count, effort)
    }

    #[inline(always)]
    fn step<S: Simd>(&mut self, simd: S, temperature: Temperature, random: &mut Random) -> u64 {
        let problem = self.problem;
        let (model, t) = (&problem.model, &problem.tuning);
        let mut candidates = [Candidate::default(); CANDIDATES];
        let (count, effort) = self.collect(temperature, random, &mut candidates);
        if count == 0 {
            return effort;
        }
        let Workshop { plant, near, patches, .. } = &mut *self.shop;
        let extent = Extent { budget: t.budget as u8, heat_step: t.heat_step as u8, water_step: t.water_step as u8 };
        near.gather(model, plant, &patches[..count], extent);
        let readings = near.run::<f32x8<S>>(simd, Pace { ticks: t.ticks as u32, push: t.push, pull: t.pull });
        let effort = effort + near.effort() * (t.ticks as u64 + 3);
        self.stats.batches += 1; self.stats.lanes += count as u64; self.stats.size += near.effort();

        let power = plant.totals.power;
        let cost = |lane: usize, more_power: f32| {
            let of = |pack: &Wide| pack.as_ref()[lane];
            let Readings { clipped, heat_risen, heat_fallen, water_risen, water_fallen, sunk } = &readings;
            of(clipped) + t.hrise * of(heat_risen) - t.hfall * of(heat_fallen) + t.wfall * of(water_fallen) - t.wrise * of(water_risen)
                + of(sunk) - self.reward(power + more_power)
        };
        let now = cost(0, 0.0);
        let margins = (1..).zip(&candidates[..count]).map(|(lane, c)| (lane, c.margin - (cost(lane, c.power) - now)));
        let best = margins.filter(|&(_, margin)| margin > 0.0).max_by(|a, b| a.1.total_cmp(&b.1));
        let Workshop { plant, near, patches, .. } = &mut *self.shop;
        if let Some((lane, _)) = best {
            near.scatter(model, plant, lane);
            plant.commit(model, &patches[lane - 1]);
            self.stats.accepted += 1;
        } else if t.back > 0.0 {
            near.scatter(model, plant, 0);
        }
        effort
    }

    /// Ticks the whole map, and gives the fault.
    pub fn settle(&mut self, ticks: u32) -> u64 {
        let Workshop { plant, whole, kinds, .. } = &mut *self.shop;
        let model = &self.problem.model;
        kinds.clear();
        kinds.extend(plant.kinds());
        plant.load(model, kinds);
        whole.gather_all(model, plant);
        whole.run::<f32>((), Pace { ticks, push: 0.6, pull: 0.0 });
        whole.scatter(model, plant, 0);
        self.since_settling = 0;
        whole.effort() * u64::from(ticks + 6)
    }

    fn confirm(&mut self) -> u64 {
        let mut effort = self.settle(6);
        let Workshop { plant, whole, kinds, .. } = &mut *self.shop;
        let mut last = f32::INFINITY;
        self.stats.confirms += 1;
        for _ in 0..20 {
            let r = whole.run::<f32>((), Pace { ticks: 12, push: 0.8, pull: 0.0 });
            effort += whole.effort() * 12;
            let fault = r.clipped[0] + r.heat_risen[0] + r.water_fallen[0];
            if fault < 2e-3 && r.clipped[0] < 1e-4 {
                whole.scatter(&self.problem.model, plant, 0);
                let power = plant.totals.power - plant.sunk;
                if power > self.record * 1.00001 {
                    self.record = power;
                    self.records.push((power, kinds.clone()));
                    self.target = self.target.max(power * (1.0 + self.problem.tuning.step));
                }
                return effort;
            }
            if fault > 0.85 * last {
                break;
            }
            last = fault;
        }
        whole.scatter(&self.problem.model, plant, 0);
        effort
    }
}

impl Landscape for Walk<'_> {
    fn attempt(&mut self, temperature: Temperature, random: &mut Random) -> u64 {
        let mut effort = dispatch!(self.problem.level, simd => self.step(simd, temperature, random));
        self.since_settling += effort;
        self.since_confirming += effort as i64;
        let plant = &self.shop.plant;
        if plant.overload().pools == 0 && plant.totals.power - plant.sunk > self.record * 1.0001 && self.since_confirming > 0 && self.fault() < 0.3 {
            let spent = self.confirm();
            self.stats.confirm_effort += spent;
            self.since_confirming = -10 * spent as i64;
            effort += spent;
        }
        if self.since_settling as f32 > self.problem.tuning.settle * 10.0 * self.shop.whole.effort() as f32 {
            effort += self.settle(4);
        }
        effort
    }
}
