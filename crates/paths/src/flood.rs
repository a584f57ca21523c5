//! Which pairs of tiles are connected, by filling blocks of 8 x 8 tiles a word at a time.
//!
//! A block is a `u64` with a byte for each column, so a row of tiles drops into it with one shift. A fill
//! spreads within a block for a fixed number of rounds, and hands its edges to the blocks around. Neither
//! takes a branch that depends on the grid, since those could not be predicted.

use gridsmith_grid::{Layer, Size, Tile};

use crate::{Ports, Side};

const NORTH_EDGE: u64 = 0x0101_0101_0101_0101;
const SOUTH_EDGE: u64 = NORTH_EDGE << 7;
/// The rounds of spreading in one visit to a block. A block that has not settled by then is queued again.
const ROUNDS: usize = 4;

#[derive(Clone, Copy, Debug, Default)]
struct Block {
    /// The tiles that are linked to the east, and to the south.
    east: u64,
    south: u64,
    /// The tiles that any fill has reached.
    filled: u64,
    /// The tiles that the fill under way has yet to spread from. The block is queued exactly if there are any.
    fresh: u64,
}

/// Answers many questions of connection about one layer. It is quicker than a [`Labelling`](crate::Labelling),
/// but gives no routes. It is its own scratch, and serves for grids of any size.
#[derive(Clone, Debug, Default)]
pub struct Flood {
    /// The ports in tile order, and then enough zeros for the last blocks to be read whole.
    bytes: Vec<u8>,
    /// Row by row, with a border of empty blocks.
    blocks: Vec<Block>,
    /// By block, the tiles whose network is asked for and not yet known.
    asked: Vec<u64>,
    /// By block and bit, the number of the fill that reached an asked tile, or 0.
    fills: Vec<u32>,
    /// The block and bit of each pair's tiles.
    ends: Vec<[usize; 2]>,
    queue: Vec<usize>,
}

impl Flood {
    /// Empty scratch. O(1).
    pub fn new() -> Self {
        Self::default()
    }

    /// For each of `pairs`, whether its tiles are connected. A foreign tile is connected to nothing.
    /// O(tiles + pairs), at far less than a step for each tile.
    pub fn connects(
        &mut self,
        ports: &Layer<Ports>,
        pairs: impl IntoIterator<Item = (Tile, Tile)>,
    ) -> impl ExactSizeIterator<Item = bool> {
        let (size, stride) = (ports.size(), ports.size().width().div_ceil(8) + 1);
        self.read(ports, stride);
        self.ask(size, stride, pairs);
        let mut number = 0;
        for pair in 0..self.ends.len() {
            let spot = self.ends[pair][0];
            if self.fills[spot] == 0 && spot != 0 {
                number += 1;
                let visits = self.fill(spot, stride);
                self.answer(visits, number);
            }
        }
        let fills = &self.fills;
        self.ends.iter().map(|&[from, to]| fills[from] != 0 && fills[from] == fills[to])
    }

    /// Cuts the grid into blocks of links.
    fn read(&mut self, ports: &Layer<Ports>, stride: usize) {
        let (width, bands) = (ports.size().width(), ports.size().height().div_ceil(8));
        self.bytes.clear();
        self.bytes.extend(ports.values().iter().map(|ports| ports.bits()));
        self.bytes.resize((8 * bands + 1) * width + 32, 0);
        self.blocks.clear();
        self.blocks.resize(stride * (bands + 2) + 1, Block::default());
        for band in 0..bands {
            let blocks = &mut self.blocks[(band + 1) * stride + 1..][..stride - 1];
            for (x, pair) in (0..).step_by(16).zip(blocks.chunks_mut(2)) {
                let (east, south) = links(&self.bytes[8 * band * width + x..], width);
                for (half, block) in pair.iter_mut().enumerate() {
                    // Beyond the last column, the bytes were those of the next row.
                    let word = |links: [u8; 16], columns: usize| {
                        let beyond =
                            u64::MAX.unbounded_shl(8 * (columns - x - 8 * half).min(8) as u32);
                        u64::from_le_bytes(links.as_chunks().0[half]) & !beyond
                    };
                    (block.east, block.south) = (word(east, width - 1), word(south, width));
                }
            }
        }
    }

