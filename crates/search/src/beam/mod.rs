//! Beam search.

mod history;
mod layers;
mod select;

use std::ops::Deref;

pub use layers::{BeamSearch, Candidate};

use crate::Problem;

/// Keeps the best states at each depth, and makes all their moves.
///
/// These are its settings. A value out of range counts as the nearest in range.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[must_use]
pub struct Beam {
    width: Option<usize>,
    max_width: usize,
    family_share: f64,
    shortlist: Option<f64>,
    retreats: u32,
    retreat_work: Option<u64>,
}

impl Default for Beam {
    fn default() -> Self {
        Self {
            width: None,
            max_width: 1 << 18,
            family_share: 1.0,
            shortlist: None,
            retreats: 6,
            retreat_work: None,
        }
    }
}

impl Beam {
    /// Keeps `states` at each depth. By default the budget decides, or 1,000 if it has no limit.
    pub fn with_width(self, states: usize) -> Self {
        Self { width: Some(states), ..self }
    }

    /// Never widens by itself beyond `states`, which bounds its memory: 262,144 by default.
    pub fn with_max_width(self, states: usize) -> Self {
        Self { max_width: states, ..self }
    }

    /// Gives one [family](Problem::family) at most this share of the width while others have states
    /// to fill it, so that one good idea cannot crowd out the rest. By default there is no limit.
    pub fn with_family_share(self, share: f64) -> Self {
        Self { family_share: share, ..self }
    }

    /// Ranks only about `factor` times the width of all moves: those whose parent's rank plus
    /// [promise](Problem::moves) is best. By default all are ranked.
    pub fn with_shortlist_factor(self, factor: f64) -> Self {
        Self { shortlist: Some(factor).filter(|&it| it < f64::INFINITY), ..self }
    }

    /// When every state is a dead end, goes back and tries twice as wide, at most `count` times for
    /// one place: 6 by default.
    pub fn with_retreats(self, count: u32) -> Self {
        Self { retreats: count, ..self }
    }

    /// Gives up once all retreats together have ranked this many `states`. By default there is no limit, and
    /// each move gained earns a new set of retreats, which is slow on a problem that has no whole line.
    pub fn with_retreat_work(self, states: u64) -> Self {
        Self { retreat_work: Some(states), ..self }
    }

    /// A search that has made no move yet. A step takes time `O(c + w log w)` for `c` children and
    /// width `w`. It holds two layers of states, the children's moves, and the lines still alive.
    pub fn start<P: Problem>(self, problem: &P) -> BeamSearch<'_, P> {
        self.start_owning(problem)
    }

    /// Like [`start`](Self::start), for a problem in a `Box` or an `Arc`, which the search then holds.
    pub fn start_owning<'a, P: Problem, H: Deref<Target = P> + Sync>(
        self,
        problem: H,
    ) -> BeamSearch<'a, P, H> {
        let settings = Self {
            width: self.width.map(|states| states.max(1)),
            max_width: self.max_width.max(1),
            shortlist: self.shortlist.map(|factor| factor.max(1.0)),
            ..self
        };
        BeamSearch::new(settings, problem)
    }
}
