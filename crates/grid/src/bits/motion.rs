//! Moving and spreading a whole set. A step is a shift of all bits, and a mask stops rows from wrapping.

use super::BitLayer;
use crate::error::misuse;
use crate::{Adjacency, GridError, Offset};

/// The 64 bits from bit `first` on, with 0 beyond either end.
#[inline]
fn bits_from(words: &[u64], first: i64) -> u64 {
    let word = |index: i64| words.get(index as usize).copied().unwrap_or(0);
    ((u128::from(word((first >> 6) + 1)) << 64 | u128::from(word(first >> 6))) >> (first & 63))
        as u64
}

/// Finds the tiles of a word that are in the first column, and in the last.
struct Margins {
    width: usize,
    /// Every bit whose number is a multiple of the width.
    comb: u64,
}

impl Margins {
    fn new(width: usize) -> Self {
        Self { width, comb: (0..64).step_by(width).fold(0, |comb, bit| comb | 1 << bit) }
    }

    #[inline]
    fn of(&self, word: usize) -> (u64, u64) {
        let to_last = self.width - 1 - 64 * word % self.width;
        let to_first = if to_last + 1 == self.width { 0 } else { to_last + 1 };
        (self.comb.unbounded_shl(to_first as u32), self.comb.unbounded_shl(to_last as u32))
    }
}

/// The tiles of a word that touch the set, given the set as `seen(distance)` tiles further on.
#[inline(always)]
fn touching(
    seen: impl Fn(i64) -> u64,
    width: i64,
    (first, last): (u64, u64),
    adjacency: Adjacency,
) -> u64 {
    let beside = |row: i64| seen(row - 1) & !first | seen(row + 1) & !last;
    let cross = beside(0) | seen(-width) | seen(width);
    match adjacency {
        Adjacency::Four => cross,
        Adjacency::Eight => cross | beside(-width) | beside(width),
    }
}

impl BitLayer {
    /// Moves every tile by an offset. Those that leave the grid are lost. O(words + rows), in place.
    pub fn shift(&mut self, (dx, dy): Offset) {
        let (width, lost) = (self.size.width(), dx.unsigned_abs());
        if lost >= width || dy.unsigned_abs() >= self.size.height() {
            return self.clear();
        }
        let first_lost = if dx > 0 { width - lost } else { 0 };
        for row in (0..self.size.area()).step_by(width) {
            self.clear_run(row + first_lost, row + first_lost + lost);
        }
        let (distance, count) = (dy as i64 * width as i64 + dx as i64, self.words.len());
        for turn in 0..count {
            // Against the motion, so that no word is read after it has changed.
            let index = if distance > 0 { count - 1 - turn } else { turn };
            self.words[index] = bits_from(&self.words, 64 * index as i64 - distance);
        }
        self.trim();
    }

    fn clear_run(&mut self, mut start: usize, end: usize) {
        while start < end {
            let count = (end - start).min(64 - start % 64);
            self.words[start / 64] &= !(u64::MAX >> (64 - count) << (start % 64));
            start += count;
        }
    }

    /// A copy with every tile that touches the set added. O(words).
    #[must_use]
    pub fn grown(&self, adjacency: Adjacency) -> Self {
        let (mut grown, margins) = (self.clone(), Margins::new(self.size.width()));
        for (index, word) in grown.words.iter_mut().enumerate() {
            let seen = |distance| bits_from(&self.words, 64 * index as i64 + distance);
            *word |= touching(seen, margins.width as i64, margins.of(index), adjacency);
        }
        grown.trim();
        grown
    }

    /// Makes it all the tiles of `open` that it can reach within `open`: a flood fill, in place. Its own tiles
    /// outside `open` are dropped first.
    ///
    /// It sweeps down and up in turn, at O(words) a sweep, until nothing changes. Open ground takes a few
    /// sweeps, and a maze about one for each time that a way through it doubles back.
    ///
    /// # Panics
    /// If the sizes differ, unlike [`try_flood`](Self::try_flood).
    #[track_caller]
    pub fn flood(&mut self, open: &Self, adjacency: Adjacency) {
        if let Err(error) = self.try_flood(open, adjacency) {
            misuse(error);
        }
    }

    /// [`flood`](Self::flood), at the same cost, with an error if the sizes differ.
    pub fn try_flood(&mut self, open: &Self, adjacency: Adjacency) -> Result<(), GridError> {
        self.try_combine(open, |own, open| own & open)?;
        let (margins, count) = (Margins::new(self.size.width()), self.words.len());
        let mut is_downward = true;
        loop {
            let mut has_grown = false;
            for turn in 0..count {
                let index = if is_downward { turn } else { count - 1 - turn };
                has_grown |= self.flood_word(index, open.words[index], &margins, adjacency);
            }
            if !has_grown {
                return Ok(());
            }
            is_downward = !is_downward;
        }
    }

    /// Lets the set into one word, spreads it there until it settles, and says whether it grew.
    #[inline]
    fn flood_word(&mut self, index: usize, open: u64, margins: &Margins, by: Adjacency) -> bool {
        if self.words[index] == open {
            return false;
        }
        let (width, margins) = (margins.width as i64, margins.of(index));
        let around = |distance| bits_from(&self.words, 64 * index as i64 + distance);
        let (before, mut word) = (self.words[index], self.words[index]);
        let mut fresh = touching(around, width, margins, by) & open & !word;
        while fresh != 0 {
            word |= fresh;
            let within = |distance: i64| {
                let by = distance.unsigned_abs().min(64) as u32;
                if distance < 0 { word.unbounded_shl(by) } else { word.unbounded_shr(by) }
            };
            fresh = touching(within, width, margins, by) & open & !word;
        }
        self.words[index] = word;
        word != before
    }
}
