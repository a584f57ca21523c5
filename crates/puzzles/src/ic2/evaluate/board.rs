//! A layout that keeps its totals up to date, at a few nanoseconds for each change.
//!
//! Slots lie in rows of ten with a border all round, so that no step tests an edge. A set of slots is a
//! bitboard, and a slot's `bit + BORDER` is its *index* in the padded arrays.

use super::catalogue::{Catalogue, Traits, around, class};
use crate::ic2::rules::Part;
use crate::ic2::rules::design::{COLUMNS, Layout};

const STRIDE: usize = COLUMNS + 1;
const BORDER: usize = 16;
/// The length of a padded array. It has room for the neighbours of all 64 bits.
pub const PADDED: usize = 64 + 2 * BORDER;
/// The indices of the 64 bits, which are a whole number of SIMD vectors.
pub const INSIDE: std::ops::Range<usize> = BORDER..BORDER + 64;

pub fn bit_of(slot: usize) -> u32 {
    (slot + slot / COLUMNS) as u32
}

#[inline(always)]
pub fn index_of(bit: u32) -> usize {
    bit as usize % 64 + BORDER
}

/// The indices to the left, to the right, above and below.
#[inline(always)]
pub fn beside(index: usize) -> [usize; 4] {
    [index - 1, index + 1, index - STRIDE, index + STRIDE]
}

/// `set` with all its neighbours, and some bits of the border.
#[inline(always)]
pub fn grown(set: u64) -> u64 {
    set | set << 1 | set >> 1 | set << STRIDE | set >> STRIDE
}

/// The indices of `set`, in slot order.
#[inline(always)]
pub fn indices(mut set: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let bit = (set != 0).then(|| set.trailing_zeros())?;
        set &= set - 1;
        Some(index_of(bit))
    })
}

/// Sums over the whole layout, for a tick in which it is on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub output: i64,
    pub heat: i64,
    pub cooling: i64,
    pub cells: i64,
    /// For each breeder rod, the cells beside it.
    pub breeding: i64,
    pub plating: i64,
    pub cost: i64,
}

/// What two touching parts earn beyond the tables, which credit each pulse to its sender, if it earns at its
/// receiver's rate. That is 0 unless they are rods that differ in both size and fuel.
#[inline(always)]
fn receivers_gain(one: &Traits, other: &Traits) -> i64 {
    let are_rods = one.cells > 0 && other.cells > 0;
    i64::from(are_rods) * (one.cells - other.cells) * (other.per_pulse - one.per_pulse)
}

/// A layout as padded arrays and bitboards, with its totals.
#[derive(Clone)]
pub struct Board {
    pub parts: [Part; PADDED],
    /// See [`around`].
    pub around: [u32; PADDED],
    /// The sum of the neighbours' side rates.
    pub links: [u16; PADDED],
    /// The heat that each part gets rid of by itself.
    pub sheds: [f32; PADDED],
    /// 1 where component vents have an effect.
    pub coolable: [f32; PADDED],
    /// By [`class`].
    pub sets: [u64; class::COUNT],
    pub tally: Tally,
}

impl Board {
    pub const EMPTY: Self = Self {
        parts: [Part::EMPTY; PADDED],
        around: [0; PADDED],
        links: [0; PADDED],
        sheds: [0.0; PADDED],
        coolable: [0.0; PADDED],
        sets: [0; class::COUNT],
        tally: Tally { output: 0, heat: 0, cooling: 0, cells: 0, breeding: 0, plating: 0, cost: 0 },
    };

    #[inline(always)]
    pub fn of(catalogue: &Catalogue, layout: &Layout) -> Self {
        let mut board = Self::EMPTY;
        for (slot, part) in layout.parts().enumerate() {
            board.set(catalogue, bit_of(slot), part);
        }
        board
    }

