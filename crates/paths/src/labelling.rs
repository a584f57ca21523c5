//! Which tiles are connected, by depth-first search, with a route to show for it.

use gridsmith_grid::{Layer, Size, Tile};

use crate::{Ports, Side, are_connected};

const UNSEEN: u32 = u32::MAX;

/// The networks of a layer of [`Ports`], each as a spanning tree. It is its own scratch, and serves
/// for grids of any size.
#[derive(Clone, Debug, Default)]
pub struct Labelling {
    size: Option<Size>,
    /// By tile: its links that the other side answers, and the first tile of its network.
    links: Vec<Ports>,
    roots: Vec<u32>,
    /// By tile: the side towards that first tile, and the steps to it.
    homeward: Vec<Side>,
    depths: Vec<u32>,
    stack: Vec<u32>,
}

impl Labelling {
    /// A labelling of nothing, in which no two tiles are connected. O(1).
    pub fn new() -> Self {
        Self::default()
    }

    /// Labels every network of `ports`, in O(tiles).
    pub fn label(&mut self, ports: &Layer<Ports>) {
        self.label_from(ports, ports.size().tiles());
    }

    /// Labels only the networks that hold one of `starts`. Foreign tiles are skipped. O(tiles).
    pub fn label_from(&mut self, ports: &Layer<Ports>, starts: impl IntoIterator<Item = Tile>) {
        let (size, width) = (ports.size(), ports.size().width());
        self.size = Some(size);
        self.find_links(ports);
        let Self { links, roots, homeward, depths, stack, .. } = self;
        roots.clear();
        roots.resize(size.area(), UNSEEN);
        homeward.resize(size.area(), Side::North);
        depths.resize(size.area(), 0);
        for start in starts.into_iter().map(Tile::index) {
            if roots.get(start) != Some(&UNSEEN) {
                continue;
            }
            (roots[start], depths[start]) = (start as u32, 0);
            stack.push(start as u32);
            while let Some(tile) = stack.pop() {
                for side in links[tile as usize].sides() {
                    let next = side.across(tile as usize, width);
                    if roots[next] == UNSEEN {
                        (roots[next], homeward[next]) = (start as u32, side.opposite());
                        depths[next] = depths[tile as usize] + 1;
                        stack.push(next as u32);
                    }
                }
            }
        }
    }

    /// One pass without branches, so that the search tests no edge and no neighbour.
    fn find_links(&mut self, ports: &Layer<Ports>) {
        let (tiles, width) = (ports.values(), ports.size().width());
        self.links.clear();
        self.links.resize(tiles.len(), Ports::NONE);
        let mut join = |start: usize, count: usize, gap: usize, side: Side| {
            let pairs = tiles[start..][..count].iter().zip(&tiles[start + gap..]);
            for (to, side, is_far_end) in
                [(start, side, false), (start + gap, side.opposite(), true)]
            {
                for (link, (near, far)) in self.links[to..].iter_mut().zip(pairs.clone()) {
                    let (own, other) = if is_far_end { (far, near) } else { (near, far) };
                    let is_linked = own.has(side) & other.has(side.opposite());
                    *link |= Ports::from_bits(u8::from(is_linked) << side as u8);
                }
            }
        };
        join(0, tiles.len() - width, width, Side::South);
        (0..tiles.len()).step_by(width).for_each(|start| join(start, width - 1, 1, Side::East));
    }

    /// The tile that names the network of `tile`, if that was labelled. O(1).
    #[inline]
    pub fn network(&self, tile: Tile) -> Option<Tile> {
        self.size?.tile_at(*self.roots.get(tile.index())? as usize)
    }

    /// Whether the two are in one labelled network. O(1).
    #[inline]
    pub fn connects(&self, one: Tile, other: Tile) -> bool {
        self.network(one).is_some_and(|network| self.network(other) == Some(network))
    }

    /// For a labelled tile, the steps along its spanning tree to the tile that names its network, and the
    /// side of the first step, if there is one. O(1).
    pub fn way_home(&self, tile: Tile) -> Option<(usize, Side)> {
        let is_away = self.network(tile)? != tile;
        is_away.then(|| (self.depths[tile.index()] as usize, self.homeward[tile.index()]))
    }

    /// A new list of connected tiles from `from` to `to`, both included. It need not be the shortest.
    /// [`is_route`] checks it. O(its length).
    pub fn route(&self, from: Tile, to: Tile) -> Option<Vec<Tile>> {
        let size = self.size.filter(|_| self.connects(from, to))?;
        let (mut halves, mut ends) = ([Vec::new(), Vec::new()], [from, to]);
        while ends[0] != ends[1] {
            let deeper = usize::from(self.depths[ends[1].index()] > self.depths[ends[0].index()]);
            halves[deeper].push(ends[deeper]);
            let index = ends[deeper].index();
            ends[deeper] = size.tile_at(self.homeward[index].across(index, size.width()))?;
        }
        let [mut route, back] = halves;
        route.push(ends[0]);
        route.extend(back.into_iter().rev());
        Some(route)
    }
}

/// Whether each tile of `route` is on the grid and connected to the next. O(its length).
pub fn is_route(ports: &Layer<Ports>, route: &[Tile]) -> bool {
    route.iter().all(|&tile| ports.size().contains(tile))
        && route.windows(2).all(|pair| are_connected(ports, pair[0], pair[1]))
}
