//! The numbers that shape a search.

use std::ops::RangeInclusive;

use crate::{MoveKind, Operator, Space, tuned};

/// On more tiles than this the referee would take a large share of every generation.
const MANY_TILES: f64 = 2000.0;

/// A search's schedule, which only a game with an evaluator of its own may want to change.
///
/// A search is a series of epochs, each with the three [phases](crate::Phase). Effort is in the unit of
/// [`Walk::spend`](crate::Walk::spend), which is one edit unless the game counts its own, and is that of one member of
/// the population.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tuning {
    /// The effort of one generation. While refining it may be up to five times as much.
    pub slice: u64,
    /// The effort of the first epoch.
    pub first_epoch: f64,
    /// How many times longer each epoch is than the last.
    pub growth: f64,
    /// The effort past which another epoch is worth more than a longer one.
    pub longest_epoch: f64,
    /// The share of an epoch that is spent probing.
    pub probing: f64,
    /// Whether the first epoch probes too. If not, it anneals the start for longer.
    pub probes_at_first: bool,
    /// For a game in the plane that probes only patterns, and no symmetries.
    pub lattices: Option<Lattices>,
    /// The share that is spent annealing. The rest is spent refining.
    pub annealing: f64,
    /// How often, in the first two thirds of annealing, copies of the better half of the population replace the worse.
    pub culls: u32,
    /// The operators of refining, each with its weight before any has been tried.
    pub operators: Vec<(Operator, f64)>,
    /// The range of half the side of a region.
    pub radius: (f64, f64),
    /// Whether a member that is refining takes over a mate's layout if that is better. If not, it only splices.
    pub adopts_better: bool,
    /// The kinds of move with their weights, if these are not to follow what pays.
    pub moves: Option<Vec<(MoveKind, f64)>>,
    /// For an evaluator that is often too kind: how many of each run's best designs may go to the referee, whose
    /// word then ranks the population. With 0 the referee sees only designs that would be answers.
    pub shortlist: usize,
    /// Whether the engine finds temperatures and penalty weights. If not, [`Game::prepare`](crate::Game::prepare)
    /// sets them, and every epoch carries on from the last.
    pub calibrates: bool,
    /// For a slow referee: the effort between two of its verdicts. It is asked more often at first, and always at the
    /// end. Until then a member aims to beat its own best design.
    pub referee_interval: u64,
}

/// How to probe a game whose good patterns are rare, and whose rules are the same in every direction of the plane.
#[derive(Clone, Debug, PartialEq)]
pub struct Lattices {
    pub(crate) tiles: RangeInclusive<usize>,
    pub(crate) seeking: f64,
}

impl Lattices {
    /// Periods of any lattice with so many `tiles` are annealed for the share `seeking` of the phase. For the rest of it,
    /// the best are tried on the grid, turned and shifted at random.
    pub fn new(tiles: RangeInclusive<usize>, seeking: f64) -> Self {
        Self { tiles, seeking }
    }
}

impl Tuning {
    /// What suits most games on `space`.
    pub fn new(space: &Space) -> Self {
        let tiles = space.free_tiles().count().max(1) as f64;
        let levels = space.size().lengths().iter().filter(|&&length| length > 1).count();
        let slice =
            (tuned::SLICE_SWEEPS * tiles).clamp(10_000.0, 100_000.0).max(8.0 * tiles) as u64;
        Self {
            slice,
            first_epoch: 100.0 * tiles,
            growth: tuned::GROWTH,
            longest_epoch: (tuned::LONGEST_EPOCH * tiles).min(30_000.0) * tiles,
            probing: tuned::PROBING,
            probes_at_first: true,
            lattices: None,
            annealing: tuned::ANNEALING,
            culls: 0,
            operators: vec![
                (Operator::Reheat, 3.0),
                (Operator::Scramble, 1.0),
                (Operator::Copy, 1.0),
                (Operator::Pattern, 1.0),
                (Operator::Splice, 1.0),
            ],
            radius: if levels == 3 { (1.0, 4.0) } else { (1.5, 8.0) },
            adopts_better: true,
            moves: None,
            shortlist: 0,
            calibrates: true,
            referee_interval: if tiles > MANY_TILES { 4 * slice } else { 0 },
        }
    }
}
