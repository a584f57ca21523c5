//! Move generation by bit-parallel flood fill: every placement of a piece, a row at a time, for all columns and rotations at once.
//!
//! A piece never moves up, so what it reaches in a row follows from the row above: come straight down,
//! then slide and turn until nothing new is reached. Slides and turns under overhangs need no more.

use super::board::{Board, FULL, SKY};
use super::shapes::{EACH_LANE, SHAPES, SPAN, Shape};
use crate::tetris::rules::{HEIGHT, Piece};

/// The places with their centre in one row.
#[derive(Clone, Copy)]
pub struct RowPlacements {
    pub y: usize,
    /// Where the piece rests on something, and fills no row.
    pub resting: u64,
    /// Where it fills a row, resting or in mid-air.
    pub filling: u64,
}

/// What the rows read so far mean for the next five levels, the nearest first.
#[derive(Default)]
struct Pending {
    blocked: [u64; SPAN],
    filling: [u64; SPAN],
}

impl Pending {
    /// Reads the row two under a level, and gives that level's blocked and row-filling spots.
    #[inline(always)]
    fn read(&mut self, shape: &Shape, row: u16) -> (u64, u64) {
        let left = &shape.blocks[0][usize::from(row & 31)];
        let right = &shape.blocks[1][usize::from(row >> 5 & 31)];
        let gap = u32::from(!row & FULL);
        let start = (gap | 1 << 10).trailing_zeros();
        let length = match gap >> start {
            run @ (1 | 3 | 7 | 15) => run.trailing_ones() as usize,
            _ => 0,
        };
        let fills = &shape.fills[length];
        for level in 0..SPAN {
            let part = SPAN - 1 - level;
            let older = |masks: &[u64; SPAN]| masks.get(level + 1).copied().unwrap_or(0);
            self.blocked[level] = older(&self.blocked) | left[part] | right[part];
            self.filling[level] = older(&self.filling) | fills[part] << start >> 2;
        }
        (self.blocked[0], self.filling[0])
    }
}

/// All that slides and turns reach from `spots` within `free`.
#[inline(always)]
fn spread(mut spots: u64, free: u64) -> u64 {
    loop {
        // The carry of the sum runs to the right wall at once; the left takes two columns a round.
        let mut wider = spots | (free.wrapping_add(spots) ^ free) & free;
        wider |= wider >> 1 & free;
        wider |= wider >> 1 & free;
        wider |= wider.rotate_left(16) & free;
        wider |= wider.rotate_left(16) & free;
        if wider == spots {
            return spots;
        }
        spots = wider;
    }
}

/// Shows `visit` each level that `piece`, which has just spawned, can reach, from the top. It goes no
/// lower than `lowest`. Places that touch the top row are left out, and so are rotations that repeat.
#[inline(always)]
pub fn for_each_level(
    board: &Board,
    piece: Piece,
    lowest: usize,
    mut visit: impl FnMut(RowPlacements),
) {
    let shape = &SHAPES[piece.kind as usize];
    let distinct = |mut spots: u64| {
        if shape.rotations < 4 {
            spots = (spots | spots >> 32) & 0xFFFF_FFFF;
        }
        if shape.rotations < 2 {
            spots = (spots | spots >> 16) & 0xFFFF;
        }
        spots
    };
    let mut pending = Pending::default();
    pending.read(shape, board.rows[SKY + 1]);
    let (blocked, mut filling) = pending.read(shape, board.rows[SKY + 2]);
    let mut free = shape.inside & !blocked;
    let mut reached = EACH_LANE << piece.x & 0xFFFF << (16 * piece.rotation) & free;
    for y in 0..=lowest.min(HEIGHT - 1) {
        if reached == 0 {
            break;
        }
        reached = spread(reached, free);
        let row = board.rows.get(SKY + y + 3).copied().unwrap_or(FULL);
        let (blocked, next_filling) = pending.read(shape, row);
        free = shape.inside & !blocked;
        let allowed = reached & shape.low_enough[y.min(3)];
        let resting = distinct(allowed & !free & !filling);
        visit(RowPlacements { y, resting, filling: distinct(allowed & filling) });
        (reached, filling) = (reached & free, next_filling);
    }
}
