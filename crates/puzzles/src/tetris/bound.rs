//! The best score that cell counts alone allow.

use super::rules::{Kind, MULTIPLIER, Pieces};

/// The most cells on a board between two pieces: 19 rows of nine.
pub(crate) const MAX_CELLS: usize = 171;

/// The numbers of rows that `kind` might clear from a board of `cells`, whatever their places.
pub(crate) fn possible_clears(kind: Kind, cells: usize) -> impl Iterator<Item = usize> + Clone {
    (0..=kind.tallest()).filter(move |&rows| (10 * rows..=MAX_CELLS + rows).contains(&(cells + 4)))
}

/// A score that no record for `pieces` can pass. It takes time in proportion to their number.
pub fn bound(pieces: &Pieces) -> u64 {
    // The most that is still to be had, by tens of cells. The units follow from the piece's number.
    let mut ahead = [0_u64; MAX_CELLS / 10 + 1];
    for (number, &kind) in pieces.scoring().iter().enumerate().rev() {
        ahead = std::array::from_fn(|tens| {
            let cells = 10 * tens + 4 * number % 10;
            let outcomes = possible_clears(kind, cells).map(|rows| {
                (cells as u64 + 4) * u64::from(MULTIPLIER[rows]) + ahead[(cells + 4) / 10 - rows]
            });
            outcomes.max().unwrap_or(0)
        });
    }
    ahead[0]
}
