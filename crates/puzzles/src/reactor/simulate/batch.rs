//! Judges a batch of moves around one site, side by side in vector lanes.
//!
//! Moves are drafted until seven have passed the bound that needs no tick. Those are ticked in one window, and the best
//! that its allowance permits is made. Costs are in units of one tile's share of the power.

use fearless_simd::{Level, Simd, dispatch, f32x8};

use super::{
    Change, Extent, LANES, Model, Objective, Overload, Pace, Patch, Plant, Readings, Simulator,
    Site, Totals, Wide, Window,
};

const EXTENT: Extent = Extent { budget: 4, heat_step: 1, water_step: 2 };
/// The most moves that a batch without ticks drafts.
const DRAFTS_BY_POOLS: u32 = 8;

/// Effort, in units of about three nanoseconds.
const DRAFT_EFFORT: u64 = 30;
const SCREEN_EFFORT: u64 = 15;
const DERIVE_EFFORT: u64 = 100;
const FLOOD_EFFORT: u64 = 200;

/// A move that has earned a lane.
#[derive(Clone, Copy, Default)]
struct Lane {
    change: Change,
    /// Its allowance and its reward, less the costs that need no tick.
    margin: f32,
}

/// What the moves of a batch may hope for, before any tick.
#[derive(Clone, Copy, Default)]
struct Hopes {
    /// The weights on an overloaded pool and on spare water.
    weights: (f32, f32),
    /// The share of the rents that is due.
    rents: f32,
    /// The violation nearby, and the part of it that might be cured although the pools do not show it.
    violation: f32,
    relief: f32,
    /// The spare water nearby, and what a unit beyond that costs.
    water: f32,
    water_price: f32,
}

/// The work space for a batch.
pub(super) struct Batch {
    level: Level,
    window: Window<Wide>,
    lanes: [Lane; LANES - 1],
    patches: [Patch; LANES - 1],
}

impl Batch {
    pub fn new(model: &Model) -> Self {
        let (lanes, patches) = Default::default();
        Self { level: Level::new(), window: Window::new(model), lanes, patches }
    }
}

/// The part of a change's cost that the ticks do not show.
#[inline]
fn fixed_cost(
    model: &Model,
    (pool, supply): (f32, f32),
    change: &Totals,
    overload: Overload,
) -> f32 {
    change.stranded + model.tuned.overload * overload.heat + pool * overload.pools as f32
        - supply * change.supply
}

/// The cost of what the ticks showed in one lane.
fn ticked_cost(model: &Model, readings: &Readings<Wide>, lane: usize) -> f32 {
    let (of, tuned) = (|pack: &Wide| pack.as_ref()[lane], &model.tuned);
    let falling = (tuned.ample_water_falling, tuned.scarce_water_falling);
    let rising = (tuned.ample_water_rising, tuned.scarce_water_rising);
    let priced = |(ample, scarce): (f32, f32), all: &Wide, where_scarce: &Wide| {
        ample * of(all) + (scarce - ample) * of(where_scarce)
    };
    of(&readings.clipped)
        + of(&readings.sunk)
        + of(&readings.weight)
        + tuned.heat_rising * of(&readings.heat_risen)
        + tuned.heat_falling * of(&readings.heat_fallen)
        + priced(falling, &readings.water_fallen, &readings.scarce_fallen)
        + model.water_scarcity * priced(rising, &readings.water_risen, &readings.scarce_risen)
}

impl Simulator {
    /// Makes the best acceptable move of a batch around `centre`, if there is one. `draft` places a move in the plant,
    /// and gives it with how much worse it may make things.
    pub fn try_batch(
        &mut self,
        model: &Model,
        objective: &Objective,
        centre: Site,
        draft: impl FnMut(&mut Plant) -> Option<(Change, f32)>,
    ) -> Option<Change> {
        let count = self.fill_lanes(model, objective, centre, draft);
        let lane = match count {
            0 => return None,
            _ if objective.is_by_pools => {
                self.effort += FLOOD_EFFORT;
                0
            }
            _ => dispatch!(self.batch.level, simd => self.tick_lanes(simd, model, count))?,
        };
        self.plant.commit(model, &self.batch.patches[lane]);
        Some(self.batch.lanes[lane].change)
    }

