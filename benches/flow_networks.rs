//! Grid networks with random capacities, made from a seed.

use gridsmith_run::SplitMix64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Like a puzzle: a quarter of the tiles are fed by the source, and a quarter feed the sink.
    Scatter,
    /// Long paths: the source feeds the left column, and the right column feeds the sink.
    Across,
}

/// A node for each tile of a square, in row order, and then the source and the sink.
pub struct GridNetwork {
    pub source: u32,
    pub sink: u32,
    /// `(from, to, capacity)`.
    pub edges: Vec<(u32, u32, u32)>,
}

impl GridNetwork {
    pub fn new(kind: Kind, width: u32, seed: u64) -> Self {
        let mut random = SplitMix64::new(seed);
        let mut below = |limit: u64| (random.bits() % limit) as u32;
        let (source, sink, mut edges) = (width * width, width * width + 1, Vec::new());
        for tile in 0..width * width {
            let (x, y) = (tile % width, tile / width);
            let neighbours = [
                (x + 1 < width).then(|| tile + 1),
                (y + 1 < width).then(|| tile + width),
                (x > 0).then(|| tile - 1),
                (y > 0).then(|| tile - width),
            ];
            edges.extend(neighbours.into_iter().flatten().map(|to| (tile, to, 1 + below(100))));
            let (is_fed, feeds, capacity) = match kind {
                Kind::Scatter => {
                    let role = below(4);
                    (role == 0, role == 1, 1 + below(200))
                }
                Kind::Across => (x == 0, x + 1 == width, 400),
            };
            edges.extend(is_fed.then_some((source, tile, capacity)));
            edges.extend(feeds.then_some((tile, sink, capacity)));
        }
        Self { source, sink, edges }
    }

    pub fn nodes(&self) -> usize {
        self.sink as usize + 1
    }
}
