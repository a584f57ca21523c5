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
    let slots = (ROWS * brief.columns.min(9)) as f64;
    let usable = Part::all().filter(|&part| brief.most(part) > 0);
    let cooling = |numbers: &Numbers| match numbers.role {
        Role::Coolant if brief.regime == Regime::Swapped => numbers.capacity,
        _ => numbers.vent + 4 * numbers.cooling,
    };
    let best_cooling =
        usable.clone().map(|part| cooling(&brief.pack[part])).max().unwrap_or(0) as f64;
    if brief.is_fluid {
        let best_vent =
            usable.map(|part| brief.pack[part].vent + 4 * brief.pack[part].cooling).max();
        return 2.0 * best_vent.unwrap_or(0) as f64 * (slots - 1.0);
    }
    let rods = usable.filter(|part| part.fuel().is_some());
    let output =
        |part: Part, mirrors: usize| brief.pack[part].energy_made(mirrors, brief.hull_limit) / 20.0;
    let per_slot = |part: Part, mirrors: usize| match brief.pack[part].heat_made(mirrors) {
        0 => output(part, mirrors),
        heat => output(part, mirrors) / (1.0 + heat as f64 / best_cooling),
    };
    let by_slots =
        rods.clone().flat_map(|part| (0..=4).map(move |mirrors| per_slot(part, mirrors)));
    let by_stock: f64 = rods.map(|part| brief.most(part) as f64 * output(part, 4)).sum();
    by_stock.min(slots * by_slots.fold(0.0, f64::max))
}
