//! The pieces as bit patterns, worked out at compile time.
//!
//! A set of *spots* in one row is a `u64` of four 16-bit lanes: bit `x` of lane `r` is the piece in
//! rotation `r` with its centre in column `x`.

use crate::tetris::rules::{HEIGHT, Kind};

/// The empty rows kept above the board, so that no piece needs a test for the edge.
pub const SKY: usize = 2;
pub const ROWS: usize = SKY + HEIGHT + 2;
/// The lowest bit of each lane.
pub const EACH_LANE: u64 = 0x0001_0001_0001_0001;
/// A piece's rows run from 2 above its centre to 2 below.
pub const SPAN: usize = 5;
/// The bits of one row in a packed window: ten cells and two walls.
pub const WINDOW_ROW: usize = 12;

/// One kind, in all its rotations.
pub struct Shape {
    /// By rotation, the piece's rows, with the centre at bit 2.
    pub rows: [[u16; SPAN]; 4],
    /// The same, from index [`ROWS`], among enough empty rows to lay over a board at any height.
    pub columns: [[u16; 2 * ROWS]; 4],
    /// The spots that lie between the walls.
    pub inside: u64,
    /// By half of a row, its five cells, and the piece's row: the spots that those cells block.
    pub blocks: [[[u64; SPAN]; 32]; 2],
    /// By the length of a gap that starts in column 2, and the piece's row: the spots that fill it.
    pub fills: [[u64; SPAN]; 5],
    /// By `y` up to 3, the spots that stay clear of the top row.
    pub low_enough: [u64; 4],
    /// How many rotations differ.
    pub rotations: usize,
    /// By rotation, how far the lowest cell is below the centre.
    pub feet: [usize; 4],
    /// By rotation, the cells that touch the piece, in five rows that end under it, the lowest row in
    /// the lowest bits. The centre is at bit 3.
    pub outline: [u64; 4],
}

pub static SHAPES: [Shape; 7] = {
    let [i, l, j, t, o, s, z] = Kind::ALL;
    [shape(i, 2), shape(l, 4), shape(j, 4), shape(t, 4), shape(o, 1), shape(s, 2), shape(z, 2)]
};

const fn shape(kind: Kind, rotations: usize) -> Shape {
    let mut shape = Shape {
        rows: [[0; SPAN]; 4],
        columns: [[0; 2 * ROWS]; 4],
        inside: 0,
        blocks: [[[0; SPAN]; 32]; 2],
        fills: [[0; SPAN]; 5],
        low_enough: [0; 4],
        rotations,
        feet: [0; 4],
        outline: [0; 4],
    };
    let mut rotation = 0;
    while rotation < 4 {
        let mut cell = 0;
        while cell < 4 {
            let (dx, dy) = kind.offsets(rotation)[cell];
            shape.rows[rotation][(dy + 2) as usize] |= 1 << (dx + 2);
            if dy > shape.feet[rotation] as i8 {
                shape.feet[rotation] = dy as usize;
            }
            cell += 1;
        }
        add_spots(&mut shape, rotation);
        add_rows(&mut shape, rotation);
        rotation += 1;
    }
    shape
}

const fn add_spots(shape: &mut Shape, rotation: usize) {
    let rows = shape.rows[rotation];
    let mut x = 0;
    while x < 10 {
        let spot = 1 << (16 * rotation + x);
        if ((rows[0] | rows[1] | rows[2] | rows[3] | rows[4]) << x) & !(0x3FF << 2) == 0 {
            shape.inside |= spot;
        }
        let mut case = 0;
        while case < 2 * 32 * SPAN {
            let (half, cells, row) = (case / SPAN / 32, case / SPAN % 32, case % SPAN);
            if (rows[row] << x >> 2) & ((cells as u16) << (5 * half)) != 0 {
                shape.blocks[half][cells][row] |= spot;
            }
            case += 1;
        }
        x += 1;
    }
}

const fn add_rows(shape: &mut Shape, rotation: usize) {
    let (lane, mut body, mut row) = (16 * rotation, 0_u128, SPAN);
    let mut highest = 0;
    while row > 0 {
        row -= 1;
        let cells = shape.rows[rotation][row];
        shape.columns[rotation][ROWS + row] = cells;
        if cells != 0 {
            shape.fills[cells.count_ones() as usize][row] |=
                1 << (lane + 4 - cells.trailing_zeros() as usize);
            body |= (cells as u128) << (1 + WINDOW_ROW * (shape.feet[rotation] + 3 - row));
            highest = row;
        }
    }
    let touching = body << 1 | body >> 1 | body << WINDOW_ROW | body >> WINDOW_ROW;
    shape.outline[rotation] = (touching & !body) as u64 & ((1 << (SPAN * WINDOW_ROW)) - 1);
    let mut y = 3 - highest;
    while y < 4 {
        shape.low_enough[y] |= 0xFFFF << lane;
        y += 1;
    }
}
