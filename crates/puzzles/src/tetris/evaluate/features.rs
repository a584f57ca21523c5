//! What the network sees. A feature is the number of an entry in its table.
//!
//! A *board feature* is a pattern of cells. A *context feature* describes the coming pieces, and has a
//! second entry, [`GAIN`] further on.

use std::sync::LazyLock;

use super::board::{Board, CLEAN, FULL, SKY};
use super::counts::Outlook;
use crate::tetris::parameters::value::WELL;
use crate::tetris::rules::{HEIGHT, Kind};

/// The class of each `y`. The rows near the top each matter in their own way.
const DEPTH_CLASS: [usize; HEIGHT + 1] =
    [0, 0, 1, 2, 3, 4, 5, 6, 7, 8, 8, 9, 9, 9, 10, 10, 10, 10, 10, 10, 10];
/// Holes from this row down are seldom dug out.
const DEEP: usize = 11;

const ROW_PATTERNS: usize = 0;
const HOLE_PATTERNS: usize = ROW_PATTERNS + 11 * 1024;
const WINDOWS: usize = HOLE_PATTERNS + 2 * 1024;
/// The first context feature, which is always on.
pub const CONSTANT: usize = WINDOWS + 3 * 4096;
const SINGLES: usize = CONSTANT + 1;
const PAIRS: usize = SINGLES + 8 * 8;
const TRIPLES: usize = PAIRS + 4 * 64;
const SPAWNS: usize = TRIPLES + 2 * 512;
const BAR_TIMES: usize = SPAWNS + 32;
const CELLS_AND_BAR: usize = BAR_TIMES + 256;
const NEXT_CLEAR: usize = CELLS_AND_BAR + 40 * 16;
const TWO_CLEARS: usize = NEXT_CLEAR + 8 * 32;
pub const GAIN: usize = TWO_CLEARS + 32 * 32 - CONSTANT;
/// The size of the table. It is a power of two, so that a mask stands in for a bounds check.
pub const ENTRIES: usize = 1 << 15;
const _: () = assert!(CONSTANT + 2 * GAIN <= ENTRIES);

/// Gives five features for each row down to the first of the clean base: its cells with its depth, its
/// holes, and three windows of 4 x 3 cells that end in it.
#[inline(always)]
pub fn of_board(board: &Board, mut add: impl FnMut(usize)) {
    let (mut windows, mut cover) = (0_u64, 0);
    for (y, &row) in (1..=usize::from(board.base).min(HEIGHT)).zip(&board.rows[SKY + 1..]) {
        let cells = u64::from(row);
        windows =
            (windows << 4 & 0x0FF0_0FF0_0FF0) | (cells | cells << 13 | cells << 26) & 0xF_000F_000F;
        add(ROW_PATTERNS + 1024 * DEPTH_CLASS[y] + usize::from(row));
        add(HOLE_PATTERNS + 1024 * usize::from(y >= DEEP) + usize::from(cover & !row));
        for place in 0..3 {
            add(WINDOWS + 4096 * place + (windows >> (16 * place) & 0xFFF) as usize);
        }
        cover |= row;
    }
}

/// How many pieces come before the next I, up to 15.
pub fn wait_for_bar(coming: &[Kind]) -> usize {
    coming.iter().take(15).position(|&kind| kind == Kind::I).unwrap_or(15)
}

/// The context that all boards share before piece `number`, the first of `coming`.
pub fn of_pieces(coming: &[Kind], number: usize, mut add: impl FnMut(usize)) {
    let kind = |ahead: usize| coming.get(ahead).map_or(7, |&kind| kind as usize);
    add(CONSTANT);
    (0..8).for_each(|at| add(SINGLES + 8 * at + kind(at)));
    (0..4).for_each(|at| add(PAIRS + 64 * at + 8 * kind(at) + kind(at + 1)));
    (0..2).for_each(|at| add(TRIPLES + 512 * at + 64 * kind(at) + 8 * kind(at + 1) + kind(at + 2)));
    add(SPAWNS + 4 * kind(0) + number % 4);
    let wait = wait_for_bar(coming);
    add(BAR_TIMES + 16 * wait + wait_for_bar(coming.get(wait + 1..).unwrap_or(&[])));
}

/// The context that depends on the number of cells too.
pub fn of_count(cells: usize, coming: &[Kind], outlook: &Outlook) -> [u16; 3] {
    let [first, second] = outlook
        .clears
        .map(|clear| 4 * usize::from(clear.wait.min(7)) + usize::from(clear.rows - 1));
    let clearer = coming.get(usize::from(outlook.clears[0].wait)).map_or(7, |&kind| kind as usize);
    [
        CELLS_AND_BAR + 16 * (cells.saturating_sub(100) / 2) + wait_for_bar(coming),
        NEXT_CLEAR + 32 * clearer + first,
        TWO_CLEARS + 32 * first + second,
    ]
    .map(|feature| feature as u16)
}

/// The value of `board` by the [first guess](first_guess) alone.
pub fn guess_value(board: &Board) -> i32 {
    static GUESSES: LazyLock<Vec<i16>> =
        LazyLock::new(|| (0..CONSTANT).map(|feature| first_guess(feature) as i16).collect());
    let (guesses, mut value) = (&GUESSES[..], 0);
    of_board(board, |feature| value += i32::from(guesses[feature]));
    value
}

/// A first guess at a board feature's value in points, from which learning starts: smooth rows with
/// nine cells, no holes, and an open well. A clean row is worth 0, like those that are not seen.
pub fn first_guess(feature: usize) -> f32 {
    let count = |cells: usize| cells.count_ones() as f32;
    match feature {
        ROW_PATTERNS..HOLE_PATTERNS => {
            let (class, row) = (feature / 1024, feature % 1024);
            let is_ready = count(row) == 9.0 || row == usize::from(FULL);
            let plugs_the_well =
                class >= DEPTH_CLASS[9] && row >> WELL & 1 == 1 && row != usize::from(FULL);
            let roughness =
                |row: usize| 30.0 * count((row ^ row >> 1) & 0x1FF) + 13.0 * count(!row & 0x201);
            roughness(CLEAN.into())
                - roughness(row)
                - if is_ready { 0.0 } else { 35.0 }
                - if plugs_the_well { 40.0 * (class - 7) as f32 } else { 0.0 }
        }
        HOLE_PATTERNS..WINDOWS => {
            let (is_deep, holes) = (feature - HOLE_PATTERNS >= 1024, feature % 1024);
            let in_the_stack = if is_deep { count(holes & usize::from(CLEAN)) } else { 0.0 };
            -36.0 * count(holes) - 33.0 * count(holes).min(1.0) - 200.0 * in_the_stack
        }
        WINDOWS..CONSTANT => {
            let (place, window) = ((feature - WINDOWS) / 4096, (feature - WINDOWS) % 4096);
            // Neighbouring windows share a column, which only one of them may count.
            -60.0 * count(window >> 4 & !window & if place == 2 { 15 } else { 7 })
        }
        _ => 0.0,
    }
}
