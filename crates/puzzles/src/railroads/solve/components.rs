//! The pieces that a surveyed forest falls into when some edges are cut, as they are joined up again.
//!
//! A piece is named by the place of its top cell. Finding a cell's piece takes a look at the few cut
//! edges, so a trial change costs nothing for the parts of the forest that it does not touch.

use super::forest::{Forest, NOWHERE};

#[derive(Clone, Copy)]
pub struct Piece {
    /// The piece that it has been joined to, or itself.
    leader: u32,
    /// These hold for all that it leads.
    pub key: u64,
    pub size: u32,
    /// A cell from which to look for another piece.
    pub start: u32,
}

pub struct Pieces {
    /// The tops under cut edges, as ranges of places, in order.
    cuts: Vec<(u32, u32)>,
    pub all: Vec<Piece>,
    /// By place, the number of the piece whose top is there.
    numbers: Vec<u32>,
    tops: Vec<u32>,
    /// By cell, the piece whose new track runs there.
    claims: Vec<u32>,
    claimed: Vec<u32>,
}

impl Pieces {
    pub fn new(cells: usize) -> Self {
        let (numbers, claims) = (vec![NOWHERE; cells], vec![NOWHERE; cells]);
        Self {
            cuts: Vec::new(),
            all: Vec::new(),
            numbers,
            tops: Vec::new(),
            claims,
            claimed: Vec::new(),
        }
    }

    pub fn clear(&mut self) {
        self.tops.drain(..).for_each(|top| self.numbers[top as usize] = NOWHERE);
        self.claimed.drain(..).for_each(|cell| self.claims[cell as usize] = NOWHERE);
        self.cuts.clear();
        self.all.clear();
    }

    /// The number of the piece with this top, which is added, with its whole subtree, if it is new.
    pub fn with_top(&mut self, forest: &Forest, top: u32) -> usize {
        if self.numbers[top as usize] == NOWHERE {
            let (node, leader) = (forest.nodes[top as usize], self.all.len() as u32);
            self.numbers[top as usize] = leader;
            self.tops.push(top);
            self.all.push(Piece { leader, key: node.key, size: node.end - top, start: node.cell });
        }
        self.numbers[top as usize] as usize
    }

    /// Takes in the cuts whose loose ends, all still in use, are `stubs`.
    pub fn cut(&mut self, forest: &Forest, stubs: &[u32], is_top: impl Fn(u32) -> bool) {
        let places = stubs.iter().map(|&cell| forest.places[cell as usize]);
        self.cuts.extend(
            places.clone().filter(|&it| is_top(it)).map(|it| (it, forest.nodes[it as usize].end)),
        );
        self.cuts.sort_unstable();
        self.cuts.dedup();
        for index in 0..self.cuts.len() {
            let top = self.cuts[index].0;
            let node = forest.nodes[top as usize];
            self.with_top(forest, top);
            let above = self.with_top(forest, self.top_of(forest, node.parent));
            self.all[above].key ^= node.key;
            self.all[above].size -= node.end - top;
        }
        for place in places {
            let piece = self.with_top(forest, self.top_of(forest, place));
            self.all[piece].start = forest.nodes[place as usize].cell;
        }
    }

    #[inline]
    fn top_of(&self, forest: &Forest, place: u32) -> u32 {
        let innermost = self.cuts.iter().rev().find(|cut| (cut.0..cut.1).contains(&place));
        innermost.map_or(forest.nodes[place as usize].root, |cut| cut.0)
    }

    #[inline]
    pub fn leader(&self, mut piece: usize) -> usize {
        while self.all[piece].leader as usize != piece {
            piece = self.all[piece].leader as usize;
        }
        piece
    }

    /// The leading piece at `cell`, unless the cell is idle or in a tree that nothing has touched.
    #[inline]
    pub fn at(&self, forest: &Forest, cell: usize) -> Option<usize> {
        let piece = match self.claims[cell] {
            NOWHERE if forest.used[cell].is_empty() && forest.keys[cell] == 0 => return None,
            NOWHERE => self.numbers[self.top_of(forest, forest.places[cell]) as usize],
            claim => claim,
        };
        (piece != NOWHERE).then(|| self.leader(piece as usize))
    }

    pub fn claim(&mut self, cell: usize, piece: usize) {
        self.claims[cell] = piece as u32;
        self.claimed.push(cell as u32);
    }

    /// Joins two leaders, and returns the one that leads both.
    pub fn join(&mut self, one: usize, other: usize, start: usize) -> usize {
        let (small, large) =
            if self.all[one].size < self.all[other].size { (one, other) } else { (other, one) };
        let Piece { key, size, .. } = self.all[small];
        self.all[small].leader = large as u32;
        let leader = &mut self.all[large];
        (leader.key, leader.size, leader.start) =
            (leader.key ^ key, leader.size + size, start as u32);
        large
    }
}
