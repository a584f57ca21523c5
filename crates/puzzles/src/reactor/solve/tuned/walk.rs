//! The annealer's landscape: a layout walks through small changes, with its steady state in tow.
//!
//! Each attempt drafts moves around one site until seven have passed the tests that need no tick,
//! ticks those side by side in one window, and keeps the best that the temperature allows. Costs are
//! in units of one tile's share of the power. The weights were tuned by an evolution strategy on short
//! runs of the built-in scenarios, and are the same for every scenario.

use fearless_simd::{Simd, dispatch, f32x8};
use gridsmith_evolve::{Annealer, Landscape, Temperature};
use gridsmith_run::{Control, Random};

use super::moves::{self, Move};
use super::problem::Problem;
use super::workshop::Workshop;
use crate::reactor::simulate::{Extent, LANES, Overload, Pace, Readings, Site, Totals, Wide, flag};

const EXTENT: Extent = Extent { budget: 4, heat_step: 1, water_step: 2 };
const PACE: Pace = Pace { ticks: 9, push: 0.75, pull: 0.74, stress: 1.0 };
/// The whole map is settled after as much effort as this many ticks of it would take.
const SETTLING_INTERVAL: i64 = 70;
/// The most moves that one attempt drafts.
const DRAFTS: u32 = 55;
/// The share of attempts that are made near a fault.
const NEAR_FAULT: f64 = 0.2;

/// A few ticks do not reach the new steady state, so what is still moving has a price.
const HEAT_RISING: f32 = 1.1;
const HEAT_FALLING: f32 = -0.6;
/// Where water is ample and where it is scarce. The difference moves pumps to where they are needed.
const WATER_FALLING: (f32, f32) = (0.55, 1.1);
const WATER_RISING: (f32, f32) = (-0.1, -0.7);
/// Overload shows in the ticks as well; this is what it costs on top.
const OVERLOAD: f32 = 0.25;
/// What an overloaded pool costs however slight its overload, in full from this temperature down.
const OVERLOADED_POOL: f32 = 0.5;
const POOLS_COUNT_BELOW: f32 = 0.5;
/// Water that is not needed yet is worth this, which packs the pumps well. It fades when cold.
const SUPPLY: f32 = 0.07;
const SUPPLY_FADES_BELOW: f32 = 0.2;
/// The share of the nearby fault that a move is hoped to cure, when no tick has been run to tell.
const HOPED_RELIEF: f32 = 0.55;

/// Effort, in units of about three nanoseconds.
const DRAFT_EFFORT: u64 = 30;
const DERIVE_EFFORT: u64 = 100;
const FLOOD_EFFORT: u64 = 200;

/// What to anneal, and how.
#[derive(Clone, Copy)]
pub struct Course<'a> {
    pub sites: &'a [Site],
    pub annealer: Annealer,
    /// Power is rewarded only up to here. Without a cap the walk freezes with small faults left.
    pub target: f32,
    /// The worth of power as a share of the cost of overload, at the start and at the end. Below 1,
    /// a cell that converts too little of its heat is dropped.
    pub greed: (f32, f32),
    /// Whether to judge moves by their pools alone, which is several times faster. That is exact with
    /// neither pipes nor water, and close with pipes.
    pub is_blind: bool,
}

/// The weights that follow the temperature.
#[derive(Clone, Copy, Default)]
struct Weights {
    power: f32,
    pool: f32,
    supply: f32,
}

/// A move that has earned a lane.
#[derive(Clone, Copy, Default)]
struct Candidate {
    change: Move,
    /// Its allowance, less the costs that need no tick.
    margin: f32,
    more_power: f32,
}

struct Walk<'a> {
    problem: &'a Problem<'a>,
    shop: &'a mut Workshop,
    course: Course<'a>,
    weights: Weights,
    candidates: [Candidate; LANES - 1],
    /// The effort left until the next settling of the whole map, and the next look for a find.
    until_settling: i64,
    until_measuring: i64,
}

