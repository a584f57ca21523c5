//! The tuned numbers of the search. `benches/figures.sh ic2` measures a change to them.
//!
//! Temperatures and weights are in units of heat. From a range, each run draws a number of its own.

use gridsmith_layout::{MoveKind, Operator};

/// The edits for each free slot in the first generation. They double until they are as many as...
pub const FIRST_EFFORT: f64 = 650.0;
/// ...this, which after so many generations goes on growing with their square root.
pub const FULL_EFFORT: f64 = 39_000.0;
pub const FULL_GENERATIONS: f64 = 32.0;

/// What is done to a member before its run, and the moves of the run, each with its share.
pub const OPERATORS: [(Operator, f64); 3] =
    [(Operator::Restart, 0.35), (Operator::Reheat, 0.325), (Operator::Splice, 0.325)];
pub const MOVES: [(MoveKind, f64); 4] = [
    (MoveKind::Set, 0.4),
    (MoveKind::SwapFar, 0.2),
    (MoveKind::SwapBeside, 0.2),
    (MoveKind::SetTwo, 0.2),
];
/// Half the side of a spliced region.
pub const RADIUS: (f64, f64) = (1.0, 4.0);
/// How many of a run's best designs may go to the referee.
pub const SHORTLIST: usize = 16;

/// The temperatures at which a layout melts and at which it has set, for a rod with the heat of quad uranium.
pub const HOT: f64 = 8.5;
pub const COLD: f64 = 3.5;
pub const USUAL_ROD_HEAT: f64 = 96.0;
/// The factor on them: in every run, for swapped cells, in fluid mode, and its limits otherwise.
pub const JITTER: (f64, f64) = (0.8, 1.25);
pub const SWAPPED_SCALE: f64 = 3.0;
pub const FLUID_SCALE: f64 = 0.9;
pub const SCALES: (f64, f64) = (0.4, 1.5);
/// How far from cold to hot a run starts, unless it is a restart.
pub const REHEAT: (f64, f64) = (0.3, 0.9);
/// The penalty weight of overflow. Near 1, rods would pay for their own.
pub const OVERFLOW_WEIGHT: (f64, f64) = (1.445, 2.21);
/// Where the output only has to reach a least, that comes first: the goal has this weight, and shows only this cold.
pub const SECOND_GOAL_WEIGHT: (f64, f64) = (0.1, 0.7);
pub const SECOND_GOAL_COLD: f64 = 0.7;

/// The share of restarts with a hot hull, if any design gains by one.
pub const HOT_HULL_SHARE: f64 = 0.85;
/// The share of runs that also try the parts that seldom help, and of those that do without a given fragile part.
pub const BROAD_SHARE: f64 = 0.25;
pub const WITHOUT_FRAGILE_SHARE: f64 = 0.6;
/// The longest that a clock is on, or off. Vents that draw in full break soon after.
pub const LONGEST_PULSE: u8 = 48;
/// The changes to the clock that are tried after each batch of moves.
pub const PULSE_MOVES: usize = 8;

/// The ticks in which a design has to repeat: one of many, and the best of its run.
pub const SHORT_PATIENCE: u64 = 4_000;
pub const USUAL_PATIENCE: u64 = 20_000;
