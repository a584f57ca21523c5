//! The ports in use, as rooted trees that can be edited, and taken back.
//!
//! After a [`reindex`](Forest::reindex) the cells have positions in depth-first preorder, so that a subtree is a range, and
//! each knows its subtree's key. An edge whose subtree's keys cancel carries no train, and is pruned.

use gridsmith_paths::{Ports, Side};

use super::problem::Problem;

/// The position of a cell that is in no tree.
pub const NOWHERE: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub struct Node {
    pub cell: u32,
    /// The positions of its parent, which is its own at a root, and of its root.
    pub parent: u32,
    pub root: u32,
    /// The position after its subtree.
    pub end: u32,
    pub key: u64,
}

pub struct Forest {
    /// By cell.
    pub used: Vec<Ports>,
    pub keys: Vec<u64>,
    pub positions: Vec<u32>,
    /// The cells that have a key.
    pub ends: Vec<u32>,
    /// As of the last reindex.
    pub nodes: Vec<Node>,
    pub excess: u64,
    /// Each change since then, with the ports before it.
    pub changes: Vec<(u32, Ports)>,
    stack: Vec<(u32, u32)>,
}

impl Forest {
    pub fn new(problem: &Problem) -> Self {
        let area = problem.world.size().area();
        Self {
            used: vec![Ports::NONE; area],
            keys: vec![0; area],
            positions: vec![NOWHERE; area],
            ends: Vec::new(),
            nodes: Vec::new(),
            excess: 0,
            changes: Vec::new(),
            stack: Vec::new(),
        }
    }

    /// Starts again from these ports, which need not be a forest, for all trains but the `waived`.
    pub fn load(
        &mut self,
        problem: &Problem,
        used: impl Iterator<Item = (usize, Ports)>,
        waived: &[u32],
    ) {
        self.undo();
        for node in self.nodes.drain(..) {
            (self.used[node.cell as usize], self.positions[node.cell as usize]) =
                (Ports::NONE, NOWHERE);
        }
        self.ends.drain(..).for_each(|cell| self.keys[cell as usize] = 0);
        for ((number, train), key) in (0..).zip(problem.world.trains()).zip(&problem.keys) {
            if train.origin != train.destination && waived.binary_search(&number).is_err() {
                for cell in [train.origin.index(), train.destination.index()] {
                    self.ends.extend((self.keys[cell] == 0).then_some(cell as u32));
                    self.keys[cell] ^= key;
                }
            }
        }
        self.excess = 0;
        used.for_each(|(cell, ports)| self.set(problem, cell, ports & problem.inward[cell]));
        self.reindex(problem);
    }

    #[inline]
    pub fn set(&mut self, problem: &Problem, cell: usize, ports: Ports) {
        let before = std::mem::replace(&mut self.used[cell], ports);
        self.excess = self.excess + problem.excess(cell, ports) - problem.excess(cell, before);
        self.changes.push((cell as u32, before));
    }

    /// Adds or removes the edge across `side` of `cell`, and returns the cell beyond.
    #[inline]
    pub fn link(&mut self, problem: &Problem, cell: usize, side: Side, is_used: bool) -> usize {
        let other = side.across(cell, problem.width());
        for (cell, side) in [(cell, side), (other, side.opposite())] {
            let ports = self.used[cell];
            self.set(
                problem,
                cell,
                if is_used { ports | side } else { ports & !Ports::from(side) },
            );
        }
        other
    }

    /// Takes back the ports of all changes since the last reindex. The caller restores the excess.
    pub fn undo(&mut self) {
        while let Some((cell, ports)) = self.changes.pop() {
            self.used[cell as usize] = ports;
        }
    }

    /// Drops all ports that are unanswered, close a cycle, or carry no train, and brings the nodes up to date.
    pub fn reindex(&mut self, problem: &Problem) {
        loop {
            self.changes.extend(self.nodes.drain(..).map(|node| (node.cell, Ports::NONE)));
            self.changes.iter().for_each(|&(cell, _)| self.positions[cell as usize] = NOWHERE);
            for end in 0..self.ends.len() {
                self.grow(problem, self.ends[end]);
            }
            for (cell, _) in self.changes.drain(..) {
                self.used[cell as usize] = Ports::NONE;
            }
            let is_pruned = self.sum_up(problem);
            if !is_pruned {
                return;
            }
        }
    }

    fn grow(&mut self, problem: &Problem, root: u32) {
        let Self { used, positions, nodes, stack, keys, .. } = self;
        let (first, width) = (nodes.len() as u32, problem.width());
        stack.push((root, first));
        while let Some((cell, parent)) = stack.pop() {
            let (index, position) = (cell as usize, nodes.len() as u32);
            if positions[index] == NOWHERE {
                positions[index] = position;
                nodes.push(Node { cell, parent, root: first, end: position + 1, key: keys[index] });
                for side in used[index].sides() {
                    let next = side.across(index, width);
                    if positions[next] == NOWHERE && used[next].has(side.opposite()) {
                        stack.push((next as u32, position));
                    }
                }
            }
        }
    }

    /// Works from the leaves up, and gives the cells the ports of the edges that stay. Says whether any went.
    fn sum_up(&mut self, problem: &Problem) -> bool {
        let (width, mut is_pruned) = (problem.width(), false);
        self.excess = 0;
        for position in (0..self.nodes.len()).rev() {
            let Node { cell, parent, end, key, .. } = self.nodes[position];
            if parent as usize != position {
                let parent = &mut self.nodes[parent as usize];
                (parent.key, parent.end) = (parent.key ^ key, parent.end.max(end));
                let side = side_towards(cell as usize, parent.cell as usize, width);
                if key != 0 {
                    self.used[cell as usize] |= side;
                    self.used[parent.cell as usize] |= side.opposite();
                }
                is_pruned |= key == 0;
            }
            self.excess += problem.excess(cell as usize, self.used[cell as usize]);
        }
        is_pruned
    }

    /// The trees that hold only one end of some train, as positions.
    pub fn unbalanced_roots(&self) -> impl Iterator<Item = u32> {
        let first = self.nodes.first().map(|_| 0);
        let roots = std::iter::successors(first, |&position| {
            Some(self.nodes[position as usize].end).filter(|&it| (it as usize) < self.nodes.len())
        });
        roots.filter(|&position| self.nodes[position as usize].key != 0)
    }
}

/// The side of `cell` that faces its neighbour `other`.
#[inline]
pub fn side_towards(cell: usize, other: usize, width: usize) -> Side {
    let is_vertical = cell.abs_diff(other) == width;
    Side::ALL[usize::from(!is_vertical) + 2 * usize::from((other > cell) == is_vertical)]
}
