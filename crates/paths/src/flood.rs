//! Which pairs of tiles are connected, by filling blocks of 8 x 8 tiles a word at a time.
//!
//! A block is a `u64` with a byte for each row. A fill runs within a block until it settles, and then
//! hands its edges to the blocks around.

use gridsmith_grid::{Layer, Tile};

use crate::{Ports, Side};

const WEST_EDGE: u64 = 0x0101_0101_0101_0101;
const EAST_EDGE: u64 = WEST_EDGE << 7;

#[derive(Clone, Copy, Debug, Default)]
struct Block {
    /// The tiles that are linked to the east, and to the south.
    east: u64,
    south: u64,
    /// The tiles that any fill has reached, and those that the fill under way has yet to spread from.
    filled: u64,
    fresh: u64,
    /// The tiles whose network is asked for.
    asked: u64,
}

/// Answers many questions of connection about one layer. It is quicker than a [`Labelling`](crate::Labelling)
/// where networks are large, gives no routes, and reuses its memory.
#[derive(Clone, Debug, Default)]
pub struct Flood {
    /// Row by row, with a border of empty blocks.
    blocks: Vec<Block>,
    /// By block and bit, the number of the fill that reached an asked tile.
    fills: Vec<u32>,
    /// The block and bit of each pair's tiles.
    ends: Vec<[usize; 2]>,
    waiting: Vec<usize>,
}

/// Swaps rows for columns in a square of 8 x 8 bits.
#[inline]
fn transpose(mut bits: u64) -> u64 {
    for (shift, mask) in
        [(7, 0x00AA_00AA_00AA_00AA), (14, 0x0000_CCCC_0000_CCCC), (28, 0xF0F0_F0F0)]
    {
        let swapped = (bits ^ bits >> shift) & mask;
        bits ^= swapped ^ swapped << shift;
    }
    bits
}

impl Flood {
    /// An empty work space.
    pub fn new() -> Self {
        Self::default()
    }

    /// For each of `pairs`, whether its tiles are connected. A tile of another grid is connected to nothing.
    /// It takes O(tiles + pairs), and far less than a step for each tile.
    pub fn connects(
        &mut self,
        ports: &Layer<Ports>,
        pairs: impl IntoIterator<Item = (Tile, Tile)>,
    ) -> impl ExactSizeIterator<Item = bool> {
        let (size, stride) = (ports.size(), ports.size().width().div_ceil(8) + 1);
        self.read(ports, stride);
        self.fills.resize(64 * self.blocks.len(), 0);
        // Bits 0 and 1 are in the border, where they stand for two tiles that are apart.
        let spot = |tile: Tile| {
            let (x, y) = (
                tile.index() as u32 % size.width() as u32,
                tile.index() as u32 / size.width() as u32,
            );
            64 * ((y as usize / 8 + 1) * stride + x as usize / 8 + 1)
                + (8 * (y % 8) + x % 8) as usize
        };
        let is_inside = |tile: Tile| tile.index() < size.area();
        self.ends.clear();
        let ends = pairs
            .into_iter()
            .map(|(a, b)| if is_inside(a) && is_inside(b) { [spot(a), spot(b)] } else { [0, 1] });
        self.ends.extend(ends);
        for &spot in self.ends.as_flattened() {
            self.blocks[spot / 64].asked |= 1 << (spot % 64);
            self.fills[spot] = 0;
        }
        for pair in 0..self.ends.len() {
            let spot = self.ends[pair][0];
            if self.fills[spot] == 0 && spot != 0 {
                self.fill(spot, pair as u32 + 1, stride);
            }
        }
        self.ends
            .iter()
            .map(|&[from, to]| self.fills[from] != 0 && self.fills[from] == self.fills[to])
    }

    fn read(&mut self, ports: &Layer<Ports>, stride: usize) {
        let size = ports.size();
        self.blocks.clear();
        self.blocks.resize(stride * (size.height().div_ceil(8) + 2) + 1, Block::default());
        // At first `filled` and `fresh` gather the ports to the west and to the north.
        for (y, row) in ports.rows().enumerate() {
            let (whole, rest) = row.as_chunks::<8>();
            let last: [Ports; 8] =
                std::array::from_fn(|x| rest.get(x).copied().unwrap_or_default());
            let blocks = &mut self.blocks[(y / 8 + 1) * stride + 1..][..stride - 1];
            for (block, tiles) in blocks.iter_mut().zip(whole.iter().chain([&last])) {
                let by_side = transpose(u64::from_le_bytes(tiles.map(Ports::bits)));
                let with = |side: Side| (by_side >> (8 * side as u32) & 0xFF) << (8 * (y % 8));
                block.east |= with(Side::East);
                block.south |= with(Side::South);
                block.filled |= with(Side::West);
                block.fresh |= with(Side::North);
            }
        }
        for index in stride..self.blocks.len() - stride {
            let (beside, below) =
                (self.blocks[index + 1].filled, self.blocks[index + stride].fresh);
            let block = &mut self.blocks[index];
            block.east &= block.filled >> 1 & !EAST_EDGE | beside << 7 & EAST_EDGE;
            block.south &= block.fresh >> 8 | below << 56;
            (block.filled, block.fresh) = (0, 0);
        }
    }

    fn fill(&mut self, spot: usize, number: u32, stride: usize) {
        let Self { blocks, fills, waiting, .. } = self;
        blocks[spot / 64].fresh = 1 << (spot % 64);
        waiting.clear();
        waiting.push(spot / 64);
        // First in, first out: a block then gathers several edges before its turn.
        let mut next = 0;
        while let Some(&index) = waiting.get(next) {
            next += 1;
            let Block { east, south, filled, fresh, asked } = blocks[index];
            let reached = spread(fresh, east & !EAST_EDGE, south);
            (blocks[index].filled, blocks[index].fresh) = (filled | reached, 0);
            let mut found = reached & asked;
            while found != 0 {
                fills[64 * index + found.trailing_zeros() as usize] = number;
                found &= found - 1;
            }
            for (other, arriving) in [
                (index + 1, (reached & east & EAST_EDGE) >> 7),
                (index - 1, (reached & WEST_EDGE) << 7 & blocks[index - 1].east),
                (index + stride, (reached & south) >> 56),
                (index - stride, reached << 56 & blocks[index - stride].south),
            ] {
                let block = &mut blocks[other];
                let arriving = arriving & !block.filled;
                if arriving != 0 && block.fresh == 0 {
                    waiting.push(other);
                }
                block.fresh |= arriving;
            }
        }
    }
}

/// All that `seeds` reach within their block.
#[inline]
fn spread(mut seeds: u64, east: u64, south: u64) -> u64 {
    loop {
        let before = seeds;
        for _ in 0..2 {
            seeds |= (seeds & east) << 1 | seeds >> 1 & east;
            seeds |= (seeds & south) << 8 | seeds >> 8 & south;
        }
        if seeds == before {
            return seeds;
        }
    }
}
