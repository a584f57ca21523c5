//! Turns a design with fault into a weaker one without, quickly, by taking cells out.

use super::campaign::Campaign;
use super::compose::remove_cell_near;
use super::design::{Cx, Design};
use crate::reactor::simulate::Site;

/// Each round takes out the cells that are nearest to the worst faults: one, or this share of all.
const SHARE_PER_ROUND: usize = 20;
const MOST_ROUNDS: usize = 60;
/// After time is up it may still look at this many sites, which is some tenths of a second.
const GRACE: usize = 60 * 600;

/// Leaves a find in the workshop if what remains of `design` beats the record.
pub fn salvage(design: &Design, cx: &mut Cx) {
    let Campaign { problem, .. } = cx.problem;
    let (model, shop) = (&problem.model, &mut *cx.scratch);
    shop.load(model, &design.genes);
    for round in 0..MOST_ROUNDS {
        if round * problem.free.len() > GRACE && cx.control.should_stop() {
            return;
        }
        let to_beat = shop.to_beat;
        if shop.measure(model).power <= to_beat || shop.to_beat > to_beat {
            return;
        }
        let plant = &shop.plant;
        let badness =
            |site: Site| plant.states[usize::from(site)].fault + plant.pool_excess(site).max(0.0);
        let mut faulty: Vec<Site> = (0..model.void()).filter(|&site| badness(site) > 0.0).collect();
        faulty.sort_by(|&a, &b| badness(b).total_cmp(&badness(a)));
        faulty.truncate((plant.totals.cells as usize).div_ceil(SHARE_PER_ROUND));
        if !faulty.into_iter().all(|site| remove_cell_near(problem, &mut shop.plant, site)) {
            return;
        }
    }
}
