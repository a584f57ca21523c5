//! The second phase of an epoch: one region at a time is shaken up and annealed, and the result is
//! kept only if the whole map, settled, is no worse for it.

use gridsmith_evolve::Annealer;

use super::campaign::{Campaign, draw};
use super::compose::{clear_cells, recompose};
use super::cool::GREED;
use super::design::{Cx, Design};
use super::schedule::MILLION;
use super::walk::{Course, anneal};
use crate::reactor::simulate::Site;

/// The share of rounds that are centred on a fault.
const AT_FAULT: f64 = 0.6;
/// The share that change the heat, and the share of those that first clear the region's cells.
const RECOMPOSE: f64 = 0.3;
const CLEAR: f64 = 0.3;
/// A change in heat is within about this share of the whole.
const HEAT_STEP: f32 = 0.03;
/// The ranges that each round draws from, evenly in the logarithm. No one choice suits every fault.
const HOT: (f32, f32) = (0.05, 1.0);
const HOT_AFTER_RECOMPOSING: (f32, f32) = (0.25, 0.9);
const LAST_GREED: (f32, f32) = (0.3, 0.9);
/// Effort in millions, per site and unit of temperature.
const EFFORT: (f32, f32) = (0.015, 0.15);
/// Half of the rounds run the cells hotter by this share, which makes a slight fault plain to see.
const STRESS: (f32, f32) = (0.005, 0.05);
const RECOMPOSING_EFFORT: u64 = 100_000;
const COLD: f32 = 0.05;

pub fn mend(design: &mut Design, cx: &mut Cx) {
    let Campaign { problem, plan } = cx.problem;
    // Its vitals may be a mean over slices, or from a time with another margin.
    cx.scratch.load(&problem.model, &design.genes);
    design.vitals = cx.scratch.measure(&problem.model);
    design.genes = cx.scratch.genes();
    let effort = (plan.schedule.slice * MILLION) as u64;
    while cx.scratch.effort < effort && !cx.control.should_stop() {
        anneal_region(design, cx, effort - cx.scratch.effort);
        design.adopt_if_no_worse(cx);
    }
}

/// Leaves a changed copy of `design` in the workshop.
fn anneal_region(design: &Design, cx: &mut Cx, most_effort: u64) {
    let Campaign { problem, plan } = cx.problem;
    let (shop, random, vitals) = (&mut *cx.scratch, &mut *cx.random, design.vitals);
    shop.load(&problem.model, &design.genes);
    shop.settle(&problem.model, 2);
    let faulty =
        random.chance(AT_FAULT).then(|| shop.plant.site_by_fault(random.unit() as f32)).flatten();
    let centre = faulty.unwrap_or_else(|| problem.free[random.below(problem.free.len())]);
    let sites: Vec<Site> = problem.free_sites_in(problem.region_around(centre, random)).collect();
    if sites.is_empty() {
        return;
    }

    let least = plan.to_beat() + vitals.sunk;
    let (mut hot, mut target) = (draw(HOT, random), vitals.power);
    if vitals.power <= least || random.chance(RECOMPOSE) {
        // The more the fault now counts for, the more heat may be given up to be rid of it.
        let step = HEAT_STEP * vitals.power;
        let retreat = (plan.strictness() * vitals.fault).min(4.0 * step) + vitals.sunk;
        let highest = vitals.power.max(least + step / 2.0) + step / 2.0;
        let aim = (highest - (step + retreat) * random.unit() as f32).max(least);
        if random.chance(CLEAR) {
            clear_cells(problem, &mut shop.plant, &sites);
        }
        target = recompose(cx, &sites, aim, least);
        cx.scratch.effort += RECOMPOSING_EFFORT;
        hot = hot.max(draw(HOT_AFTER_RECOMPOSING, cx.random));
    }
    let (shop, random) = (&mut *cx.scratch, &mut *cx.random);

    let effort = sites.len() as f32 * hot * draw(EFFORT, random) * plan.schedule.patience * MILLION;
    let effort = (effort.max(MILLION / 4.0) as u64).min(most_effort);
    let course = Course {
        sites: &sites,
        annealer: Annealer::new(hot.into(), COLD.min(hot / 4.0).into(), effort),
        target: target.max(least) * (1.0 + 0.01 * random.unit() as f32),
        greed: (GREED.0, draw(LAST_GREED, random)),
        is_blind: problem.palette.may_go_blind(random),
    };
    let stress = shop.stress;
    if random.chance(0.5) {
        shop.stress += draw(STRESS, random);
    }
    anneal(problem, shop, course, random, cx.control);
    shop.stress = stress;
}