    /// Notes the tiles of `pairs`.
    fn ask(&mut self, size: Size, stride: usize, pairs: impl IntoIterator<Item = (Tile, Tile)>) {
        self.asked.clear();
        self.asked.resize(self.blocks.len(), 0);
        self.fills.resize(64 * self.blocks.len(), 0);
        let spot = |tile: Tile| {
            let (x, y) = size.position(tile);
            64 * ((y / 8 + 1) * stride + x / 8 + 1) + 8 * (x % 8) + y % 8
        };
        // Bits 0 and 1 are in the border, where they stand for two tiles that are apart.
        let spots = |(a, b): (Tile, Tile)| {
            if size.contains(a.max(b)) { [spot(a), spot(b)] } else { [0, 1] }
        };
        self.ends.clear();
        self.ends.extend(pairs.into_iter().map(spots));
        for &spot in self.ends.as_flattened() {
            self.asked[spot / 64] |= 1 << (spot % 64);
            self.fills[spot] = 0;
        }
    }

    /// Fills the network of `spot`. Returns how much of the queue lists the blocks that it visited.
    fn fill(&mut self, spot: usize, stride: usize) -> usize {
        let (blocks, queue) = (&mut self.blocks[..], &mut self.queue);
        blocks[spot / 64].fresh = 1 << (spot % 64);
        queue.resize(queue.len().max(1), 0);
        queue[0] = spot / 64;
        // First in, first out: a block then gathers several edges before its turn.
        let (mut head, mut tail) = (0, 1);
        while head < tail {
            if queue.len() < tail + 8 {
                queue.resize(2 * tail + 8, 0);
            }
            let index = queue[head];
            head += 1;
            let Block { east, south, filled, fresh } = blocks[index];
            let (reached, newest) = spread(fresh, east, south & !SOUTH_EDGE);
            let newest = newest & !filled;
            (blocks[index].filled, blocks[index].fresh) = (filled | reached, newest);
            let (slots, mut added) = (&mut queue[tail..][..8], 0);
            for (other, arriving) in [
                (index + 1, (reached & east) >> 56),
                (index - 1, reached << 56 & blocks[index - 1].east),
                (index + stride, (reached & south & SOUTH_EDGE) >> 7),
                (index - stride, (reached & NORTH_EDGE) << 7 & blocks[index - stride].south),
            ] {
                let block = &mut blocks[other];
                let arriving = arriving & !block.filled;
                slots[added] = other;
                added += usize::from((arriving != 0) & (block.fresh == 0));
                block.fresh |= arriving;
            }
            slots[added] = index;
            tail += added + usize::from(newest != 0);
        }
        tail
    }

    /// Gives `number` to the asked tiles that the last fill reached.
    fn answer(&mut self, visits: usize, number: u32) {
        if 2 * visits >= self.ends.len() {
            // After a large fill it is quicker to try every asked tile, which takes no branch.
            for &spot in self.ends.as_flattened() {
                let found =
                    self.blocks[spot / 64].filled & self.asked[spot / 64] & 1 << (spot % 64);
                self.asked[spot / 64] ^= found;
                self.fills[spot] |= number * u32::from(found != 0);
            }
            return;
        }
        for &index in &self.queue[..visits] {
            let mut found = self.blocks[index].filled & self.asked[index];
            self.asked[index] ^= found;
            while found != 0 {
                self.fills[64 * index + found.trailing_zeros() as usize] = number;
                found &= found - 1;
            }
        }
    }
}

/// By column, the links to the east and to the south of the two blocks whose top left tile is the first of
/// `bytes`. Sixteen bytes make one vector on any processor that has them.
#[inline(never)]
fn links(bytes: &[u8], width: usize) -> ([u8; 16], [u8; 16]) {
    let facing =
        |near: u8, side: Side, far: u8| near >> side as u8 & far >> side.opposite() as u8 & 1;
    let (mut east, mut south) = ([0; 16], [0; 16]);
    for y in (0..8).rev() {
        let (row, below) = (&bytes[y * width..][..17], &bytes[(y + 1) * width..][..16]);
        for x in 0..16 {
            east[x] = east[x] << 1 | facing(row[x], Side::East, row[x + 1]);
            south[x] = south[x] << 1 | facing(row[x], Side::South, below[x]);
        }
    }
    (east, south)
}

/// All that `seeds` reach within their block in one visit, and those of them that the last round added.
#[inline]
fn spread(mut seeds: u64, east: u64, south: u64) -> (u64, u64) {
    let mut before = seeds;
    for _ in 0..ROUNDS {
        before = seeds;
        // A carry runs down a whole chain of links at once.
        seeds |= ((seeds & south) + south) ^ south | seeds >> 1 & south;
        seeds |= (seeds & east) << 8 | seeds >> 8 & east;
    }
    (seeds, seeds & !before)
}
