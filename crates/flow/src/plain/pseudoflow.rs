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
//! - A tree with excess just above a label that no node has can reach no deficit. It is set aside, with all
//!   that it does reach. What is set aside in the end is one side of a minimum cut.
//! - Labels start flat. Along a long pipe they would then take quadratic time to climb, so they are made exact
//!   when the work passes a limit, which doubles each time.
//!
//! Time O(nodes² × edges) at worst, space O(nodes).

use std::hint::select_unpredictable;

use super::recovery;
use super::residual::{Arc, Mark, NONE, Residual, UNREACHABLE, Vertex};
use crate::amount::Amount;

/// What is known of one label.
#[derive(Clone, Copy, Debug)]
struct Level {
    /// How many nodes have it.
    count: u32,
    /// The queue of its roots with excess. `last` means nothing while `first` is `NONE`.
    first: u32,
    last: u32,
}

const EMPTY: Level = Level { count: 0, first: NONE, last: NONE };

/// The relabellings and steps of pushes, for each node, before the first global relabelling. Most networks are
/// solved sooner, and exact labels would only slow them.
const PATIENCE: usize = 32;
/// Once all but one in so many deficits are filled, the rest are probably out of reach. A search shows that sooner than
/// a gap does. It is made when no deficit has been filled for the nodes divided by this, and then twice as long.
const FEW_DEFICITS: usize = 32;
const STALL_DIVISOR: usize = 2;
/// Added to the labels of the nodes that such a search has met.
const MET: u32 = 1 << 31;
/// Up to this many edges, exact labels are cheap enough to start with, if the supply has far to spread.
const MOST_EDGES_FOR_EXACT_START: usize = 1 << 15;

#[derive(Clone, Debug, Default)]
pub(super) struct Pseudoflow<A> {
    residual: Residual<A>,
    /// By label, up to the highest so far.
    levels: Vec<Level>,
    stack: Vec<u32>,
    /// After a restart, each edge's flow before it. Otherwise empty.
    earlier_flows: Vec<A>,
    pub flows: Vec<A>,
}

/// One run of the algorithm.
struct Forest<'a, A> {
    vertices: &'a mut [Vertex<A>],
    marks: &'a mut [Mark],
    arcs: &'a mut [Arc<A>],
    levels: &'a mut Vec<Level>,
    /// No queue above this label holds a root.
    highest: usize,
    /// The relabellings and steps of pushes so far.
    work: usize,
    /// The nodes with a deficit, and the work when the last one was filled.
    deficits: usize,
    work_at_filling: usize,
}

impl<A: Amount> Pseudoflow<A> {
    #[inline]
    pub fn build(
        &mut self,
        nodes: usize,
        edges: impl Iterator<Item = (u32, u32, A)>,
        again: impl Iterator<Item = (u32, u32, A)>,
    ) {
        self.residual.build(nodes, edges, again);
        self.earlier_flows.clear();
    }

    /// A run must start from empty edges. So this replaces each of the `edges` that it was built with by two, for
    /// what can still be added to its flow and what can be taken off.
    #[cfg(feature = "exact")]
    pub fn restart(&mut self, edges: &[(u32, u32, A)]) {
        self.find_flows();
        self.flows.truncate(edges.len());
        self.earlier_flows.clone_from(&self.flows);
        let halves = edges.iter().zip(&self.flows).flat_map(|(&(from, to, capacity), &flow)| {
            [(from, to, capacity - flow), (to, from, flow)]
        });
        self.residual.build(self.residual.vertices.len(), halves.clone(), halves);
    }

    pub fn drain(&mut self, excesses: &mut [A]) {
        let Self { residual, levels, stack, .. } = self;
        for (vertex, &excess) in residual.vertices.iter_mut().zip(&*excesses) {
            vertex.excess = excess;
        }
        stack.clear();
        stack.reserve(excesses.len());
        let starts_exact = residual.edge_count() <= MOST_EDGES_FOR_EXACT_START
            && excesses.iter().filter(|&&it| it > A::ZERO).count() < excesses.len() / 8;
        let mut work_limit = excesses.len().saturating_mul(PATIENCE);
        let mut forest = match starts_exact {
            true => Forest::with_exact_labels(residual, levels, stack),
            false => Forest::with_flat_labels(residual, levels),
        };
        while !forest.run(work_limit, stack) {
            forest = Forest::with_exact_labels(residual, levels, stack);
            work_limit = work_limit.saturating_mul(2);
        }
        for (vertex, excess) in residual.vertices.iter().zip(excesses) {
            *excess = vertex.excess;
        }
    }

