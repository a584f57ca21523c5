//! A layout that keeps its totals up to date, at a few nanoseconds for each change.
//!
//! Slots lie in rows of ten with a border all round, so that no step tests an edge. A *spot* is a
//! slot's bit in a set, and `spot + BORDER` its place in an array.

use super::catalogue::{Catalogue, Traits, around, class};
use crate::ic2::rules::Part;
use crate::ic2::rules::design::{COLUMNS, Layout, SLOTS};

const STRIDE: usize = COLUMNS + 1;
const BORDER: usize = 16;
/// The length of an array by place. Every spot of 64 has all its neighbours within it.
pub const PLACES: usize = 64 + 2 * BORDER;
/// The places of the spots, in whole vectors.
pub const INSIDE: std::ops::Range<usize> = BORDER..BORDER + 64;

pub fn spot_of(slot: usize) -> u32 {
    (slot + slot / COLUMNS) as u32
}

#[inline(always)]
pub fn place_of(spot: u32) -> usize {
    spot as usize % 64 + BORDER
}

/// The places to the left, to the right, above and below.
#[inline(always)]
pub fn beside(place: usize) -> [usize; 4] {
    [place - 1, place + 1, place - STRIDE, place + STRIDE]
}

/// `set` with all its neighbours, and some spots of the border.
#[inline(always)]
pub fn grown(set: u64) -> u64 {
    set | set << 1 | set >> 1 | set << STRIDE | set >> STRIDE
}

/// The places of `set`, in slot order.
#[inline(always)]
pub fn places(mut set: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let spot = (set != 0).then(|| set.trailing_zeros())?;
        set &= set - 1;
        Some(place_of(spot))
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

#[derive(Clone)]
pub struct Board {
    pub parts: [Part; PLACES],
    /// See [`around`].
    pub around: [u32; PLACES],
    /// The sum of the neighbours' side rates.
    pub links: [u16; PLACES],
    pub sheds: [f32; PLACES],
    /// 1 where component vents have an effect.
    pub coolable: [f32; PLACES],
    /// By [`class`].
    pub sets: [u64; class::COUNT],
    pub tally: Tally,
}

impl Board {
    pub const EMPTY: Self = Self {
        parts: [Part::EMPTY; PLACES],
        around: [0; PLACES],
        links: [0; PLACES],
        sheds: [0.0; PLACES],
        coolable: [0.0; PLACES],
        sets: [0; class::COUNT],
        tally: Tally { output: 0, heat: 0, cooling: 0, cells: 0, breeding: 0, plating: 0, cost: 0 },
    };

    #[inline(always)]
    pub fn of(catalogue: &Catalogue, layout: &Layout) -> Self {
        let mut board = Self::EMPTY;
        for (slot, part) in layout.parts().enumerate() {
            board.set(catalogue, spot_of(slot), part);
        }
        board
    }

    /// The same without the tally and the links, which only a search needs.
    #[inline(always)]
    pub fn untallied(catalogue: &Catalogue, layout: &Layout) -> Self {
        let (mut board, mut marks) = (Self::EMPTY, [[0; PLACES]; 4]);
        for (row, parts) in (0..).zip(&layout.0) {
            for (spot, &part) in (row * STRIDE as u32..).zip(parts) {
                let (place, traits) = (place_of(spot), catalogue.of(part));
                (0..4).for_each(|side| marks[side][place] = traits.marks[side]);
                board.describe(spot, part, traits);
            }
        }
        for place in INSIDE {
            let [left, right, up, down] = beside(place);
            board.around[place] = marks[1][left] + marks[0][right] + marks[3][up] + marks[2][down];
        }
        board
    }

    pub fn layout(&self) -> Layout {
        let mut layout = Layout::default();
        (0..SLOTS).for_each(|slot| layout[slot] = self.part(spot_of(slot)));
        layout
    }

    #[inline(always)]
    pub fn part(&self, spot: u32) -> Part {
        self.parts[place_of(spot)]
    }

    /// Puts `part` at `spot`, and keeps the tally.
    #[inline(always)]
    pub fn set(&mut self, catalogue: &Catalogue, spot: u32, part: Part) {
        self.tally = self.tally_with(catalogue, spot, part);
        self.write(catalogue, spot, part);
    }

    /// What the tally would be with `part` at `spot`.
    #[inline(always)]
    pub fn tally_with(&self, catalogue: &Catalogue, spot: u32, part: Part) -> Tally {
        let place = place_of(spot);
        let (old, new) = (catalogue.of(self.parts[place]), catalogue.of(part));
        let (mut tally, word) = (self.tally, self.around[place]);
        let field = |shift: u32| i64::from(word >> shift & 7);
        let mirrors = field(around::MIRRORS) as usize;
        let cooling = |it: &Traits| {
            it.sheds
                + it.cooling * field(around::COOLABLE)
                + i64::from(it.is_coolable) * i64::from(word >> around::COOLING)
        };
        tally.output += new.output[mirrors] - old.output[mirrors];
        tally.heat += new.heat[mirrors] - old.heat[mirrors];
        tally.cooling += cooling(new) - cooling(old);
        tally.cells += new.cells - old.cells;
        tally.breeding += (new.cells - old.cells) * field(around::BREEDERS);
        tally.plating += new.hull - old.hull;
        tally.cost += new.cost - old.cost;
        let reflection = (new.marks[0] & 1).wrapping_sub(old.marks[0] & 1);
        if reflection != 0 {
            for other in beside(place) {
                let (rod, word) = (catalogue.of(self.parts[other]), self.around[other]);
                let (before, after) =
                    ((word & 7) as usize, (word.wrapping_add(reflection) & 7) as usize);
                tally.output += rod.output[after] - rod.output[before];
                tally.heat += rod.heat[after] - rod.heat[before];
            }
        }
        if new.is_breeder != old.is_breeder {
            let cells: i64 =
                beside(place).iter().map(|&it| catalogue.of(self.parts[it]).cells).sum();
            tally.breeding += if new.is_breeder { cells } else { -cells };
        }
        tally
    }

    /// Puts `part` at `spot`, and leaves the tally to the caller.
    #[inline(always)]
    pub fn write(&mut self, catalogue: &Catalogue, spot: u32, part: Part) {
        let place = place_of(spot);
        let (old, new) = (catalogue.of(self.parts[place]), catalogue.of(part));
        for (side, other) in beside(place).into_iter().enumerate() {
            self.around[other] = self.around[other] - old.marks[side] + new.marks[side];
            self.links[other] = self.links[other] - old.side + new.side;
        }
        self.describe(spot, part, new);
    }

    /// Records what is at `spot` itself.
    #[inline(always)]
    fn describe(&mut self, spot: u32, part: Part, new: &Traits) {
        let (place, bit) = (place_of(spot), 1 << (spot % 64));
        for (set, class) in self.sets.iter_mut().zip(new.classes) {
            *set = *set & !bit | class & bit;
        }
        self.parts[place] = part;
        self.sheds[place] = new.sheds as f32;
        self.coolable[place] = u8::from(new.is_coolable).into();
    }
}