    /// The same without the tally and the links, which only a search needs.
    #[inline(always)]
    pub fn untallied(catalogue: &Catalogue, layout: &Layout) -> Self {
        let (mut board, mut marks) = (Self::EMPTY, [[0; PADDED]; 4]);
        for (row, parts) in (0..).zip(&layout.0) {
            for (bit, &part) in (row * STRIDE as u32..).zip(parts) {
                let (index, traits) = (index_of(bit), catalogue.of(part));
                (0..4).for_each(|side| marks[side][index] = traits.marks[side]);
                board.describe(bit, part, traits);
            }
        }
        for index in INSIDE {
            let [left, right, up, down] = beside(index);
            board.around[index] = marks[1][left] + marks[0][right] + marks[3][up] + marks[2][down];
        }
        board
    }

    /// Puts `part` at `bit`, and keeps the tally.
    #[inline(always)]
    pub fn set(&mut self, catalogue: &Catalogue, bit: u32, part: Part) {
        self.tally = self.tally_with(catalogue, bit, part);
        self.write(catalogue, bit, part);
    }

    /// What the tally would be with `part` at `bit`.
    #[inline(always)]
    pub fn tally_with(&self, catalogue: &Catalogue, bit: u32, part: Part) -> Tally {
        let index = index_of(bit);
        let (old, new) = (catalogue.of(self.parts[index]), catalogue.of(part));
        let (mut tally, summary) = (self.tally, self.around[index]);
        let field = |shift: u32| i64::from(summary >> shift & 7);
        let reflecting = field(around::REFLECTING) as usize;
        let cooling = |it: &Traits| {
            it.sheds
                + it.cooling * field(around::COOLABLE)
                + i64::from(it.is_coolable) * i64::from(summary >> around::COOLING)
        };
        tally.output += new.output[reflecting] - old.output[reflecting];
        tally.heat += new.heat[reflecting] - old.heat[reflecting];
        tally.cooling += cooling(new) - cooling(old);
        tally.cells += new.cells - old.cells;
        tally.breeding += (new.cells - old.cells) * field(around::BREEDERS);
        tally.plating += new.hull - old.hull;
        tally.cost += new.cost - old.cost;
        let reflection = (new.marks[0] & 1).wrapping_sub(old.marks[0] & 1);
        if reflection != 0 {
            for other in beside(index) {
                let (rod, summary) = (catalogue.of(self.parts[other]), self.around[other]);
                let (before, after) =
                    ((summary & 7) as usize, (summary.wrapping_add(reflection) & 7) as usize);
                tally.output += rod.output[after] - rod.output[before];
                tally.heat += rod.heat[after] - rod.heat[before];
            }
        }
        if catalogue.credits_receiver && old.cells + new.cells > 0 {
            for other in beside(index).map(|other| catalogue.of(self.parts[other])) {
                tally.output += receivers_gain(new, other) - receivers_gain(old, other);
            }
        }
        if new.is_breeder != old.is_breeder {
            let cells: i64 =
                beside(index).iter().map(|&it| catalogue.of(self.parts[it]).cells).sum();
            tally.breeding += if new.is_breeder { cells } else { -cells };
        }
        tally
    }

    /// Puts `part` at `bit`, and leaves the tally to the caller.
    #[inline(always)]
    pub fn write(&mut self, catalogue: &Catalogue, bit: u32, part: Part) {
        let index = index_of(bit);
        let (old, new) = (catalogue.of(self.parts[index]), catalogue.of(part));
        for (side, other) in beside(index).into_iter().enumerate() {
            self.around[other] = self.around[other] - old.marks[side] + new.marks[side];
            self.links[other] = self.links[other] - old.side + new.side;
        }
        self.describe(bit, part, new);
    }

    /// Records what is at `bit` itself.
    #[inline(always)]
    fn describe(&mut self, bit: u32, part: Part, new: &Traits) {
        let (index, mask) = (index_of(bit), 1 << (bit % 64));
        for (set, class) in self.sets.iter_mut().zip(new.classes) {
            *set = *set & !mask | class & mask;
        }
        self.parts[index] = part;
        self.sheds[index] = new.sheds as f32;
        self.coolable[index] = u8::from(new.is_coolable).into();
    }
}