    #[inline]
    pub fn is_on_source_side(&self, node: usize) -> bool {
        self.residual.marks[node].label == UNREACHABLE
    }

    pub fn find_flows(&mut self) {
        self.residual.read_flows(&mut self.flows);
        for (edge, &earlier) in self.earlier_flows.iter().enumerate() {
            self.flows[edge] = earlier + self.flows[2 * edge] - self.flows[2 * edge + 1];
        }
    }

    /// Changes the flows, which must have been found, in a network that has not been restarted.
    pub fn give_back(&mut self, excesses: &mut [A]) {
        recovery::give_back(&mut self.residual, &mut self.flows, excesses, &mut self.stack);
    }
}

impl<'a, A: Amount> Forest<'a, A> {
    /// No node has entered its level yet.
    fn new(residual: &'a mut Residual<A>, levels: &'a mut Vec<Level>) -> Self {
        let Residual { vertices, marks, arcs, .. } = residual;
        levels.clear();
        levels.reserve(vertices.len() + 2);
        levels.push(EMPTY);
        Self { vertices, marks, arcs, levels, highest: 0, work: 0, deficits: 0, work_at_filling: 0 }
    }

    /// Labels the roots with excess 1, and all else 0.
    fn with_flat_labels(residual: &'a mut Residual<A>, levels: &'a mut Vec<Level>) -> Self {
        let mut forest = Self::new(residual, levels);
        for node in 0..forest.vertices.len() {
            let Vertex { excess, first, .. } = forest.vertices[node];
            let mark = &mut forest.marks[node];
            (mark.label, mark.current) = (u32::from(excess > A::ZERO), first);
            forest.enter(node);
        }
        forest
    }

    fn with_exact_labels(
        residual: &'a mut Residual<A>,
        levels: &'a mut Vec<Level>,
        queue: &mut Vec<u32>,
    ) -> Self {
        residual.label_by_distance(queue);
        let mut forest = Self::new(residual, levels);
        queue.drain(..).for_each(|node| forest.enter(node as usize));
        forest
    }

    /// Counts a node in the level of its label, which is at most one above the highest so far.
    #[inline(always)]
    fn enter(&mut self, node: usize) {
        let label = self.marks[node].label as usize;
        if label == self.levels.len() {
            self.levels.push(EMPTY);
        }
        self.levels[label].count += 1;
        self.deficits += usize::from(self.vertices[node].excess < A::ZERO);
        if self.vertices[node].excess > A::ZERO {
            self.enqueue(node);
        }
    }

    /// Says whether it has finished within the limit.
    // Inlined, its loops run out of registers.
    #[inline(never)]
    fn run(&mut self, work_limit: usize, queue: &mut Vec<u32>) -> bool {
        let few_deficits = self.deficits / FEW_DEFICITS;
        let mut stall_limit = self.vertices.len() / STALL_DIVISOR;
        while let Some(root) = self.dequeue() {
            let label = self.highest;
            if self.work > work_limit {
                return false;
            } else if self.deficits < few_deficits && self.work - self.work_at_filling > stall_limit
            {
                self.set_aside_if_stranded(root, queue);
                stall_limit = stall_limit.saturating_mul(2);
            } else if label > 0 && self.levels[label - 1].count == 0 {
                self.set_aside_if_stranded(root, queue);
            }
            if self.marks[root].label == UNREACHABLE {
                continue;
            } else if label + 1 == self.levels.len() {
                self.levels.push(EMPTY);
            }
            match self.find_merger_arc(root, label as u32) {
                Some(node) => {
                    self.merge_at_current_arc(node);
                    self.push_up(root);
                }
                None => self.enqueue(root),
            }
        }
        true
    }

    #[inline(always)]
    fn enqueue(&mut self, root: usize) {
        let label = self.marks[root].label as usize;
        let queue = &mut self.levels[label];
        let is_empty = queue.first == NONE;
        let before = select_unpredictable(is_empty, root, queue.last as usize);
        queue.first = select_unpredictable(is_empty, root as u32, queue.first);
        queue.last = root as u32;
        self.vertices[before].next = root as u32;
        self.vertices[root].next = NONE;
        self.highest = self.highest.max(label);
    }

    /// Puts a root at the front of its queue, to be taken while its tree is still in the cache.
    #[inline(always)]
    fn enqueue_first(&mut self, root: usize) {
        let label = self.marks[root].label as usize;
        let queue = &mut self.levels[label];
        queue.last = select_unpredictable(queue.first == NONE, root as u32, queue.last);
        self.vertices[root].next = std::mem::replace(&mut queue.first, root as u32);
        self.highest = self.highest.max(label);
    }

