//! The residual network of the pseudoflow algorithm, and its forest.
//!
//! An edge outside the forest is empty or full, so it is open one way only, and it is kept as one arc at the node
//! that it is open from. An edge of the forest is kept as the arc from parent to child, which is always open.
//! So a scan of a node meets its children and its open arcs and nothing else, and a push reads no arc at all.

use std::hint::select_unpredictable;

use crate::amount::Amount;

/// No node or arc.
pub(super) const NONE: u32 = u32::MAX;

/// The label of a node that is set aside.
pub(super) const UNREACHABLE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Arc<A> {
    /// That of its edge, and above 0.
    pub capacity: A,
    pub to: u32,
    /// Twice its edge's number, plus 1 if it runs against the edge.
    pub id: u32,
}

impl<A> Arc<A> {
    /// The same edge from its other end, given the node that has this arc.
    #[inline]
    pub fn reversed(self, from: usize) -> Self {
        Self { capacity: self.capacity, to: from as u32, id: self.id ^ 1 }
    }

    #[inline]
    pub fn edge(&self) -> usize {
        self.id as usize / 2
    }

    #[inline]
    pub fn is_backward(&self) -> bool {
        self.id % 2 == 1
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Vertex<A> {
    /// It is 0 except at a root.
    pub excess: A,
    /// The residual capacity towards its parent.
    pub upward: A,
    /// `NONE` for a root.
    pub parent: u32,
    /// It has `arcs[first..end]`, and after them space for all its other edges.
    pub first: u32,
    pub end: u32,
    /// The next root in its queue.
    pub next: u32,
}

/// What a scan reads of a neighbour, kept apart so that more of it stays in the cache.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mark {
    pub label: u32,
    /// The id of the arc from its parent, or `NONE` for a root.
    pub arc: u32,
    /// No earlier arc leads to a lower label, or to a child with the same label.
    pub current: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Residual<A> {
    pub vertices: Vec<Vertex<A>>,
    pub marks: Vec<Mark>,
    pub arcs: Vec<Arc<A>>,
}

impl<A: Amount> Residual<A> {
    /// Lays out empty edges and no forest, in O(nodes + edges). `again` gives the same as `edges`.
    #[inline(never)]
    pub fn build(
        &mut self,
        nodes: usize,
        edges: impl Iterator<Item = (u32, u32, A)>,
        again: impl Iterator<Item = (u32, u32, A)>,
    ) {
        self.vertices.clear();
        self.vertices.resize(nodes, Vertex { parent: NONE, ..Vertex::default() });
        self.marks.clear();
        self.marks.resize(nodes, Mark { label: 0, arc: NONE, current: 0 });
        let vertices = &mut self.vertices[..];
        edges.for_each(|(from, to, _)| {
            vertices[from as usize].end += 1;
            vertices[to as usize].end += 1;
        });
        let mut slots = 0;
        for vertex in vertices.iter_mut() {
            let degree = vertex.end;
            (vertex.first, vertex.end) = (slots, slots);
            slots += degree;
        }
        self.arcs.resize(slots as usize, Arc::default());
        let arcs = &mut self.arcs[..];
        again.enumerate().for_each(|(edge, (from, to, capacity))| {
            let end = &mut vertices[from as usize].end;
            arcs[*end as usize] = Arc { capacity, to, id: 2 * edge as u32 };
            *end += u32::from((capacity > A::ZERO) & (from != to));
        });
    }

    /// Sets `flows` to the flow on each edge, in O(nodes + edges).
    pub fn read_flows(&self, flows: &mut Vec<A>) {
        flows.clear();
        flows.resize(self.edge_count(), A::ZERO);
        for vertex in &self.vertices {
            for arc in &self.arcs[vertex.first as usize..vertex.end as usize] {
                flows[arc.edge()] = select_unpredictable(arc.is_backward(), arc.capacity, A::ZERO);
            }
        }
        for (&Vertex { upward, .. }, mark) in self.vertices.iter().zip(&self.marks) {
            if let Some(flow) = flows.get_mut(mark.arc as usize / 2) {
                *flow += select_unpredictable(mark.arc % 2 == 1, -upward, upward);
            }
        }
    }

    pub fn edge_count(&self) -> usize {
        self.arcs.len() / 2
    }

    /// Global relabelling, in O(nodes + edges): gives each node the greatest label that is valid, which is its
    /// distance to a deficit if a step to a child is free. `queue` is left with those that have one, lowest first.
    pub fn label_by_distance(&mut self, queue: &mut Vec<u32>) {
        let Self { vertices, marks, arcs } = self;
        // The space after a node's arcs is just enough to list those that lead to it, up to its current arc.
        for (vertex, mark) in vertices.iter().zip(marks.iter_mut()) {
            (mark.label, mark.current) = (UNREACHABLE, vertex.end);
        }
        for (node, vertex) in vertices.iter().enumerate() {
            for index in vertex.first as usize..vertex.end as usize {
                let free = &mut marks[arcs[index].to as usize].current;
                arcs[*free as usize] = arcs[index].reversed(node);
                *free += 1;
            }
        }
        queue.clear();
        queue.extend((0..).zip(&*vertices).filter(|it| it.1.excess < A::ZERO).map(|it| it.0));
        queue.iter().for_each(|&node| marks[node as usize].label = 0);
        let mut done = 0;
        while let Some(&node) = queue.get(done) {
            let Vertex { first, end, .. } = vertices[node as usize];
            let Mark { label, current, .. } = marks[node as usize];
            for (index, arc) in (first..).zip(&arcs[first as usize..current as usize]) {
                let mut other = arc.to;
                if index >= end || marks[other as usize].arc == arc.id {
                    while other != NONE && marks[other as usize].label == UNREACHABLE {
                        marks[other as usize].label = label + 1;
                        queue.push(other);
                        other = vertices[other as usize].parent;
                    }
                }
            }
            marks[node as usize].current = first;
            done += 1;
        }
    }
}
