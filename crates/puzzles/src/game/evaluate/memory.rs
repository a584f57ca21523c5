//! The cells of one layout, with an undo log, and the queue of tiles that are out of date.

use gridsmith_grid::Stencil;

pub struct Cells {
    all: Vec<u64>,
    log: Vec<(usize, u64)>,
}

impl Cells {
    pub fn new(all: Vec<u64>) -> Self {
        Self { all, log: Vec::new() }
    }

    #[inline(always)]
    pub fn get(&self, cell: usize) -> u64 {
        self.all[cell]
    }

    #[inline(always)]
    pub fn number(&self, cell: usize) -> f64 {
        f64::from_bits(self.all[cell])
    }

    #[inline(always)]
    pub fn array<const N: usize>(&self, first: usize) -> [u64; N] {
        let cells = &self.all[first..first + N];
        std::array::from_fn(|it| cells[it])
    }

    /// Gives what was there.
    #[inline(always)]
    pub fn set(&mut self, cell: usize, new: u64) -> u64 {
        let old = std::mem::replace(&mut self.all[cell], new);
        self.log.push((cell, old));
        old
    }

    #[inline(always)]
    pub fn keep(&mut self) {
        self.log.clear();
    }

    #[inline(always)]
    pub fn undo(&mut self) {
        self.log.drain(..).rev().for_each(|(cell, old)| self.all[cell] = old);
    }

    pub fn reset(&mut self, all: &[u64]) {
        self.all.copy_from_slice(all);
        self.log.clear();
    }
}

/// First in, first out, with no tile twice. So no tile is evaluated more often than values build on one another.
pub struct Queue {
    /// A ring whose length is a power of two, and more than the tiles.
    ring: Vec<u32>,
    is_queued: Vec<bool>,
    first: usize,
    end: usize,
}

impl Queue {
    pub fn new(tiles: usize) -> Self {
        Self {
            ring: vec![0; (tiles + 1).next_power_of_two()],
            is_queued: vec![false; tiles + 1],
            first: 0,
            end: 0,
        }
    }

    /// It has no branch, as whether a tile is wanted is hard to predict.
    #[inline(always)]
    pub fn push_if(&mut self, tile: usize, is_wanted: bool) {
        let (is_queued, last) = (&mut self.is_queued[tile], self.ring.len() - 1);
        self.ring[self.end & last] = tile as u32;
        self.end = self.end.wrapping_add(usize::from(is_wanted & !*is_queued));
        *is_queued |= is_wanted;
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<usize> {
        if self.first == self.end {
            (self.first, self.end) = (0, 0);
            return None;
        }
        let tile = self.ring[self.first & (self.ring.len() - 1)] as usize;
        self.first = self.first.wrapping_add(1);
        self.is_queued[tile] = false;
        Some(tile)
    }
}

/// All that the routines read and write.
pub struct Memory {
    pub stencil: Stencil,
    /// By tile, with one more for beyond the edge.
    pub parts: Vec<u8>,
    pub terrain: Vec<u8>,
    /// A row for each of those, then the records of each network, and then the totals that tiles read.
    pub cells: Cells,
    pub row: usize,
    /// By network, its first cell and the length of a record.
    pub records: Vec<(usize, usize)>,
    /// The cell of the first total.
    pub published: usize,
    pub registers: Vec<f64>,
    pub totals: Vec<super::tally::Tally>,
    pub copies: f64,
    pub queue: Queue,
    /// About how many steps have been taken.
    pub work: usize,
}

impl Memory {
    #[inline(always)]
    pub fn tiles(&self) -> usize {
        self.parts.len() - 1
    }

    #[inline(always)]
    pub fn cell(&self, tile: usize, slot: usize) -> usize {
        tile * self.row + slot
    }

    #[inline(always)]
    pub fn number(&self, tile: usize, slot: usize) -> f64 {
        self.cells.number(self.cell(tile, slot))
    }

    /// The first cell of a record.
    #[inline(always)]
    pub fn record(&self, network: usize, label: u64) -> usize {
        let (first, length) = self.records[network];
        first + label as usize * length
    }
}