    #[inline(always)]
    fn dequeue(&mut self) -> Option<usize> {
        while self.levels[self.highest].first == NONE {
            self.highest = self.highest.checked_sub(1)?;
        }
        let root = self.levels[self.highest].first as usize;
        self.levels[self.highest].first = self.vertices[root].next;
        Some(root)
    }

    /// Searches breadth first from the tree of `root` through every tree that open arcs lead to. If it meets no
    /// deficit, it labels them all as unreachable.
    fn set_aside_if_stranded(&mut self, root: usize, queue: &mut Vec<u32>) {
        let mut meet = |node: u32, queue: &mut Vec<u32>| {
            if let Some(mark) = self.marks.get_mut(node as usize).filter(|it| it.label < MET) {
                mark.label += MET;
                queue.push(node);
            }
        };
        meet(root as u32, queue);
        let (mut done, mut is_stranded) = (0, true);
        while is_stranded && done < queue.len() {
            let Vertex { first, end, parent, excess, .. } = self.vertices[queue[done] as usize];
            self.arcs[first as usize..end as usize].iter().for_each(|arc| meet(arc.to, queue));
            meet(parent, queue);
            is_stranded = excess >= A::ZERO;
            done += 1;
        }
        for node in queue.drain(..) {
            let label = &mut self.marks[node as usize].label;
            *label -= MET;
            if is_stranded {
                self.levels[std::mem::replace(label, UNREACHABLE) as usize].count -= 1;
            }
        }
    }

    /// Searches depth first for a node with this `label` under `root` that has an arc to a lower label, and makes
    /// that its current arc. On the path to it, each current arc leads to the next node. Raises each node that it
    /// is done with.
    #[inline(always)]
    fn find_merger_arc(&mut self, root: usize, label: u32) -> Option<usize> {
        let (mut node, mut start) = (root, self.marks[root].current);
        'nodes: loop {
            let Vertex { first, end, parent, .. } = self.vertices[node];
            for (index, arc) in (start..).zip(&self.arcs[start as usize..end as usize]) {
                let other = self.marks[arc.to as usize];
                if other.label < label + u32::from(other.arc == arc.id) {
                    self.marks[node].current = index;
                    if other.label < label {
                        return Some(node);
                    }
                    node = arc.to as usize;
                    start = other.current;
                    continue 'nodes;
                }
            }
            (self.marks[node].label, self.marks[node].current) = (label + 1, first);
            self.levels[label as usize].count -= 1;
            self.levels[label as usize + 1].count += 1;
            self.work += 1;
            start = self.marks.get(parent as usize)?.current + 1;
            node = parent as usize;
        }
    }

    /// Turns round the path from `node` to its root, so that the whole tree hangs from its current arc.
    #[inline(always)]
    fn merge_at_current_arc(&mut self, mut node: usize) {
        // The residual capacity against the current arc, which outside the forest is none.
        let mut against = A::ZERO;
        loop {
            let (vertex, current) = (&mut self.vertices[node], self.marks[node].current as usize);
            let arc = self.arcs[current];
            vertex.end -= 1;
            self.arcs[current] = self.arcs[vertex.end as usize];
            against = std::mem::replace(&mut vertex.upward, arc.capacity - against);
            let old_parent = std::mem::replace(&mut vertex.parent, arc.to);
            self.marks[node].arc = arc.id ^ 1;
            let end = &mut self.vertices[arc.to as usize].end;
            self.arcs[*end as usize] = arc.reversed(node);
            *end += 1;
            if old_parent == NONE {
                return;
            }
            node = old_parent as usize;
        }
    }

    /// Pushes the excess of a former root towards its new root.
    #[inline(always)]
    fn push_up(&mut self, mut node: usize) {
        let mut amount = std::mem::take(&mut self.vertices[node].excess);
        loop {
            let vertex = &mut self.vertices[node];
            let Vertex { parent, upward, .. } = *vertex;
            if parent == NONE {
                break;
            } else if amount <= upward {
                vertex.upward -= amount;
            } else {
                (vertex.parent, vertex.excess, self.marks[node].arc) =
                    (NONE, amount - upward, NONE);
                self.enqueue_first(node);
                amount = upward;
                if amount == A::ZERO {
                    return;
                }
            }
            node = parent as usize;
            self.work += 1;
        }
        let before = self.vertices[node].excess;
        self.vertices[node].excess += amount;
        let is_filled = (before < A::ZERO) & (before + amount >= A::ZERO);
        self.deficits -= usize::from(is_filled);
        self.work_at_filling = select_unpredictable(is_filled, self.work, self.work_at_filling);
        if (before <= A::ZERO) & (before + amount > A::ZERO) {
            self.enqueue(node);
        }
    }
}
