//! The first phase of push-relabel (Goldberg and Tarjan, 1988), with no source or sink node.
//!
//! Each node has an *excess* to get rid of and *room* to absorb some. A node's *label* is never more
//! than its distance to room along arcs with residual capacity, so excess on a node whose label
//! reaches the node count is stranded. Active nodes wait in a queue, and a search backward from all
//! room resets the labels now and then. Time O(nodes³) at worst, space O(nodes + edges).

use std::collections::VecDeque;

use crate::amount::Amount;

#[derive(Clone, Copy, Debug, Default)]
struct Arc<A> {
    residual: A,
    to: u32,
    reverse: u32,
}

#[derive(Clone, Copy, Debug, Default)]
struct Vertex<A> {
    /// At most one of `excess` and `room` is above 0.
    excess: A,
    room: A,
    /// It owns `arcs[first..end]`, and none before `current` is admissible.
    first: u32,
    current: u32,
    end: u32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct PushRelabel<A> {
    vertices: Vec<Vertex<A>>,
    labels: Vec<u32>,
    arcs: Vec<Arc<A>>,
    /// For each edge, the arc that runs against it, whose residual is the edge's flow.
    backward: Vec<u32>,
    /// Each edge's flow before there are arcs.
    flows: Vec<A>,
    active: VecDeque<u32>,
    frontier: Vec<u32>,
}

impl<A: Amount> PushRelabel<A> {
    /// Says whether `(supply, room)` nodes joined by `(from, to, capacity)` edges can absorb all but
    /// `leeway` of their supply. The supplies' sum must fit.
    pub fn solve(
        &mut self,
        nodes: impl Iterator<Item = (A, A)>,
        edges: &[(u32, u32, A)],
        leeway: A,
    ) -> bool {
        let mut unabsorbed = A::ZERO;
        self.vertices.clear();
        self.vertices.extend(nodes.map(|(supply, room)| {
            let absorbed = supply.min(room);
            unabsorbed += supply - absorbed;
            Vertex { excess: supply - absorbed, room: room - absorbed, ..Vertex::default() }
        }));
        // Room is often one edge away. One pass finds that, and may spare building the arcs at all.
        let vertices = &mut self.vertices[..];
        self.flows.clear();
        self.flows.extend(edges.iter().map(|&(from, to, capacity)| {
            let flow = capacity.min(vertices[from as usize].excess).min(vertices[to as usize].room);
            vertices[from as usize].excess -= flow;
            vertices[to as usize].room -= flow;
            unabsorbed -= flow;
            flow
        }));
        self.backward.clear();
        unabsorbed <= leeway || {
            self.build_arcs(edges);
            self.drain(leeway)
        }
    }

    fn build_arcs(&mut self, edges: &[(u32, u32, A)]) {
        for &(from, to, _) in edges {
            self.vertices[from as usize].end += 1;
            self.vertices[to as usize].end += 1;
        }
        let mut arcs = 0;
        for vertex in &mut self.vertices {
            let degree = vertex.end;
            (vertex.first, vertex.end) = (arcs, arcs);
            arcs += degree;
        }
        self.arcs.resize(arcs as usize, Arc::default());
        for (&(from, to, capacity), &flow) in edges.iter().zip(&self.flows) {
            let [forward, backward] = [from, to].map(|node| {
                self.vertices[node as usize].end += 1;
                self.vertices[node as usize].end - 1
            });
            self.arcs[forward as usize] = Arc { residual: capacity - flow, to, reverse: backward };
            self.arcs[backward as usize] = Arc { residual: flow, to: from, reverse: forward };
            self.backward.push(backward);
        }
    }

    /// The flow on the edge that was given at `index`.
    pub fn flow(&self, index: usize) -> A {
        self.backward.get(index).map_or(self.flows[index], |&arc| self.arcs[arc as usize].residual)
    }

    /// Moves excess to room, and says whether no more than `leeway` is stranded.
    fn drain(&mut self, leeway: A) -> bool {
        let count = self.vertices.len() as u32;
        self.active.clear();
        let with_excess = (0..).zip(&self.vertices).filter(|(_, vertex)| vertex.excess > A::ZERO);
        self.active.extend(with_excess.map(|(node, _)| node));
        let (mut stranded, mut relabels) = (A::ZERO, u32::MAX);
        while let Some(node) = self.active.pop_front() {
            if relabels > count / 2 {
                self.relabel_all();
                relabels = 0;
            }
            relabels += self.discharge(node as usize, count);
            stranded += std::mem::take(&mut self.vertices[node as usize].excess);
            if stranded > leeway {
                return false;
            }
        }
        true
    }

    /// Pushes until `node` has no excess or can reach no room. Gives the number of relabels.
    #[inline]
    fn discharge(&mut self, node: usize, unreachable: u32) -> u32 {
        let Vertex { mut excess, first, mut current, end, .. } = self.vertices[node];
        let mut relabels = 0;
        while self.labels[node] < unreachable {
            if current == end {
                let open = self.arcs[first as usize..end as usize]
                    .iter()
                    .filter(|arc| arc.residual > A::ZERO);
                let lowest = open.map(|arc| self.labels[arc.to as usize]).min();
                self.labels[node] = lowest.map_or(unreachable, |lowest| lowest + 1);
                (current, relabels) = (first, relabels + 1);
                continue;
            }
            let Arc { residual, to, reverse } = self.arcs[current as usize];
            if residual > A::ZERO && self.labels[to as usize] < self.labels[node] {
                let amount = excess.min(residual);
                self.arcs[current as usize].residual -= amount;
                self.arcs[reverse as usize].residual += amount;
                self.receive(to, amount);
                excess -= amount;
                if excess == A::ZERO {
                    break;
                }
            }
            current += 1;
        }
        (self.vertices[node].excess, self.vertices[node].current) = (excess, current);
        relabels
    }

    #[inline]
    fn receive(&mut self, node: u32, amount: A) {
        let vertex = &mut self.vertices[node as usize];
        let absorbed = amount.min(vertex.room);
        vertex.room -= absorbed;
        if absorbed < amount && vertex.excess == A::ZERO {
            self.active.push_back(node);
        }
        vertex.excess += amount - absorbed;
    }

    /// Sets every label to the true distance to room.
    fn relabel_all(&mut self) {
        let unreachable = self.vertices.len() as u32;
        self.labels.clear();
        self.frontier.clear();
        for (node, vertex) in (0..).zip(&mut self.vertices) {
            vertex.current = vertex.first;
            let has_room = vertex.room > A::ZERO;
            self.labels.push(if has_room { 0 } else { unreachable });
            if has_room {
                self.frontier.push(node);
            }
        }
        let mut next = 0;
        while let Some(&node) = self.frontier.get(next) {
            let Vertex { first, end, .. } = self.vertices[node as usize];
            let distance = self.labels[node as usize] + 1;
            for arc in &self.arcs[first as usize..end as usize] {
                if self.labels[arc.to as usize] == unreachable
                    && self.arcs[arc.reverse as usize].residual > A::ZERO
                {
                    self.labels[arc.to as usize] = distance;
                    self.frontier.push(arc.to);
                }
            }
            next += 1;
        }
    }
}
