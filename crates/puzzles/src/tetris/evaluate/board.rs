//! A board as one word per row.

pub use super::shapes::{ROWS, SKY};
use super::shapes::{SHAPES, SPAN};
use crate::tetris::parameters::value::WELL;
use crate::tetris::rules::{HEIGHT, Kind, Piece};

/// A row with every cell; bit `x` is column `x`.
pub const FULL: u16 = 0x3FF;
/// The row that a good stack is made of: all but the well.
pub const CLEAN: u16 = FULL - (1 << WELL);

/// Where a piece of a known kind locks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    /// 16 times the rotation, plus the centre's column.
    pub spot: u8,
    pub y: u8,
}

impl Placement {
    pub fn rotation(self) -> usize {
        usize::from(self.spot >> 4 & 3)
    }

    pub fn x(self) -> usize {
        usize::from(self.spot & 15)
    }

    pub fn piece(self, kind: Kind) -> Piece {
        Piece { kind, rotation: self.rotation() as u8, x: self.x() as i8, y: self.y as i8 }
    }

    /// The piece's cells in the rows from two above its centre.
    #[inline(always)]
    fn rows(self, kind: Kind) -> [u16; SPAN] {
        SHAPES[kind as usize].rows[self.rotation()].map(|cells| cells << self.x() >> 2)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    /// Row `y` is at `y + SKY`. The two rows under the board are full.
    pub rows: [u16; ROWS],
    pub cells: u8,
    /// The `y` from which all rows down are [`CLEAN`].
    pub base: u8,
}

impl Board {
    pub const EMPTY: Self = {
        let mut rows = [0; ROWS];
        (rows[ROWS - 2], rows[ROWS - 1]) = (FULL, FULL);
        Self { rows, cells: 0, base: HEIGHT as u8 }
    };

    /// How many rows the piece would fill.
    #[inline(always)]
    pub fn rows_filled(&self, kind: Kind, place: Placement) -> usize {
        let rows = self.rows[place.y.into()..][..SPAN].iter().zip(place.rows(kind));
        rows.filter(|&(&row, cells)| cells != 0 && row | cells == FULL).count()
    }

    /// Locks a piece that fits below the top row, removes full rows and returns their number.
    #[inline(always)]
    pub fn lock(&mut self, kind: Kind, place: Placement) -> usize {
        // All rows are written at once: the copy that follows would stall on a few narrow writes.
        let first = usize::from(place.y);
        let column = &SHAPES[kind as usize].columns[place.rotation()][ROWS - first..][..ROWS];
        let mut full_rows = 0_u16;
        for (row, cells) in self.rows.iter_mut().zip(column) {
            *row |= cells << place.x() >> 2;
            full_rows += u16::from(*row == FULL);
        }
        let filled = usize::from(full_rows) - 2;
        let lowest = first + SHAPES[kind as usize].feet[place.rotation()];
        if filled > 0 {
            let mut to = lowest + SKY;
            for from in (0..=to).rev() {
                self.rows[to] = self.rows[from];
                to = to.saturating_sub(usize::from(self.rows[from] != FULL));
            }
            self.rows[..filled].fill(0);
        }
        self.cells = self.cells + 4 - 10 * filled as u8;
        let mut base = usize::from(self.base).max(lowest + 1);
        while self.rows[base + SKY - 1] == CLEAN {
            base -= 1;
        }
        self.base = base as u8;
        filled
    }

    #[inline(always)]
    pub fn hash(&self) -> u64 {
        const KEYS: [u64; 5] = [
            0x9E37_79B9_7F4A_7C15,
            0xBF58_476D_1CE4_E5B9,
            0x94D0_49BB_1331_11EB,
            0xD6E8_FEB8_6659_FD93,
            0xA076_1D64_78BD_642F,
        ];
        let words = self.rows[SKY..SKY + HEIGHT].as_chunks::<4>().0.iter().zip(KEYS);
        words.fold(0, |hash, (rows, key)| {
            let word = rows.iter().rev().fold(0, |word, &row| word << 16 | u64::from(row));
            let product = u128::from(word ^ key.rotate_left(31)) * u128::from(key);
            hash.wrapping_add(product as u64 ^ (product >> 64) as u64)
        })
    }
}
