//! The first phase of an epoch: a design is annealed as a whole, one slice in each generation.

use gridsmith_evolve::Annealer;
use gridsmith_run::Random;
use serde::{Deserialize, Serialize};

use super::campaign::{Campaign, draw, glide};
use super::compose::{recompose, remove_cell_near};
use super::design::{Cx, Design};
use super::schedule::MILLION;
use super::walk::{Course, anneal};

/// Where the phase starts and ends.
const TEMPERATURE: (f32, f32) = (1.4, 0.12);
pub const GREED: (f32, f32) = (0.95, 0.84);
/// The first heat tried, per free tile.
const FIRST_AIM: (f32, f32) = (0.95, 1.25);
/// The heat tried in a later epoch, as a factor on the most that has been converted.
const NEXT_AIM: (f32, f32) = (1.0, 1.08);
/// After a cull, a copy tries what its parent converts, plus this much per tile and unit of
/// temperature: about the fault that cooling will remove.
const THERMAL_FAULT: (f32, f32) = (0.08, 0.35);
/// The share of those copies that keep the heat, and move a cell away from a fault instead.
const RELOCATE: f64 = 0.35;
const URGE_STEP: f32 = 0.015;

/// The heat that a design is being cooled with.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Cooling {
    epoch: u32,
    target: f32,
    /// Added to the greed. It grows while cells are missing and shrinks while none is, so that the
    /// worst-placed cell can always just leave and come back elsewhere.
    urge: f32,
}

pub fn cool(design: &mut Design, cx: &mut Cx, share: f32, cull: bool) {
    let Campaign { problem, plan } = cx.problem;
    let (schedule, shop, before) = (&plan.schedule, &mut *cx.scratch, design.vitals);
    let temperature = glide(TEMPERATURE.0, TEMPERATURE.1, share);
    let tiles = problem.free.len() as f32;
    let relocates = cull && cx.random.chance(RELOCATE);

    let cooling = design.cooling.filter(|cooling| cooling.epoch == schedule.epoch);
    let aim = match cooling {
        None if schedule.epoch == 0 => Some(tiles * draw(FIRST_AIM, cx.random)),
        None => Some(before.converted().max(plan.record) * draw(NEXT_AIM, cx.random)),
        Some(cooling) if relocates => Some(cooling.target),
        Some(_) if cull => {
            Some(before.converted() + tiles * temperature * draw(THERMAL_FAULT, cx.random))
        }
        Some(_) => None,
    };
    shop.load(&problem.model, &design.genes);
    if relocates {
        shop.settle(&problem.model, 4);
        if let Some(site) = shop.plant.site_by_fault(cx.random.unit() as f32) {
            remove_cell_near(problem, &mut shop.plant, site);
        }
    }
    let target = match aim {
        Some(aim) => recompose(cx, &problem.free, aim, plan.to_beat()),
        None => cooling.map_or(0.0, |cooling| cooling.target),
    };

    let urge = cooling.map_or(0.0, |cooling| cooling.urge);
    let greed = GREED.0 + (GREED.1 - GREED.0) * share + urge;
    let (temperature, effort) = (f64::from(temperature), (schedule.slice * MILLION) as u64);
    let course = Course {
        sites: &problem.free,
        annealer: Annealer::new(temperature, temperature, effort),
        target,
        greed: (greed, greed),
        // All children of a generation go the same way, so that they take the same time.
        is_blind: problem.palette.may_go_blind(&mut Random::new(schedule.generation)),
    };
    let shop = &mut *cx.scratch;
    anneal(problem, shop, course, cx.random, cx.control);
    design.vitals = shop.measure(&problem.model);
    let is_short = design.vitals.power < target - 0.02 * tiles;
    let urge = (urge + if is_short { URGE_STEP } else { -URGE_STEP / 5.0 }).clamp(0.0, 0.25);
    (design.genes, design.cooling) =
        (shop.genes(), Some(Cooling { epoch: schedule.epoch, target, urge }));

    // The fault of a hot design swings widely, so a cull looks at its mean over the last slices.
    if aim.is_none() && (before.power - design.vitals.power).abs() < 0.03 * tiles {
        let memory = 1.0 - 1.0 / (1.0 + schedule.since_cull as f32 / 4.0);
        design.vitals.fault += (before.fault - design.vitals.fault) * memory;
    }
}
