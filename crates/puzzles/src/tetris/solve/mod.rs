//! Beam search with a learned value function, and three simpler searches over the same function.

pub(super) mod game;
pub(super) mod method;
mod route;
mod search;

use std::fmt;

use gridsmith_run::Control;
use serde::{Deserialize, Serialize};

pub use self::search::Search;
use super::evaluate::weights::Weights;
use super::format::Record;
use super::referee::Report;
use super::rules::Pieces;
use crate::builders::builders;

/// An algorithm.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Method {
    /// The best place for each piece by itself. It seldom finishes the game.
    Greedy,
    /// A depth-first search over the best three places. Its effort is the pieces that it looks at.
    #[serde(rename = "lookahead")]
    LookAhead,
    /// Randomised play-outs. Its effort is their number for each piece.
    MonteCarlo,
    /// Many boards side by side. Its effort is their number, the width.
    #[default]
    Beam,
}

/// Its name in the command.
impl fmt::Display for Method {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(match self {
            Self::Greedy => "greedy",
            Self::LookAhead => "lookahead",
            Self::MonteCarlo => "monte-carlo",
            Self::Beam => "beam",
        })
    }
}

/// All that decides the course of a search, besides its pieces and its budget.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Options<'a> {
    /// The algorithm.
    pub method: Method,
    /// Fixes the [method's effort](Method). Without it, the search paces itself to use the budget; see
    /// [`Search`] for a budget that has no limit.
    pub effort: Option<usize>,
    /// Fixes the random choices of [`Method::MonteCarlo`]. The others make none.
    pub seed: u64,
    /// A value function in place of the shipped one. Serde leaves it out.
    #[serde(skip)]
    pub weights: Option<&'a Weights>,
    /// The bytes that there are. A beam does not widen by itself beyond what fits in half of them.
    pub memory: Option<u64>,
}

impl<'a> Options<'a> {
    builders!(with_method(method: Method), with_effort(effort: usize), with_seed(seed: u64), with_weights(weights: &'a Weights), with_memory(memory: u64));

    /// About how many bytes a search of `pieces` needs: with its effort if that is fixed, or else at the least.
    pub fn bytes(&self, pieces: &Pieces) -> u64 {
        let width = self.effort.filter(|_| self.method == Method::Beam).unwrap_or(0);
        method::bytes(pieces.kinds().len(), width)
    }
}

/// A record that has passed the referee.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Answer {
    /// What to paste into the game.
    pub record: Record,
    /// How it plays.
    pub report: Report,
}

/// Its record.
impl fmt::Display for Answer {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.record.fmt(out)
    }
}

/// The referee does not confirm what the search found. This is a bug in this crate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the referee does not confirm the search's score of {claimed}; please report this bug")]
#[non_exhaustive]
pub struct Unconfirmed {
    /// The search's score.
    pub claimed: u64,
}

/// A search under way, as its watcher sees it.
#[derive(Debug)]
pub struct Standing<'a, 'game>(&'a Search<'game>);

impl Standing<'_, '_> {
    /// See [`Search::placed`].
    pub fn placed(&self) -> usize {
        self.0.placed()
    }

    /// See [`Search::best`].
    pub fn answer(&self) -> Result<Answer, Unconfirmed> {
        self.0.best()
    }
}

/// Plays `pieces` on the current rayon pool. If `control` stops it early, the answer is the best game so far.
pub fn solve(
    pieces: &Pieces,
    options: Options,
    control: &dyn Control,
) -> Result<Answer, Unconfirmed> {
    solve_watched(pieces, options, control, |_| {})
}

/// Like [`solve`], and shows the search to `watch` after each piece.
pub fn solve_watched(
    pieces: &Pieces,
    options: Options,
    control: &dyn Control,
    mut watch: impl FnMut(&Standing),
) -> Result<Answer, Unconfirmed> {
    let mut search = Search::new(pieces.clone(), options);
    while search.step(control) {
        control.report(search.progress());
        watch(&Standing(&search));
    }
    search.best()
}
