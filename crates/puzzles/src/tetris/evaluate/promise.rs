//! Move ordering. A move's *promise* is a guess at its value, from a few table entries. It decides which moves the network sees.

use super::board::{Board, Placement, SKY};
use super::placements::for_each_level;
use super::shapes::{SHAPES, WINDOW_ROW};
use crate::tetris::rules::{HEIGHT, Piece};

/// The entries for one kind of piece: three hashed tables and one plain.
const HASHED: usize = 1 << 12;
const PER_KIND: usize = 4 * HASHED;
pub const PROMISES: usize = 7 * PER_KIND;

/// A move, with the rows that it clears and its entries in the table of promises.
#[derive(Clone, Copy)]
pub struct Offer {
    pub place: Placement,
    pub rows: usize,
    pub entries: [usize; 4],
}

#[inline(always)]
fn slot(pattern: u64) -> usize {
    (pattern.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - HASHED.ilog2())) as usize
}

/// Gives every move, with its entries: they stand for the cells that touch the piece, the row that
/// it stands in, the row that it stands on, and its place.
#[inline(always)]
pub fn for_each_offer(board: &Board, piece: Piece, mut offer: impl FnMut(Offer)) {
    let (shape, table) = (&SHAPES[piece.kind as usize], PER_KIND * piece.kind as usize);
    // Lower in the well, a bar would clear rows like these, and leave the same board.
    let lowest = usize::from(board.base) + 2;
    // For each `y`, the five rows that end there, between walls.
    let (mut windows, mut window) = ([0; HEIGHT + 3], 0);
    for (slot, &row) in windows.iter_mut().zip(&board.rows[SKY..]).take(lowest + 4) {
        window = window << WINDOW_ROW | u64::from(row) << 1 | 0x801;
        *slot = window;
    }
    for_each_level(
        board,
        piece,
        lowest,
        #[inline(always)]
        |level| {
            let mut spots = level.resting | level.filling;
            while spots != 0 {
                let spot = spots.trailing_zeros();
                spots &= spots - 1;
                let place = Placement { spot: spot as u8, y: level.y as u8 };
                let is_filling = level.filling >> spot & 1 == 1;
                let rows = if is_filling { board.rows_filled(piece.kind, place) } else { 0 };
                let window = windows[level.y + shape.feet[place.rotation()] + 1];
                let touching = window << 2 >> place.x() & shape.outline[place.rotation()];
                let case = u64::from(spot) << 3 | rows as u64;
                let entries = [
                    slot(
                        touching
                            ^ touching >> 29
                            ^ (place.rotation() as u64 * 5 + rows as u64) << 59,
                    ),
                    HASHED + slot(window & 0xFFF << WINDOW_ROW | case << 32),
                    2 * HASHED + slot(window & 0xFFF | case << 32),
                    3 * HASHED + (rows * 12 + level.y.min(11)) * 64 + spot as usize,
                ];
                offer(Offer { place, rows, entries: entries.map(|entry| table + entry) });
            }
        },
    );
}