/// Anneals the workshop's plant.
pub fn anneal(
    problem: &Problem,
    shop: &mut Workshop,
    course: Course,
    random: &mut Random,
    control: &dyn Control,
) {
    let (weights, candidates) = Default::default();
    let overhead = std::mem::take(&mut shop.effort);
    let mut walk =
        Walk { problem, shop, course, weights, candidates, until_settling: 0, until_measuring: 0 };
    walk.shop.settle(&problem.model, 10);
    walk.until_settling = walk.settling_interval();
    course.annealer.run(&mut walk, random, control);
    shop.effort += overhead + course.annealer.effort;
}

impl Landscape for Walk<'_> {
    fn attempt(&mut self, temperature: Temperature, random: &mut Random) -> u64 {
        self.weigh(temperature);
        let effort = dispatch!(self.problem.level, simd => self.step(simd, temperature, random));
        self.until_settling -= effort as i64;
        self.until_measuring -= effort as i64;

        let (model, shop) = (&self.problem.model, &mut *self.shop);
        if self.until_measuring < 0
            && shop.is_promising()
            && (self.course.is_blind || shop.plant.fault() < 0.3)
        {
            let (to_beat, before) = (shop.to_beat, shop.effort);
            shop.measure(model);
            self.until_measuring = 10 * (shop.effort - before) as i64;
            if shop.to_beat > to_beat {
                self.course.target = self.course.target.max(shop.to_beat * 1.005);
            }
        } else if self.until_settling < 0 && !self.course.is_blind {
            // Windows pass nothing beyond their rims, so the map as a whole must catch up.
            shop.settle(model, 4);
            self.until_settling = self.settling_interval();
        }
        effort + std::mem::take(&mut self.shop.effort)
    }
}

