//! Makes a finished layout cheaper, by taking out one part after another that it does as well without.
//!
//! Under a limit on changes or on money, it takes back changes instead.

use gridsmith_run::Control;

use crate::reactor::presolve::Reactor;
use crate::reactor::simulate::{Kind, Model, Simulator, Site};
use crate::reactor::{Goal, Part, Role, Selling};

/// What is left must bear cells that are this much hotter, so that the referee is likely to agree.
const STRESS: f32 = 1.002;
/// The effort that it may still take after time is up: about a tenth of a second.
const GRACE: u64 = 30_000_000;
/// The most effort that it takes in any case.
pub const MOST_EFFORT: u64 = 400_000_000;

/// Cheapens the layout in `simulator`, and leaves the result there.
pub fn cheapen(reactor: &Reactor, simulator: &mut Simulator, control: &dyn Control) {
    let model = &reactor.model;
    let fallback = |site: Site| {
        if reactor.is_limited { reactor.start[usize::from(site)] } else { Kind::EMPTY }
    };
    let mut sites = reactor.free.clone();
    let price = |site: Site| simulator.plant.spot(site).kind.part().map_or(0.0, Part::price);
    sites.sort_by(|&a, &b| price(b).total_cmp(&price(a)));

    (simulator.stress, simulator.effort) = (STRESS, 0);
    let mut is_settled = simulator.measure(model).is_settled;
    if !is_settled {
        simulator.stress = 1.0;
        is_settled = simulator.measure(model).is_settled;
    }
    let value = simulator.metrics(model).value;
    let least = value - 2e-6 * value.abs();
    for site in sites {
        let (old, new) = (*simulator.plant.spot(site), fallback(site));
        let is_over =
            simulator.effort > MOST_EFFORT || simulator.effort > GRACE && control.should_stop();
        // A building has no bearing on heat, so it can go without a tick.
        let is_inert = new == Kind::EMPTY
            && old
                .kind
                .part()
                .is_some_and(|it| matches!(it.role(), Role::Building | Role::Battery));
        if old.kind == new || !is_inert && (is_over || !is_settled) {
            continue;
        }
        simulator.plant.set(model, site, new);
        let plant = &simulator.plant;
        let may_do = plant.overload().pools == 0
            && plant.totals.cells <= reactor.max_cells
            && plant.value(model) >= least
            && plant.money_violation(model) == 0.0;
        if !(may_do && (is_inert || settles(model, simulator, least))) {
            simulator.plant.set(model, site, old.kind);
        }
    }
    add_battery(reactor, simulator);
}

/// Whether the layout is stable and worth `least`. If not, its heat and water are put back.
fn settles(model: &Model, simulator: &mut Simulator, least: f32) -> bool {
    let before = simulator.plant.states.clone();
    let metrics = simulator.measure(model);
    let holds = metrics.is_settled && metrics.value >= least;
    if !holds {
        simulator.plant.restore(before);
    }
    holds
}

/// A player who sells by hand needs somewhere to store the power, so a spare tile gets a battery if there is none.
fn add_battery(reactor: &Reactor, simulator: &mut Simulator) {
    let (scenario, plant) = (&reactor.scenario, &mut simulator.plant);
    let battery = Kind::of(scenario.parts().best(Role::Battery));
    let is_wanted = (scenario.goal(), scenario.selling()) == (Goal::Profit, Selling::Hand)
        && !reactor.is_limited
        && plant.totals.power > 0.0
        && plant.kinds().all(|kind| kind != battery);
    let spare = reactor.free.iter().find(|&&site| plant.spot(site).kind == Kind::EMPTY);
    if let Some(&site) = spare.filter(|_| is_wanted) {
        plant.set(&reactor.model, site, battery);
    }
}
