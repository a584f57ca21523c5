//! The engine's tuned numbers. `benches/figures.sh game` measures their effect on four games.
//!
//! A *heat* runs from 0 at the coldest temperature to 1 at the hottest, and a *sweep* is one edit for each tile.

// Temperatures, as shares of what a typical move loses.
/// Where a layout has set.
pub const COLD: f64 = 0.03;
/// Where it melts.
pub const HOT: f64 = 0.3;

// Penalty weights.
/// How far a weight moves in a sweep, and at most in one batch of moves.
pub const WEIGHT_RATE: f64 = 0.02;
pub const MOST_WEIGHT_RATE: f64 = 0.01;
/// While a layout is hot, this much penalty for each tile and unit of temperature is only noise.
pub const NOISE: f64 = 0.1;

// Runs with a target.
/// The factor on the rate of the weights.
pub const TARGETED_RATE: f64 = 0.2;
/// The range of the headroom, in typical losses.
pub const HEADROOM: (f64, f64) = (2.5, 7.0);
/// The share of long runs that have one, after an epoch that found nothing better.
pub const TARGETED: f64 = 0.6;

// The schedule.
/// The sweeps of a generation, as far as the size of the grid allows.
pub const SLICE_SWEEPS: f64 = 400.0;
/// How many times longer each epoch is than the last.
pub const GROWTH: f64 = 3.0;
/// The longest epoch has this many sweeps for each tile.
pub const LONGEST_EPOCH: f64 = 40.0;
/// The shares of an epoch that are spent probing and annealing.
pub const PROBING: f64 = 0.25;
pub const ANNEALING: f64 = 0.5;

// Probing.
/// The mean heat from which a grid that is filled with a pattern is annealed.
pub const PATTERN_HEAT: f64 = 0.5;
/// How far the results of two probes are expected to differ, in typical losses for the root of the tiles.
pub const PROBE_SPREAD: f64 = 0.3;
/// The share of searches for a pattern that use the torus of a good one.
pub const KNOWN_TORUS: f64 = 0.2;
/// The sweeps of such a search, and its last heat.
pub const TORUS_SWEEPS: f64 = 400.0;
pub const TORUS_HEAT: f64 = 0.3;

// Annealing the whole grid.
/// The share of long runs that start from the best answer: in most epochs, and in the last.
pub const FROM_INCUMBENT: f64 = 0.25;
pub const LAST_FROM_INCUMBENT: f64 = 0.5;
/// The least heat from which the best probe is annealed.
pub const WARM: f64 = 0.5;
/// The share of the others that melt that probe and take a symmetry afresh, and their heat.
pub const AFRESH: f64 = 0.5;
pub const AFRESH_HEAT: f64 = 0.9;

// Refining.
/// The heat of the run that frees a layout of its symmetry.
pub const POLISH_HEAT: f64 = 0.2;
/// The most heat of a region.
pub const REGION_HEAT: f64 = 0.9;
/// The sweeps of a region at middling heat are from this many to ten times as many.
pub const REGION_SWEEPS: f64 = 30.0;
