//! The nodes that have each label, as doubly linked rings. Every operation but `reset` costs O(1).

#[derive(Clone, Copy, Debug)]
struct Neighbours {
    before: u32,
    after: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Levels {
    /// An entry for each node, and then one for each label, which is always in that label's ring.
    rings: Vec<Neighbours>,
    nodes: usize,
}

impl Levels {
    /// Makes the labels `0..=nodes` empty.
    pub fn reset(&mut self, nodes: usize) {
        self.nodes = nodes;
        self.rings.clear();
        self.rings.extend((0..=2 * nodes as u32).map(|it| Neighbours { before: it, after: it }));
    }

    #[inline]
    pub fn insert(&mut self, node: usize, label: usize) {
        let head = self.nodes + label;
        let after = std::mem::replace(&mut self.rings[head].after, node as u32);
        self.rings[after as usize].before = node as u32;
        self.rings[node] = Neighbours { before: head as u32, after };
    }

    #[inline]
    pub fn remove(&mut self, node: usize) {
        let Neighbours { before, after } = self.rings[node];
        self.rings[before as usize].after = after;
        self.rings[after as usize].before = before;
    }

    /// Some node with this label.
    #[inline]
    pub fn any(&self, label: usize) -> Option<usize> {
        Some(self.rings[self.nodes + label].after as usize).filter(|&node| node < self.nodes)
    }
}
