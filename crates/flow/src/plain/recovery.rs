//! Flow recovery: turns a preflow into a flow, by sending each excess back the way that it came.
//!
//! A depth-first search against the flow cancels the cycles that it meets, and leaves the nodes in topological
//! order. One pass in that order then moves all the excess. Time O(nodes + edges), and the length of each cycle.

use super::residual::{Arc, Mark, NONE, Residual, UNREACHABLE, Vertex};
use crate::amount::Amount;

// What a node's label means here. No flow enters the source's side of a minimum cut, so the search stays there.
const UNSEEN: u32 = UNREACHABLE;
const ON_PATH: u32 = UNSEEN - 1;
/// Off the path again, since a cycle was cancelled.
const DROPPED: u32 = UNSEEN - 2;
const DONE: u32 = UNSEEN - 3;

/// A node's arcs are narrowed to its *inlets*, which lead back along the edges that bring it flow.
struct Recovery<'a, A> {
    vertices: &'a mut [Vertex<A>],
    marks: &'a mut [Mark],
    inlets: &'a mut [Arc<A>],
    flows: &'a mut [A],
}

/// Changes `flows` and `excesses`, and spoils `residual`, which has just been drained. `order` is work space.
pub(super) fn give_back<A: Amount>(
    residual: &mut Residual<A>,
    flows: &mut [A],
    excesses: &mut [A],
    order: &mut Vec<u32>,
) {
    let Residual { vertices, marks, arcs } = residual;
    let mut recovery = Recovery { vertices, marks, inlets: arcs, flows };
    order.clear();
    for (node, &excess) in excesses.iter().enumerate() {
        if excess > A::ZERO && recovery.marks[node].label != DONE {
            recovery.search_upstream(node, order);
        }
    }
    for node in order.drain(..).rev().map(|node| node as usize) {
        let Vertex { first, end, .. } = vertices[node];
        for inlet in &arcs[first as usize..end as usize] {
            let amount = flows[inlet.edge()].min(excesses[node].positive_part());
            flows[inlet.edge()] -= amount;
            excesses[node] -= amount;
            excesses[inlet.to as usize] += amount;
        }
    }
}

impl<A: Amount> Recovery<'_, A> {
    /// Appends `start` and the unseen nodes that feed it to `order`, each after all that feed it. Along the path of
    /// the search, `next` leads back to `start`, and the current arcs lead away.
    fn search_upstream(&mut self, start: usize, order: &mut Vec<u32>) {
        let mut node = start;
        self.step_on(start, NONE);
        while let Some(&Vertex { end, next, .. }) = self.vertices.get(node) {
            let current = self.marks[node].current;
            if current == end {
                self.marks[node].label = DONE;
                order.push(node as u32);
                node = next as usize;
                continue;
            }
            let inlet = self.inlets[current as usize];
            let feeder = inlet.to as usize;
            let label = self.marks[feeder].label;
            if (label == DONE) | (self.flows[inlet.edge()] == A::ZERO) {
                self.marks[node].current += 1;
            } else if label == ON_PATH {
                node = self.cancel_cycle(feeder, node);
            } else {
                self.step_on(feeder, node as u32);
                node = feeder;
            }
        }
    }

    /// Extends the path from `before` to `node`, whose inlets it finds the first time.
    #[inline]
    fn step_on(&mut self, node: usize, before: u32) {
        let (vertex, mark) = (&mut self.vertices[node], &mut self.marks[node]);
        vertex.next = before;
        if std::mem::replace(&mut mark.label, ON_PATH) == DROPPED {
            return;
        }
        let mut kept = vertex.first as usize;
        for index in vertex.first as usize..vertex.end as usize {
            let arc = self.inlets[index];
            self.inlets[kept] = arc;
            kept += usize::from(arc.is_backward());
        }
        if vertex.parent != NONE && mark.arc.is_multiple_of(2) {
            self.inlets[kept] = Arc { capacity: A::ZERO, to: vertex.parent, id: mark.arc ^ 1 };
            kept += 1;
        }
        (vertex.end, mark.current) = (kept as u32, vertex.first);
    }

    /// Takes all that it can off the cycle of current arcs from `first` to `last` and back. Gives the first node
    /// whose inlet is now empty, where the path then ends.
    fn cancel_cycle(&mut self, first: usize, last: usize) -> usize {
        let Self { vertices, marks, inlets, flows } = self;
        let backwards = |&node: &usize| (node != first).then(|| vertices[node].next as usize);
        let cycle = std::iter::successors(Some(last), backwards);
        let edge_into = |node: usize| inlets[marks[node].current as usize].edge();
        let (mut least, mut narrowest) = (A::INFINITY, last);
        for node in cycle.clone() {
            if flows[edge_into(node)] <= least {
                (least, narrowest) = (flows[edge_into(node)], node);
            }
        }
        cycle.clone().for_each(|node| flows[edge_into(node)] -= least);
        cycle.take_while(|&node| node != narrowest).for_each(|node| marks[node].label = DROPPED);
        narrowest
    }
}
