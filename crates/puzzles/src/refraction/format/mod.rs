//! Missions and embeddings in clingo's language, and the rules as a logic program.

mod answers;
mod atoms;
mod dot;
mod facts;
mod ground;
mod mission;
mod parse;
mod tidy;
mod tokens;

pub use answers::{for_each_answer, read_answers};
pub use atoms::{read_atoms, read_pin, read_pins};
pub use dot::write_dot;
pub use mission::{Constant, InFile, Overrides, read_mission, read_task};

use super::GridError;
use crate::figures::grouped;
use crate::text::TextError;

/// The rules as a program for clingo. Its plain form grounds in proportion to the width.
pub const ENCODING: &str = include_str!("../../../data/refraction/embedding.lp");

/// How deeply terms and constants may nest.
pub const MAX_NESTING: usize = 64;
/// The most facts that a mission may expand to.
pub const MAX_FACTS: u64 = 250_000;
/// The most terms that a mission, or one atom, may be written with.
const MAX_TERMS: u64 = 4 * MAX_FACTS;
/// The most bytes that those facts may have together.
const MAX_TEXT: u64 = 32 << 20;
/// The most bytes of a solver's output that are held at once. Unit tests reach it sooner.
pub(super) const MAX_ANSWER: u64 = if cfg!(test) { 1000 } else { 64 << 20 };

/// What is wrong with a mission, or with a list of atoms.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// Something stands where it cannot.
    #[error("expected {expected}, and found {found}")]
    Syntax {
        /// What could stand there.
        expected: &'static str,
        /// What does.
        found: String,
    },
    /// It is clingo's language, but not the part that a mission may use.
    #[error("{0} is not supported")]
    Unsupported(String),
    /// A comment or a string has no end.
    #[error("this {0} is never closed")]
    Unclosed(&'static str),
    /// Terms or constants nest too deeply, or a constant is defined by itself.
    #[error("terms and constants nest more than {MAX_NESTING} deep here")]
    Nesting,
    /// Ranges and pools expand too far.
    #[error("the mission expands to more than {} facts or {} MiB", grouped(MAX_FACTS), MAX_TEXT >> 20)]
    TooLarge,
    /// A constant has two definitions.
    #[error("the constant {0} is defined twice")]
    Redefined(String),
    /// A piece has two types.
    #[error("the piece {0} has two types, {1} and {2}")]
    TwoTypes(String, String, String),
    /// An `at` or `port` atom has arguments of the wrong form.
    #[error("{0} is neither at(Piece,Axis,Step) nor port(Piece,(Axis,lt|gt),in|out)")]
    Atom(String),
    /// A solver's output has no embedding.
    #[error("there is no embedding here: {0}")]
    NoAnswer(String),
    /// `ports` facts give a type two different numbers of ports, or change a built-in type's.
    #[error("the type {0:.80} already has ports({0:.80},{1},{2})")]
    TwoPortCounts(String, usize, usize),
    /// The constants `dimensions` and `width` make no grid.
    #[error(transparent)]
    Grid(#[from] GridError),
    /// A solver's output is no text.
    #[error(transparent)]
    Text(#[from] TextError),
    /// A solver's output cannot be read, for this reason of the system's.
    #[error("the answers cannot be read: {0}")]
    Unreadable(String),
    /// A solver's output has one answer that is too long to hold.
    #[error("one answer is larger than the limit of {} MiB", MAX_ANSWER >> 20)]
    AnswerTooLarge,
}

type Read<T> = Result<T, crate::InputError<Fault>>;
