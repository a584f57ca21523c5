//! What can be wrong with a problem or a checkpoint.

use gridsmith_evolve::EvolveError;
use gridsmith_grid::{GridError, Size3};

/// Why a search cannot be set up, or gave no answer.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum LayoutError {
    /// The dimensions are not those of a grid.
    #[error(transparent)]
    Grid(#[from] GridError),
    /// The options are out of range.
    #[error(transparent)]
    Evolve(#[from] EvolveError),
    /// There are no parts, or too many.
    #[error("the game has {0} parts, but must have from 1 to 256, the empty one included")]
    Parts(usize),
    /// A part is not among the game's.
    #[error("a part that was named is not one of the game's")]
    UnknownPart,
    /// The empty part was limited or confined.
    #[error("the empty part cannot be limited or confined")]
    EmptyPart,
    /// A position is not on the grid.
    #[error("the position {position:?} is outside a grid of {size}")]
    #[non_exhaustive]
    Outside {
        /// The position.
        position: [usize; 3],
        /// The grid's dimensions.
        size: Size3,
    },
    /// A part is locked on a tile where it may not stand.
    #[error("the part that is locked at {0:?} may not stand there")]
    Misplaced([usize; 3]),
    /// More of a part are locked than its limit allows.
    #[error("{locked} of part {part} are locked, but its limit is {limit}")]
    #[non_exhaustive]
    OverLimit {
        /// The part's number.
        part: u8,
        /// How many are locked.
        locked: usize,
        /// How many are allowed.
        limit: usize,
    },
    /// A layout is for a grid of another size.
    #[error("the layout is {found}, but the grid is {expected}")]
    #[non_exhaustive]
    OtherSize {
        /// The layout's dimensions.
        found: Size3,
        /// The grid's.
        expected: Size3,
    },
    /// A checkpoint's contents do not fit together, or do not fit the game.
    #[error("the checkpoint is damaged, or is for another problem")]
    Damaged,
    /// The budget ended before any layout met the constraints.
    #[error("no layout that meets the constraints was found")]
    NothingFound,
}
