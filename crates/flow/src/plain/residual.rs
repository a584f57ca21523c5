//! Lays out the residual network, with each node's arcs side by side, in O(nodes + edges).
//!
//! Two edges that run opposite ways between the same nodes share one pair of arcs. On grids and other
//! undirected graphs, that halves what every search has to read.

use crate::amount::Amount;

/// No node, arc or link.
pub(super) const NONE: u32 = u32::MAX;

/// How many of a node's latest links are searched for an edge's opposite. Missing it costs only speed.
const PAIRING_DEPTH: usize = 8;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Arc<A> {
    pub residual: A,
    pub to: u32,
    pub reverse: u32,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Vertex<A> {
    pub excess: A,
    /// It owns `arcs[first..end]`.
    pub first: u32,
    pub end: u32,
    /// No earlier arc is open to a lower label, or leads to a child with the same label.
    pub current: u32,
    /// The arc to its parent, or `NONE` for a root.
    pub up: u32,
    pub label: u32,
    /// The next root in its queue. While the arcs are laid out, its latest link.
    pub next: u32,
}

/// An edge, and the opposite edge if one was found.
#[derive(Clone, Copy, Debug)]
struct Link<A> {
    capacities: [A; 2],
    /// The node where each direction starts; once the arcs are laid out, its arc.
    starts: [u32; 2],
    /// The link before this one from the same node.
    previous: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Residual<A> {
    pub vertices: Vec<Vertex<A>>,
    pub arcs: Vec<Arc<A>>,
    links: Vec<Link<A>>,
    /// For each edge, twice its link's number, plus 1 if it runs against that link.
    places: Vec<u32>,
}

impl<A: Amount> Residual<A> {
    #[inline]
    pub fn build(
        &mut self,
        nodes: usize,
        edge_bound: usize,
        edges: impl Iterator<Item = (u32, u32, A)>,
    ) {
        let Self { vertices, links, places, .. } = self;
        vertices.clear();
        vertices.resize(nodes, Vertex { next: NONE, ..Vertex::default() });
        let vertices = &mut vertices[..];
        links.clear();
        links.reserve(edge_bound);
        places.clear();
        places.reserve(edge_bound);
        'edges: for (from, to, capacity) in edges {
            let mut candidate = vertices[to as usize].next;
            for _ in 0..PAIRING_DEPTH {
                let Some(link) = links.get_mut(candidate as usize) else { break };
                if link.starts[1] == from && link.capacities[1] == A::ZERO {
                    link.capacities[1] = capacity;
                    places.push(2 * candidate + 1);
                    continue 'edges;
                }
                candidate = link.previous;
            }
            let number = links.len() as u32;
            let previous = std::mem::replace(&mut vertices[from as usize].next, number);
            links.push(Link { capacities: [capacity, A::ZERO], starts: [from, to], previous });
            places.push(2 * number);
            vertices[from as usize].end += 1;
            vertices[to as usize].end += 1;
        }
        self.lay_out_arcs();
    }

    /// Expects each vertex's `end` to hold its degree.
    fn lay_out_arcs(&mut self) {
        let vertices = &mut self.vertices[..];
        let mut count = 0;
        for vertex in vertices.iter_mut() {
            let degree = vertex.end;
            (vertex.first, vertex.end) = (count, count);
            count += degree;
        }
        self.arcs.resize(count as usize, Arc::default());
        let arcs = &mut self.arcs[..];
        for link in &mut self.links {
            let ([from, to], [along, against]) = (link.starts, link.capacities);
            let mut take_arc = |node: u32| {
                let end = &mut vertices[node as usize].end;
                std::mem::replace(end, *end + 1)
            };
            let (forward, backward) = (take_arc(from), take_arc(to));
            arcs[forward as usize] = Arc { residual: along, to, reverse: backward };
            arcs[backward as usize] = Arc { residual: against, to: from, reverse: forward };
            link.starts = [forward, backward];
        }
    }

    #[inline]
    pub fn flow(&self, index: usize, capacity: A) -> A {
        let place = self.places[index] as usize;
        let arc = self.links[place / 2].starts[place % 2];
        (capacity - self.arcs[arc as usize].residual).positive_part()
    }
}
