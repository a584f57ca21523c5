//! The planner's own simulation: until the fuel is spent, with wear, pulses, automation and injectors.

use serde::Serialize;

use super::reactor::{Reactor, Slot};
use crate::ic2::rules::design::{COLUMNS, Design, SLOTS};
use crate::ic2::rules::{Pack, Part, Role, Rules};

/// Output over some ticks. `min`, `max` and `avg` are in EU/t or HU/t.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Output {
    /// The least in one tick, if any tick counted.
    pub min: Option<f64>,
    /// The most in one tick.
    pub max: f64,
    /// The mean.
    pub avg: f64,
    /// The sum, in EU or HU.
    pub total: f64,
}

/// A part that broke or wore out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Breakage {
    /// When, from 1.
    pub tick: u64,
    /// Its row, from 0.
    pub row: usize,
    /// Its column, from 0.
    pub col: usize,
    /// What it was.
    pub id: Part,
}

/// What the planner reports. Its fields have the names of the JSON output.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct WholeRun {
    /// `EU/t` or `HU/t`.
    pub unit: &'static str,
    /// The ticks run.
    pub ticks: u64,
    /// When it exploded.
    pub explode_tick: Option<u64>,
    /// The first part other than a rod to break.
    pub first_broken: Option<Breakage>,
    /// When the first rod was spent.
    pub first_spent_tick: Option<u64>,
    /// The hull's lowest heat, at the start or the end of a tick.
    pub hull_min: i64,
    /// Its highest.
    pub hull_max: i64,
    /// The whole run's output, unless it exploded.
    pub output: Option<Output>,
    /// The output until the first rod was spent.
    pub output_to_first_spent: Option<Output>,
    /// The output until the first part broke.
    pub output_to_first_broken: Option<Output>,
    /// The power of the explosion, before the game's configuration caps it.
    #[serde(skip)]
    pub blast: Option<f64>,
    /// For each slot, how often automation or an injector renewed its part.
    #[serde(skip)]
    pub renewals: Vec<u64>,
}

fn blast(reactor: &Reactor) -> f64 {
    let whole = reactor.slots.iter().filter(|slot| !slot.is_broken).map(|slot| slot.numbers);
    let added: f64 = whole.clone().map(|it| it.added_blast()).sum();
    (10.0 + added).max(0.0) * whole.map(|it| it.blast).product::<f64>()
}

/// Replaces the part if it is due, and says whether it was.
fn automate(slot: &mut Slot, initial: i64, threshold: i64) -> bool {
    let is_due = if slot.numbers.is_store() {
        initial < threshold && threshold <= slot.heat
            || slot.heat <= threshold && threshold < initial
    } else {
        slot.numbers.wears() && (slot.is_broken || slot.wear >= threshold)
    };
    if is_due {
        (slot.heat, slot.wear, slot.is_broken) = (initial, 0, false);
    }
    is_due
}

/// Runs `design` as the planner does. It takes time in proportion to the ticks, at most 5 million.
pub fn whole_run(design: &Design, pack: &Pack, rules: Rules) -> WholeRun {
    let mut reactor = Reactor::new(design, pack, rules, true);
    let initial: Vec<i64> = reactor.slots.iter().map(|slot| slot.heat).collect();
    let mut run = WholeRun {
        unit: design.unit(),
        ticks: 0,
        explode_tick: None,
        first_broken: None,
        first_spent_tick: None,
        hull_min: reactor.hull,
        hull_max: reactor.hull,
        output: None,
        output_to_first_spent: None,
        output_to_first_broken: None,
        blast: None,
        renewals: vec![0; SLOTS],
    };
    let (mut output, mut is_spent, mut pause) = (Output::default(), false, 0);
    loop {
        run.ticks += 1;
        let has_fuel = reactor.slots.iter().any(|slot| slot.numbers.is_rod() && !slot.is_broken);
        is_spent = !has_fuel && (is_spent || reactor.is_on);

        reactor.tick();
        (run.hull_min, run.hull_max) =
            (run.hull_min.min(reactor.hull), run.hull_max.max(reactor.hull));
        let made = reactor.output();
        output.total += 20.0 * made;
        output.avg = output.total / (20 * run.ticks) as f64;
        if reactor.hull <= reactor.capacity {
            output.min = Some(output.min.map_or(made, |min| min.min(made)));
            output.max = output.max.max(made);
            if !reactor.is_on && design.is_automated && pause > 0 {
                pause -= 1;
            } else if let Some(pulse) = design.pulse {
                reactor.follow(pulse, run.ticks);
            }
        }

        for (index, slot) in reactor.slots.iter_mut().enumerate() {
            let settings = design.slots[index];
            let threshold =
                || settings.threshold.unwrap_or(slot.numbers.default_threshold()).into();
            if design.is_automated && automate(slot, initial[index], threshold()) {
                run.renewals[index] += 1;
                pause = pause.max(settings.pause);
                reactor.is_on &= settings.pause == 0;
            }
            let is_injected = design.has_injectors && slot.numbers.role == Role::Condensator;
            if is_injected && 100 * slot.heat > 85 * slot.numbers.capacity {
                (slot.heat, slot.is_broken) = (0, false);
                run.renewals[index] += 1;
            }
            if slot.is_broken && slot.numbers.is_rod() {
                run.first_spent_tick.get_or_insert(run.ticks);
                run.output_to_first_spent.get_or_insert(output);
            } else if slot.is_broken {
                let (row, col, id) = (index / COLUMNS, index % COLUMNS, design.layout[index]);
                run.first_broken.get_or_insert(Breakage { tick: run.ticks, row, col, id });
                run.output_to_first_broken.get_or_insert(output);
            }
        }

        if reactor.hull >= reactor.capacity {
            return WholeRun { explode_tick: Some(run.ticks), blast: Some(blast(&reactor)), ..run };
        }
        let is_idle = is_spent && reactor.energy == 0.0 && reactor.vented == 0;
        if is_idle || run.ticks >= design.max_ticks.min(Design::MAX_TICKS).into() {
            return WholeRun { output: Some(output), ..run };
        }
    }
}
