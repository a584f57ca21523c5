//! Missions and embeddings in clingo's language, and the rules as a logic program.

mod atoms;
mod dot;
mod ground;
mod mission;
mod parse;
mod tokens;

pub use atoms::{read_answers, read_atoms, read_pins};
pub use dot::write_dot;
pub use mission::{Constant, read_mission};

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
    #[error("the mission expands to more than {MAX_FACTS} facts or {} MiB", MAX_TEXT >> 20)]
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
}

type Read<T> = Result<T, crate::InputError<Fault>>;
