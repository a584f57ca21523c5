//! The highest-label pseudoflow algorithm (Hochbaum, 2008), a relative of push-relabel that moves
//! excess along whole paths of a forest.
//!
//! - Only roots have excess or a deficit.
//! - A node's *label* is never more than its distance to a deficit along open arcs, and never less than
//!   its parent's label.
//! - The root with excess and the highest label searches the part of its tree that shares that label.
//!   If an arc is open from there to a lower label, the tree is hung from that arc and the excess is
//!   pushed up to the new root, splitting the tree at each arc that is too narrow. Nodes with no such
//!   arc go up a label.
//! - When a label is left empty, nothing above the gap can reach a deficit, and all of it is cut off.
//!
//! No lists of children are kept, since the scan of a node's arcs meets its children anyway.
//! Time O(nodes² × edges) at worst, space O(nodes).

use std::hint::select_unpredictable;

use super::levels::Levels;
use super::residual::{Arc, NONE, Residual, Vertex};
use crate::amount::Amount;

/// The roots with excess that share a label. `last` means nothing while `first` is `NONE`.
#[derive(Clone, Copy, Debug)]
struct Queue {
    first: u32,
    last: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Pseudoflow<A> {
    pub residual: Residual<A>,
    levels: Levels,
    /// By label.
    queues: Vec<Queue>,
    /// The nodes that can reach a deficit, nearest first.
    reached: Vec<u32>,
}

/// One run of the algorithm.
struct Forest<'a, A> {
    vertices: &'a mut [Vertex<A>],
    arcs: &'a mut [Arc<A>],
    levels: &'a mut Levels,
    queues: &'a mut [Queue],
    /// No queue above this label holds a root.
    highest: usize,
}

impl<A: Amount> Pseudoflow<A> {
    pub fn drain(&mut self, excesses: &mut [A]) {
        for (vertex, &excess) in self.residual.vertices.iter_mut().zip(&*excesses) {
            vertex.excess = excess;
        }
        self.label_by_distance();
        self.run();
        for (vertex, excess) in self.residual.vertices.iter().zip(excesses) {
            *excess = vertex.excess;
        }
    }

    #[inline]
    pub fn is_on_source_side(&self, node: usize) -> bool {
        self.residual.vertices[node].label as usize == self.residual.vertices.len()
    }

    /// Makes each node a root, labelled with its distance to a deficit.
    fn label_by_distance(&mut self) {
        let (vertices, arcs) = (&mut self.residual.vertices[..], &self.residual.arcs[..]);
        let unreachable = vertices.len() as u32;
        // Each candidate is written past the end and kept by counting it, which needs no branch.
        self.reached.resize(vertices.len() + 1, 0);
        let (reached, mut count) = (&mut self.reached[..], 0);
        for (node, vertex) in (0..).zip(vertices.iter_mut()) {
            let has_deficit = vertex.excess < A::ZERO;
            (vertex.current, vertex.up) = (vertex.first, NONE);
            vertex.label = select_unpredictable(has_deficit, 0, unreachable);
            reached[count] = node;
            count += usize::from(has_deficit);
        }
        let mut done = 0;
        while done < count {
            let Vertex { first, end, label, .. } = vertices[reached[done] as usize];
            for arc in &arcs[first as usize..end as usize] {
                let other = &mut vertices[arc.to as usize].label;
                let is_new =
                    (*other == unreachable) & (arcs[arc.reverse as usize].residual > A::ZERO);
                *other = select_unpredictable(is_new, label + 1, *other);
                reached[count] = arc.to;
                count += usize::from(is_new);
            }
            done += 1;
        }
    }

    fn run(&mut self) {
        let Self { residual: Residual { vertices, arcs, .. }, levels, queues, .. } = self;
        let unreachable = vertices.len();
        levels.reset(unreachable);
        queues.clear();
        queues.resize(unreachable + 1, Queue { first: NONE, last: NONE });
        let mut forest = Forest { vertices, arcs, levels, queues, highest: 0 };
        for node in 0..unreachable {
            let Vertex { excess, label, .. } = forest.vertices[node];
            forest.levels.insert(node, label as usize);
            if excess > A::ZERO && (label as usize) < unreachable {
                forest.enqueue(node);
            }
        }
        while let Some(root) = forest.dequeue() {
            let label = forest.vertices[root].label;
            if let Some(node) = forest.find_merger_arc(root, label) {
                forest.merge_at_current_arc(node);
                forest.push_up(root);
            } else if forest.levels.any(label as usize).is_some() {
                forest.enqueue(root);
            } else {
                forest.cut_off_above(label as usize);
            }
        }
    }
}

