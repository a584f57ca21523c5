//! The output that counting slots allows.

use super::rules::Regime;
use super::rules::brief::Brief;
use super::rules::design::ROWS;
use super::rules::{Numbers, Part, Role};

/// An output, in EU/t or HU/t, that no design for `brief` can pass.
///
/// Every rod needs its own slot and enough slots of the best cooling for its heat. Where things stand is
/// ignored, so real designs stay well under it.
pub fn bound(brief: &Brief) -> f64 {
    let pack = brief.numbers();
    let slots = (ROWS * brief.columns.min(9)) as f64;
    let usable = Part::all().filter(|&part| brief.most(part) > 0);
    let cooling = |numbers: &Numbers| match numbers.role {
        Role::Coolant if brief.regime == Regime::Swapped => numbers.capacity,
        _ => numbers.vent + 4 * numbers.cooling,
    };
    let best_cooling = usable.clone().map(|part| cooling(&pack[part])).max().unwrap_or(0) as f64;
    if brief.is_fluid {
        let best_vent = usable.map(|part| pack[part].vent + 4 * pack[part].cooling).max();
        return 2.0 * best_vent.unwrap_or(0) as f64 * (slots - 1.0);
    }
    let rods = usable.filter(|part| part.fuel().is_some());
    let per_pulse = |part: Part| pack[part].pulse_energy(brief.hull_limit);
    let best_pulse = rods.clone().map(per_pulse).fold(0.0, f64::max);
    let output = |part: Part, reflecting: usize| {
        let rod = &pack[part];
        // A pulse that a GregTech rod sends to another earns at that one's rate, which is at most the best.
        let sent = if rod.is_gregtech_rod { rod.cells * reflecting as i64 } else { 0 };
        let gain = sent as f64 * (best_pulse - per_pulse(part));
        (rod.energy_made(reflecting, brief.hull_limit) + gain) / 20.0
    };
    let per_slot = |part: Part, reflecting: usize| match pack[part].heat_made(reflecting, false) {
        0 => output(part, reflecting),
        heat => output(part, reflecting) / (1.0 + heat as f64 / best_cooling),
    };
    let by_slots =
        rods.clone().flat_map(|part| (0..=4).map(move |reflecting| per_slot(part, reflecting)));
    let by_stock: f64 = rods.map(|part| brief.most(part) as f64 * output(part, 4)).sum();
    by_stock.min(slots * by_slots.fold(0.0, f64::max))
}
