//! What is to be laid out.

use super::Kind;
use crate::InputError;

/// One piece of a mission.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Piece {
    /// Its term, as clingo prints it.
    pub name: String,
    /// What it does.
    pub kind: Kind,
}

/// Something in a mission's file that the rules pass over.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Warning {
    /// A fact with this name and this many arguments.
    #[error("{0:.40}/{1} is neither type/2 nor graph_edge/2, and is passed over")]
    Fact(String, usize),
    /// A type that is none of the kinds.
    #[error("{0:.40} is no known type, so its pieces are blockers")]
    Type(String),
    /// There is no piece at all.
    #[error("the mission has no pieces")]
    Empty,
    /// A constant that was set from outside.
    #[error("-c sets {0:.40}, which the mission never uses")]
    Constant(String),
    /// A name in an edge that is no piece.
    #[error("an edge names {0:.80}, which has no type")]
    Undeclared(String),
}

/// Pieces, and the beams that must join them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Mission {
    pub(crate) pieces: Vec<Piece>,
    pub(crate) edges: Vec<(usize, usize)>,
    /// The names in edges that have no type.
    pub(crate) undeclared: Vec<String>,
    pub(crate) warnings: Vec<InputError<Warning>>,
}

impl Mission {
    /// The pieces, in the order of their first mention.
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// The beams that must exist, as numbers of pieces, each once.
    pub fn edges(&self) -> &[(usize, usize)] {
        &self.edges
    }

    /// The first twenty things in its file that mean nothing, and may be slips.
    pub fn warnings(&self) -> &[InputError<Warning>] {
        &self.warnings
    }

    pub(crate) fn numbers(&self) -> std::collections::HashMap<&str, usize> {
        self.pieces.iter().map(|piece| &*piece.name).zip(0..).collect()
    }
}