impl<A: Amount> Forest<'_, A> {
    #[inline(always)]
    fn enqueue(&mut self, root: usize) {
        let label = self.vertices[root].label as usize;
        let queue = &mut self.queues[label];
        let is_empty = queue.first == NONE;
        let before = select_unpredictable(is_empty, root, queue.last as usize);
        queue.first = select_unpredictable(is_empty, root as u32, queue.first);
        queue.last = root as u32;
        self.vertices[before].next = root as u32;
        self.vertices[root].next = NONE;
        self.highest = self.highest.max(label);
    }

    #[inline(always)]
    fn dequeue(&mut self) -> Option<usize> {
        while self.queues[self.highest].first == NONE {
            self.highest = self.highest.checked_sub(1)?;
        }
        let root = self.queues[self.highest].first as usize;
        self.queues[self.highest].first = self.vertices[root].next;
        Some(root)
    }

    /// Labels as unreachable all that is above `gap`. No root waits there, and it is the only gap.
    fn cut_off_above(&mut self, gap: usize) {
        let unreachable = self.vertices.len();
        for label in gap + 1..unreachable {
            if self.levels.any(label).is_none() {
                return;
            }
            while let Some(node) = self.levels.any(label) {
                self.levels.remove(node);
                self.vertices[node].label = unreachable as u32;
            }
        }
    }

    /// Searches depth first for a node with this `label` under `root` that has an arc open to a lower
    /// label, and makes that its current arc. Raises each node that it is done with.
    #[inline(always)]
    fn find_merger_arc(&mut self, root: usize, label: u32) -> Option<usize> {
        let (mut node, mut start) = (root, self.vertices[root].current);
        'nodes: loop {
            let Vertex { first, end, up, .. } = self.vertices[node];
            for (index, arc) in (start..).zip(&self.arcs[start as usize..end as usize]) {
                let other = &self.vertices[arc.to as usize];
                let leads_down = (other.label < label) & (arc.residual > A::ZERO);
                if leads_down | (other.label == label) & (other.up == arc.reverse) {
                    start = other.current;
                    self.vertices[node].current = index;
                    if leads_down {
                        return Some(node);
                    }
                    node = arc.to as usize;
                    continue 'nodes;
                }
            }
            (self.vertices[node].label, self.vertices[node].current) = (label + 1, first);
            self.levels.remove(node);
            self.levels.insert(node, label as usize + 1);
            let to_parent = self.arcs.get(up as usize)?;
            (node, start) = (to_parent.to as usize, to_parent.reverse + 1);
        }
    }

    /// Turns round the path from `node` to its root, so that the whole tree hangs from its current arc.
    #[inline(always)]
    fn merge_at_current_arc(&mut self, mut node: usize) {
        let mut up = self.vertices[node].current;
        loop {
            let vertex = &mut self.vertices[node];
            let old = std::mem::replace(&mut vertex.up, up);
            let Some(arc) = self.arcs.get(old as usize) else { return };
            // The old parent is now a child, so the next scan must meet it.
            vertex.current = vertex.current.min(old);
            (node, up) = (arc.to as usize, arc.reverse);
        }
    }

    /// Pushes the excess of a former root towards its new root.
    #[inline(always)]
    fn push_up(&mut self, mut node: usize) {
        let mut amount = std::mem::take(&mut self.vertices[node].excess);
        while let Some(arc) = self.arcs.get_mut(self.vertices[node].up as usize) {
            let Arc { residual, to, reverse } = *arc;
            arc.residual -= amount.min(residual);
            if residual < amount {
                (self.vertices[node].up, self.vertices[node].excess) = (NONE, amount - residual);
                self.enqueue(node);
                amount = residual;
                if amount == A::ZERO {
                    return;
                }
            }
            self.arcs[reverse as usize].residual += amount;
            node = to as usize;
        }
        let before = self.vertices[node].excess;
        self.vertices[node].excess += amount;
        if (before <= A::ZERO) & (before + amount > A::ZERO) {
            self.enqueue(node);
        }
    }
}
