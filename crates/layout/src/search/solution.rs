//! An answer, with the design that it came from.

use std::fmt;

use crate::shortlist::Candidate;
use crate::{Design, Game, Rank};

/// A design that its space allows and the referee has accepted.
pub struct Solution<G: Game> {
    pub(super) answer: G::Answer,
    pub(super) candidate: Candidate<G::Extra>,
}

impl<G: Game> Solution<G> {
    /// What the referee made of it.
    pub fn answer(&self) -> &G::Answer {
        &self.answer
    }

    /// The design.
    pub fn design(&self) -> &Design<G::Extra> {
        &self.candidate.design
    }

    /// Its rank by the referee.
    pub fn rank(&self) -> Rank {
        self.candidate.verdict.unwrap_or(Rank::LAST)
    }
}

impl<G: Game> Clone for Solution<G> {
    fn clone(&self) -> Self {
        Self { answer: self.answer.clone(), candidate: self.candidate.clone() }
    }
}

impl<G: Game> PartialEq for Solution<G> {
    fn eq(&self, other: &Self) -> bool {
        self.design() == other.design()
    }
}

impl<G: Game> fmt::Debug for Solution<G> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.candidate.fmt(out)
    }
}
