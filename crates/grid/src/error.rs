//! All that can go wrong.

use crate::Size;

/// Why a grid could not be made, read or changed. Rows and columns count from 0, in the messages too.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GridError {
    /// The width or the height is 0.
    #[error("the grid is empty")]
    Empty,
    /// There are more tiles than a [`Tile`](crate::Tile) can number.
    #[error("a grid of {width} x {height} has more than {} tiles", u32::MAX)]
    TooLarge {
        /// The width asked for.
        width: usize,
        /// The height asked for.
        height: usize,
    },
    /// A row differs in length from the first.
    #[error("row {row} has {found} tiles, but the first has {expected}")]
    Ragged {
        /// The row.
        row: usize,
        /// Its length.
        found: usize,
        /// The length of the first row.
        expected: usize,
    },
    /// A character of a text stands for no value.
    #[error("row {row}, column {column} has the unknown symbol {found:?}")]
    Symbol {
        /// Its row.
        row: usize,
        /// Its column, in characters.
        column: usize,
        /// The character.
        found: char,
    },
    /// A flat list is too long or too short for its grid.
    #[error("there are {found} values, but the grid needs {expected}")]
    Length {
        /// The length of the list.
        found: usize,
        /// The length that the grid needs.
        expected: usize,
    },
    /// A position is not on the grid.
    #[error("({x}, {y}) is outside a grid of {size}")]
    Outside {
        /// Its column.
        x: usize,
        /// Its row.
        y: usize,
        /// The grid's dimensions.
        size: Size,
    },
    /// A tile belongs to a larger grid.
    #[error("a grid of {size} has no tile {index}")]
    Foreign {
        /// The tile's [index](crate::Tile::index).
        index: usize,
        /// The grid's dimensions.
        size: Size,
    },
    /// Two layers that must share a size do not.
    #[error("a grid of {found} does not match one of {expected}")]
    Mismatch {
        /// The size of the second layer.
        found: Size,
        /// The size of the first.
        expected: Size,
    },
    /// A box has more tiles than a [`Tile`](crate::Tile) can number.
    #[error("a grid of {width} x {height} x {depth} has more than {} tiles", u32::MAX)]
    TooManyLevels {
        /// The width asked for.
        width: usize,
        /// The height asked for.
        height: usize,
        /// The depth asked for.
        depth: usize,
    },
}

/// Ends a call that is documented to panic where its checked twin gives `error`.
#[cold]
#[track_caller]
pub(crate) fn misuse(error: GridError) -> ! {
    panic!("{error}")
}