impl Walk<'_> {
    fn settling_interval(&self) -> i64 {
        SETTLING_INTERVAL * self.shop.tick_effort() as i64
    }

    fn weigh(&mut self, temperature: Temperature) {
        let Course { annealer: Annealer { hot, cold, .. }, greed: (first, last), .. } = self.course;
        let fallen = ((hot - temperature.0) / (hot - cold + 1e-6)) as f32;
        let temperature = temperature.0 as f32;
        let firmness = (POOLS_COUNT_BELOW / temperature).min(1.0);
        self.weights = Weights {
            power: (1.0 + OVERLOAD) * (first + (last - first) * fallen * fallen * fallen),
            pool: OVERLOADED_POOL * firmness * firmness,
            supply: SUPPLY
                * self.problem.thrift.powi(2)
                * (temperature / SUPPLY_FADES_BELOW).min(1.0),
        };
    }

    /// What a change in power is worth.
    #[inline]
    fn reward(&self, more_power: f32) -> f32 {
        let headroom = self.course.target - self.shop.plant.totals.power;
        self.weights.power * (more_power.min(headroom) - headroom.min(0.0))
    }

    /// The part of a change's cost that the ticks do not show.
    #[inline]
    fn fixed_cost(&self, change: &Totals, overload: Overload) -> f32 {
        change.stranded + OVERLOAD * overload.heat + self.weights.pool * overload.pools as f32
            - self.weights.supply * change.supply
    }

    fn pick_centre(&self, random: &mut Random) -> Site {
        let fault = |site: Site| self.shop.plant.states[usize::from(site)].fault;
        let draws = if !self.course.is_blind && random.chance(NEAR_FAULT) { 12 } else { 1 };
        let sites = (0..draws).filter_map(|_| random.pick(self.course.sites).copied());
        sites.max_by(|&a, &b| fault(a).total_cmp(&fault(b))).unwrap_or(0)
    }

    /// The fault around `centre` that its pools do not account for.
    fn unexplained_fault(&self, centre: Site) -> f32 {
        let plant = &self.shop.plant;
        let near = self.problem.near[2].of(centre).iter().chain([&centre]);
        let faults = near
            .map(|&site| plant.states[usize::from(site)].fault - plant.pool_excess(site).max(0.0));
        faults.map(|fault| fault.max(0.0)).sum()
    }

    /// Judges the drafted `change` by its pools, and gives the effort.
    #[inline]
    fn screen(&mut self, change: Move, allowance: f32, relief: f32) -> (Option<Candidate>, u64) {
        let model = &self.problem.model;
        let totals = self.shop.plant.derive(model);
        if totals.cells > self.problem.max_cells - self.shop.plant.totals.cells {
            return (None, DERIVE_EFFORT);
        }
        let room = allowance + relief + self.reward(totals.power) + totals.stranded - totals.wasted;
        let fits = |walk: &Self, overload: Overload| {
            walk.fixed_cost(&totals, overload) + overload.heat < room
        };
        let (mut overload, is_estimate) = self.shop.plant.overload_change_at_best(model);
        let mut effort = DERIVE_EFFORT;
        if is_estimate && fits(self, overload) {
            overload = self.shop.plant.overload_change(model);
            effort += FLOOD_EFFORT;
        }
        let margin = allowance - self.fixed_cost(&totals, overload);
        (
            fits(self, overload).then_some(Candidate { change, margin, more_power: totals.power }),
            effort,
        )
    }

    /// Fills lanes with moves that might be accepted, and gives their number and the effort.
    fn collect(&mut self, temperature: Temperature, random: &mut Random) -> (usize, u64) {
        let centre = self.pick_centre(random);
        let (wanted, relief, shunned) = match self.course.is_blind {
            // Pools say nothing of how much an inlet draws, or an outlet gets.
            true => (1, 0.0, flag::PORT),
            false => (LANES - 1, HOPED_RELIEF * self.unexplained_fault(centre), 0),
        };
        let (mut count, mut effort) = (0, 0);
        for _ in 0..if self.course.is_blind { 8 } else { DRAFTS } {
            effort += DRAFT_EFFORT;
            if let Some(change) =
                moves::draft(self.problem, &mut self.shop.plant, centre, shunned, random)
                && self.candidates[..count].iter().all(|other| other.change != change)
            {
                let (candidate, spent) =
                    self.screen(change, temperature.allowance(random) as f32, relief);
                effort += spent;
                if let Some(candidate) = candidate {
                    self.shop.plant.patch(&mut self.shop.patches[count]);
                    self.candidates[count] = candidate;
                    count += 1;
                }
            }
            self.shop.plant.undo();
            if count == wanted {
                break;
            }
        }
        (count, effort)
    }

    #[inline(always)]
    fn step<S: Simd>(&mut self, simd: S, temperature: Temperature, random: &mut Random) -> u64 {
        let model = &self.problem.model;
        let (count, effort) = self.collect(temperature, random);
        let Workshop { plant, near, patches, stress, .. } = &mut *self.shop;
        if count == 0 {
            return effort;
        }
        if self.course.is_blind {
            plant.commit(model, &patches[0]);
            return effort + FLOOD_EFFORT;
        }
        near.gather(model, plant, &patches[..count], EXTENT);
        let readings = near.run::<f32x8<S>>(simd, Pace { stress: *stress, ..PACE });

        let now = self.fault(&readings, 0);
        let margins = (1..).zip(&self.candidates[..count]).map(|(lane, candidate)| {
            (
                lane,
                candidate.margin + self.reward(candidate.more_power)
                    - (self.fault(&readings, lane) - now),
            )
        });
        let best = margins.filter(|&(_, margin)| margin > 0.0).max_by(|a, b| a.1.total_cmp(&b.1));
        let Workshop { plant, near, patches, .. } = &mut *self.shop;
        if let Some((lane, _)) = best {
            near.scatter(model, plant, lane);
            plant.commit(model, &patches[lane - 1]);
        }
        effort + near.effort() * u64::from(PACE.ticks + 3)
    }

    fn fault(&self, readings: &Readings<Wide>, lane: usize) -> f32 {
        let of = |pack: &Wide| pack.as_ref()[lane];
        let priced = |(ample, scarce): (f32, f32), all: &Wide, where_scarce: &Wide| {
            ample * of(all) + (scarce - ample) * of(where_scarce)
        };
        of(&readings.clipped)
            + of(&readings.sunk)
            + HEAT_RISING * of(&readings.heat_risen)
            + HEAT_FALLING * of(&readings.heat_fallen)
            + priced(WATER_FALLING, &readings.water_fallen, &readings.scarce_fallen)
            + self.problem.thrift
                * priced(WATER_RISING, &readings.water_risen, &readings.scarce_risen)
    }
}
