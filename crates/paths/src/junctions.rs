//! Tiles that hold two separate paths, and their networks. The nodes here are paths, not tiles.

use gridsmith_grid::{Layer, Symmetry, Tile};

use crate::{Ports, Side};

/// A tile whose ports belong to one path or to two that do not meet: a crossing, or two bends back to back.
/// Every method is O(1).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Junction(
    /// They share no side, and the first has the greater bits, so that equal junctions compare equal.
    [Ports; 2],
);

impl Junction {
    /// North to south over east to west.
    pub const CROSSING: Self = Self([Ports::from_bits(10), Ports::from_bits(5)]);

    /// A tile with these two paths, unless they share a side. For one path, convert its [`Ports`].
    pub fn new(one: Ports, other: Ports) -> Option<Self> {
        let paths = if one.bits() > other.bits() { [one, other] } else { [other, one] };
        (one & other).is_empty().then_some(Self(paths))
    }

    /// The ports of both paths.
    #[inline]
    pub fn ports(self) -> Ports {
        self.0[0] | self.0[1]
    }

    /// The ports of the path that has `side`; none if neither has it.
    #[inline]
    pub fn path(self, side: Side) -> Ports {
        self.0.into_iter().find(|path| path.has(side)).unwrap_or_default()
    }

    /// What it becomes when its tile is turned or flipped.
    #[must_use]
    pub fn transformed(self, symmetry: Symmetry) -> Self {
        let [one, other] = self.0.map(|path| path.transformed(symmetry));
        Self::new(one, other).unwrap_or(self)
    }
}

impl From<Ports> for Junction {
    fn from(ports: Ports) -> Self {
        Self([ports, Ports::NONE])
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Junction {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        #[derive(serde::Deserialize)]
        struct Junction([Ports; 2]);
        let Junction([one, other]) = Junction::deserialize(from)?;
        Self::new(one, other).ok_or_else(|| serde::de::Error::custom("the two paths share a side"))
    }
}

/// How a search came to a path.
#[derive(Clone, Copy, Debug)]
struct Arrival {
    network: usize,
    tile: Tile,
    /// The node before. A network's first node is its own parent.
    parent: usize,
    depth: usize,
}

/// The networks of a layer of [`Junction`]s. It is its own scratch, and serves for grids of any size.
///
/// A *port* here is a tile and one of its sides, and stands for the path that has that side.
#[derive(Clone, Debug, Default)]
pub struct JunctionLabelling {
    junctions: Vec<Junction>,
    /// By node, which is twice the tile plus the path.
    arrivals: Vec<Option<Arrival>>,
    count: usize,
    queue: Vec<(usize, Arrival)>,
}

impl JunctionLabelling {
    /// A labelling of nothing, in which no two ports are connected. O(1).
    pub fn new() -> Self {
        Self::default()
    }

    /// Labels every network of `junctions`. O(tiles).
    pub fn label(&mut self, junctions: &Layer<Junction>) {
        self.junctions.clear();
        self.junctions.extend(junctions.values());
        self.arrivals.clear();
        self.arrivals.resize(2 * self.junctions.len(), None);
        self.count = 0;
        for (tile, junction) in junctions.iter() {
            for (node, path) in (2 * tile.index()..).zip(junction.0) {
                if !path.is_empty() && self.arrivals[node].is_none() {
                    self.spread(junctions, tile, node);
                }
            }
        }
    }

    /// Labels a new network, breadth first.
    fn spread(&mut self, junctions: &Layer<Junction>, tile: Tile, first: usize) {
        let arrival = Arrival { network: self.count, tile, parent: first, depth: 0 };
        self.count += 1;
        self.arrivals[first] = Some(arrival);
        self.queue.clear();
        self.queue.push((first, arrival));
        let mut head = 0;
        while let Some(&(node, here)) = self.queue.get(head) {
            head += 1;
            for side in junctions[here.tile].0[node % 2].sides() {
                let Some(tile) = junctions.size().step(here.tile, side.offset()) else { continue };
                let next = self.node((tile, side.opposite()));
                if let Some(next) = next.filter(|&next| self.arrivals[next].is_none()) {
                    let arrival = Arrival { tile, parent: node, depth: here.depth + 1, ..here };
                    self.arrivals[next] = Some(arrival);
                    self.queue.push((next, arrival));
                }
            }
        }
    }

    #[inline]
    fn node(&self, (tile, side): (Tile, Side)) -> Option<usize> {
        let path = self.junctions.get(tile.index())?.0.iter().position(|path| path.has(side))?;
        Some(2 * tile.index() + path)
    }

    /// The number of networks. O(1).
    pub fn count(&self) -> usize {
        self.count
    }

    /// The number of the network of `port`, below [`count`](Self::count), if the tile has that port. O(1).
    pub fn network(&self, port: (Tile, Side)) -> Option<usize> {
        Some(self.arrivals[self.node(port)?]?.network)
    }

    /// Whether the two ports are in one network. O(1).
    pub fn connects(&self, one: (Tile, Side), other: (Tile, Side)) -> bool {
        self.network(one).is_some_and(|network| self.network(other) == Some(network))
    }

    /// A new list of the tiles on a route between two ports, both ends included. It need not be the shortest,
    /// and may pass a tile once on each path. O(its length).
    pub fn route(&self, from: (Tile, Side), to: (Tile, Side)) -> Option<Vec<Tile>> {
        if !self.connects(from, to) {
            return None;
        }
        let (mut halves, mut ends) = ([Vec::new(), Vec::new()], [self.node(from)?, self.node(to)?]);
        while ends[0] != ends[1] {
            let arrivals = [self.arrivals[ends[0]]?, self.arrivals[ends[1]]?];
            let deeper = usize::from(arrivals[1].depth > arrivals[0].depth);
            halves[deeper].push(arrivals[deeper].tile);
            ends[deeper] = arrivals[deeper].parent;
        }
        let [mut route, back] = halves;
        route.push(self.arrivals[ends[0]]?.tile);
        route.extend(back.into_iter().rev());
        Some(route)
    }
}
