//! The tuned search's numbers. `benches/figures.sh reactor` measures their effect.

use gridsmith_layout::{MoveKind, Operator, Space, Tuning};

/// Effort is counted in units of about three nanoseconds.
pub const MILLION: f64 = 1e6;

// Annealing the whole map. Pairs are ranges to draw from, or the values at the start and the end.
pub const TEMPERATURE: (f32, f32) = (1.4, 0.12);
pub const POWER_WEIGHT: (f32, f32) = (0.95, 0.84);
/// The first heat tried, per free tile; and in a later epoch, as a factor on the most that has been converted.
pub const FIRST_TARGET: (f32, f32) = (0.95, 1.25);
pub const NEXT_TARGET: (f32, f32) = (1.0, 1.08);
/// A copy tries what its parent converts, plus this much per tile and unit of temperature: about the violation that
/// cooling will remove. This share of copies keep the heat, and move a cell away from a violation instead.
pub const THERMAL_VIOLATION: (f32, f32) = (0.08, 0.35);
pub const RELOCATE: f64 = 0.35;
/// The step of a design's bonus on the weight of power.
pub const BONUS_STEP: f32 = 0.015;

// Refining. No one choice suits every violation, so each run draws its own.
/// The share of regions, and of batches of moves, that are centred on a violation.
pub const REGIONS_AT_VIOLATION: f64 = 0.6;
pub const BATCHES_AT_VIOLATION: f64 = 0.2;
/// The share of runs that change the heat, by about `HEAT_STEP` of it, and of those that first clear the region's cells.
pub const RETARGET: f64 = 0.3;
pub const CLEAR: f64 = 0.3;
pub const HEAT_STEP: f32 = 0.03;
pub const HOT: (f32, f32) = (0.05, 1.0);
pub const HOT_AFTER_RETARGETING: (f32, f32) = (0.25, 0.9);
pub const COLD: f32 = 0.05;
pub const LAST_POWER_WEIGHT: (f32, f32) = (0.3, 0.9);
/// The share of runs after which a stable layout is cut from a design that is far ahead.
pub const CUT: f64 = 0.1;
/// Effort in millions, per site and unit of temperature.
pub const EFFORT: (f32, f32) = (0.015, 0.15);
/// Half of the runs have the cells hotter by this share, which makes a slight violation plain to see.
pub const STRESS: (f32, f32) = (0.005, 0.05);

/// The power that a unit of violation costs when designs are ranked: when annealing starts, when refining starts, and at
/// the end. While it is hot every design has some, most of which will go by itself.
pub const PENALTY: [f32; 3] = [1.3, 4.0, 1500.0];
/// The worth of a unit of water that could be pumped, as a share of a unit of violation.
pub const SPARE_WATER: f64 = 0.02;
/// A design must pass the incumbent by this factor.
pub const LEAST_GAIN: f32 = 1.0001;
/// The whole map is settled after as much effort as this many ticks of it would take.
pub const SETTLING_INTERVAL: i64 = 70;

/// The value that moves geometrically through a range as `share` goes from 0 to 1.
pub fn geometric((first, last): (f32, f32), share: f64) -> f32 {
    first * (last / first).powf(share as f32)
}

pub fn tuning(space: &Space) -> Tuning {
    let (mut tuning, tiles) = (Tuning::new(space), space.free_tiles().count() as f64);
    tuning.slice = (MILLION * (tiles / 80.0).max(6.0)) as u64;
    tuning.first_epoch = 0.75 * MILLION * tiles;
    // An epoch gains a step or two of power however long it is, so many are better than a few long ones.
    tuning.longest_epoch = (tiles / 12.0).clamp(12.0, 75.0) * MILLION * tiles;
    tuning.growth = 2.5;
    (tuning.probing, tuning.annealing) = (0.0, 0.65);
    tuning.culls = 8;
    tuning.operators = vec![(Operator::Reheat, 5.0), (Operator::Splice, 1.0)];
    tuning.radius = (2.0, 6.0);
    tuning.moves = Some(vec![
        (MoveKind::Set, 27.0),
        (MoveKind::SetTwo, 15.0),
        (MoveKind::Push, 15.0),
        (MoveKind::SwapNear, 43.0),
    ]);
    tuning.calibrates = false;
    tuning
}