    fn hopes(&self, model: &Model, objective: &Objective, centre: Site) -> Hopes {
        let (plant, tuned) = (&self.plant, &model.tuned);
        let mut hopes = Hopes {
            weights: objective.weights(model),
            rents: objective.rents(model),
            ..Hopes::default()
        };
        if objective.is_by_pools {
            return hopes;
        }
        for &site in model.vicinity.of(centre).iter().chain([&centre]) {
            let violation = plant.states[usize::from(site)].violation;
            let weight = plant.weights[usize::from(site)] * plant.breach(model, site, false);
            hopes.violation += violation + weight;
            if plant.pool_excess(site) <= 0.0 {
                hopes.relief += tuned.hoped_relief * weight;
            }
            hopes.relief +=
                tuned.hoped_relief * (violation - plant.pool_excess(site).max(0.0)).max(0.0);
            hopes.water += tuned.hoped_water * plant.spare_water(model, site);
        }
        if model.has_pumps && objective.part_cost == 0.0 {
            hopes.water_price = tuned.lacking_water * model.water_scarcity;
        }
        hopes
    }

    /// Fills lanes with moves that might be accepted, and gives their number.
    #[inline]
    fn fill_lanes(
        &mut self,
        model: &Model,
        objective: &Objective,
        centre: Site,
        mut draft: impl FnMut(&mut Plant) -> Option<(Change, f32)>,
    ) -> usize {
        let (wanted, drafts) = match objective.is_by_pools {
            true => (1, DRAFTS_BY_POOLS),
            false => (LANES - 1, model.tuned.drafts as u32),
        };
        let (hopes, mut count) = (self.hopes(model, objective, centre), 0);
        for _ in 0..drafts {
            self.effort += DRAFT_EFFORT;
            if let Some((change, allowance)) = draft(&mut self.plant)
                && self.batch.lanes[..count].iter().all(|other| other.change != change)
                && let Some(margin) = self.bound(model, objective, &hopes, change, allowance)
            {
                self.plant.patch(&mut self.batch.patches[count]);
                self.batch.lanes[count] = Lane { change, margin };
                count += 1;
            }
            self.plant.undo();
            if count == wanted {
                break;
            }
        }
        count
    }

    /// Judges the drafted move by its pools, and gives its margin unless it cannot be accepted.
    #[inline]
    fn bound(
        &mut self,
        model: &Model,
        objective: &Objective,
        hopes: &Hopes,
        change: Change,
        allowance: f32,
    ) -> Option<f32> {
        let allowance = allowance - hopes.rents * self.plant.rent_change(model);
        // Most moves take away a pump or its pipe, which shows before any heat is shared out.
        let mut water = hopes.water;
        if hopes.water_price > 0.0 {
            self.effort += SCREEN_EFFORT;
            water += self.plant.cooling_change(model);
            let gain = objective.reward(model, &mut self.plant, change, 0.0).max(0.0);
            if allowance + gain + hopes.violation + hopes.water_price * water < 0.0 {
                return None;
            }
        }
        self.effort += DERIVE_EFFORT;
        let (totals, weights) = (self.plant.derive(model), hopes.weights);
        if totals.cells > objective.max_cells - self.plant.totals.cells {
            return None;
        }
        let earned = allowance + objective.reward(model, &mut self.plant, change, totals.power);
        let room = earned + hopes.relief + totals.stranded - totals.wasted;
        let fits = |overload: Overload| {
            let lacking = hopes.water_price * (totals.power - overload.heat - water).max(0.0);
            fixed_cost(model, weights, &totals, overload)
                + overload.heat
                + overload.weight
                + lacking
                < room
        };
        let (mut overload, is_estimate) = self.plant.overload_change_at_best(model);
        if is_estimate && fits(overload) {
            overload = self.plant.overload_change(model);
            self.effort += FLOOD_EFFORT;
        }
        fits(overload).then(|| earned - fixed_cost(model, weights, &totals, overload))
    }

    /// Ticks the moves beside the unchanged layout. Gives the best that is acceptable, whose heat and water it keeps.
    #[inline(always)]
    fn tick_lanes<S: Simd>(&mut self, simd: S, model: &Model, count: usize) -> Option<usize> {
        let Batch { window, lanes, patches, .. } = &mut self.batch;
        window.gather(model, &self.plant, &patches[..count], EXTENT);
        let (ticks, push, pull) =
            (model.tuned.ticks as u32, model.tuned.push_on, model.tuned.pull_back);
        let readings =
            window.run::<f32x8<S>>(simd, Pace { ticks, push, pull, stress: self.stress });
        self.effort += window.effort() * u64::from(ticks + 3);

        let unchanged = ticked_cost(model, &readings, 0);
        let margin = |lane: usize| {
            lanes[lane].margin - (ticked_cost(model, &readings, lane + 1) - unchanged)
        };
        let acceptable = (0..count).map(|lane| (lane, margin(lane))).filter(|it| it.1 > 0.0);
        let (lane, _) = acceptable.max_by(|a, b| a.1.total_cmp(&b.1))?;
        window.scatter(model, &mut self.plant, lane + 1);
        Some(lane)
    }
}
