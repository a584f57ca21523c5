//! Union-find over the components that an indexed forest falls into when some edges are cut.
//!
//! A component is named by the position of its top cell. Finding a cell's component takes a look at the few cut
//! edges, so a trial change costs nothing for the parts of the forest that it does not touch.

use super::forest::{Forest, NOWHERE};

#[derive(Clone, Copy)]
pub struct Component {
    /// The component that it has been joined to, or itself.
    representative: u32,
    /// These hold for all that it represents.
    pub key: u64,
    pub size: u32,
    /// A cell from which to look for another component.
    pub start: u32,
}

pub struct Components {
    /// The tops under cut edges, as ranges of positions, in order.
    cuts: Vec<(u32, u32)>,
    pub all: Vec<Component>,
    /// By position, the number of the component whose top is there.
    numbers: Vec<u32>,
    tops: Vec<u32>,
    /// By cell, the component whose new track runs there.
    claims: Vec<u32>,
    claimed: Vec<u32>,
}

impl Components {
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

    /// The number of the component with this top, which is added, with its whole subtree, if it is new.
    pub fn with_top(&mut self, forest: &Forest, top: u32) -> usize {
        if self.numbers[top as usize] == NOWHERE {
            let (node, representative) = (forest.nodes[top as usize], self.all.len() as u32);
            self.numbers[top as usize] = representative;
            self.tops.push(top);
            self.all.push(Component {
                representative,
                key: node.key,
                size: node.end - top,
                start: node.cell,
            });
        }
        self.numbers[top as usize] as usize
    }

    /// Takes in the cuts whose loose ends, all still in use, are `stubs`.
    pub fn cut(&mut self, forest: &Forest, stubs: &[u32], is_top: impl Fn(u32) -> bool) {
        let positions = stubs.iter().map(|&cell| forest.positions[cell as usize]);
        self.cuts.extend(
            positions
                .clone()
                .filter(|&it| is_top(it))
                .map(|it| (it, forest.nodes[it as usize].end)),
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
        for position in positions {
            let component = self.with_top(forest, self.top_of(forest, position));
            self.all[component].start = forest.nodes[position as usize].cell;
        }
    }

    #[inline]
    fn top_of(&self, forest: &Forest, position: u32) -> u32 {
        let innermost = self.cuts.iter().rev().find(|cut| (cut.0..cut.1).contains(&position));
        innermost.map_or(forest.nodes[position as usize].root, |cut| cut.0)
    }

    #[inline]
    pub fn representative(&self, mut component: usize) -> usize {
        while self.all[component].representative as usize != component {
            component = self.all[component].representative as usize;
        }
        component
    }

    /// The representative of the component at `cell`, unless the cell is idle or in a tree that nothing has touched.
    #[inline]
    pub fn at(&self, forest: &Forest, cell: usize) -> Option<usize> {
        let component = match self.claims[cell] {
            NOWHERE if forest.used[cell].is_empty() && forest.keys[cell] == 0 => return None,
            NOWHERE => self.numbers[self.top_of(forest, forest.positions[cell]) as usize],
            claim => claim,
        };
        (component != NOWHERE).then(|| self.representative(component as usize))
    }

    pub fn claim(&mut self, cell: usize, component: usize) {
        self.claims[cell] = component as u32;
        self.claimed.push(cell as u32);
    }

    /// Joins two representatives, and returns the one that represents both.
    pub fn join(&mut self, one: usize, other: usize, start: usize) -> usize {
        let (small, large) =
            if self.all[one].size < self.all[other].size { (one, other) } else { (other, one) };
        let Component { key, size, .. } = self.all[small];
        self.all[small].representative = large as u32;
        let representative = &mut self.all[large];
        (representative.key, representative.size, representative.start) =
            (representative.key ^ key, representative.size + size, start as u32);
        large
    }
}
