//! A sequence of pieces, as letters.

use std::fmt;
use std::str::FromStr;

use crate::InputError;
use crate::as_text::serde_as_text;
use crate::tetris::rules::{Kind, MAX_PIECES, Pieces};

/// Why some text is no sequence of pieces.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PiecesError {
    /// A character that names no piece.
    #[error("{found:?} in column {column} is no piece; the pieces are I, L, J, T, O, S and Z")]
    Letter {
        /// The character.
        found: char,
        /// Its place in the line, from 1.
        column: usize,
    },
    /// No pieces, or too many.
    #[error("there are {0} pieces, and a game has 1 to {MAX_PIECES}")]
    Count(usize),
}

/// Reads letters in either case. White space and commas between them are ignored.
pub fn read_pieces(text: &str) -> Result<Pieces, InputError<PiecesError>> {
    let mut kinds = Vec::new();
    for (line, letters) in (1..).zip(text.lines()) {
        for (column, found) in (1..).zip(letters.chars()) {
            match Kind::from_letter(found) {
                Some(kind) => kinds.push(kind),
                None if found.is_whitespace() || found == ',' => {}
                None => {
                    return Err(InputError::on_line(line, PiecesError::Letter { found, column }));
                }
            }
        }
    }
    let count = kinds.len();
    Pieces::new(kinds).ok_or(InputError::whole(PiecesError::Count(count)))
}

impl FromStr for Pieces {
    type Err = InputError<PiecesError>;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        read_pieces(text)
    }
}

/// Their letters.
impl fmt::Display for Pieces {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.kinds().iter().try_for_each(|kind| write!(out, "{kind}"))
    }
}

serde_as_text!(Pieces);
