//! Implied and symmetry-breaking clauses. They rule out no layout but mirror images, and save much search.

use std::collections::{HashMap, HashSet, VecDeque};

use batsat::Lit;

use super::model::Model;
use crate::refraction::evaluate::Graph;

/// Cycles are looked for among this many pieces round an edge.
const NEIGHBOURHOOD: usize = 200;

/// Each edge of a cycle, with the piece from which the cycle enters it.
pub type Cycle = Vec<(usize, usize)>;

/// The shortest cycle that goes on from `edge` by `next`, an edge at its second piece.
fn shortest_cycle(graph: &Graph, edge: usize, next: (usize, usize)) -> Option<Cycle> {
    let (from, to) = graph.edges()[edge];
    let mut came_by = HashMap::from([(to, (edge, from)), (next.1, (next.0, to))]);
    let mut queue = VecDeque::from([next.1]);
    while !came_by.contains_key(&from) {
        let piece = queue.pop_front().filter(|_| came_by.len() < NEIGHBOURHOOD)?;
        for &(edge, other, _) in &graph.links[piece] {
            came_by.entry(other).or_insert_with(|| {
                queue.push_back(other);
                (edge, piece)
            });
        }
    }
    let back = std::iter::successors(Some(came_by[&from]), |step| {
        (step.1 != from).then(|| came_by[&step.1])
    });
    Some(back.collect())
}

impl Model<'_> {
    /// A cycle ends where it starts, so it goes both ways on each axis that it uses, and a cycle of four is a rectangle.
    pub fn add_cycles(&mut self, should_stop: &dyn Fn() -> bool) {
        let (graph, mut seen) = (self.graph, HashSet::new());
        let pairs = graph.edges().iter().enumerate().flat_map(|(edge, &(_, to))| {
            graph.links[to]
                .iter()
                .filter(move |link| link.0 != edge)
                .map(move |link| (edge, (link.0, link.1)))
        });
        let pairs = pairs.take_while(|_| !should_stop());
        for cycle in pairs.filter_map(|(edge, next)| shortest_cycle(graph, edge, next)) {
            let mut edges: Vec<usize> = cycle.iter().map(|step| step.0).collect();
            edges.sort_unstable();
            if seen.insert(edges) {
                self.add_cycle(&cycle);
            }
        }
    }

    pub fn add_cycle(&mut self, cycle: &Cycle) {
        for side in self.grid.sides() {
            let going = |side| {
                Vec::from_iter(cycle.iter().map(|&(edge, piece)| self.meets(edge, piece, side)))
            };
            let (there, back): (Vec<Lit>, _) = (going(side), going(side.opposite()));
            if self.grid.dimensions() <= 2 {
                self.formula.add(there.iter().copied());
            }
            for (index, &goes) in
                there.iter().enumerate().filter(|_| self.grid.dimensions() > 2 || cycle.len() <= 5)
            {
                // The edges before and after it cannot come straight back.
                let apart = (2..cycle.len() - 1).map(|ahead| back[(index + ahead) % cycle.len()]);
                self.formula.add(apart.chain([!goes]));
            }
        }
    }

    /// Value precedence: taking the edges in order, axis 0 is used before axis 1 and so on, and the first edge on
    /// each axis runs towards larger steps.
    pub fn break_symmetry(&mut self) {
        let (mut used, mut is_seen) =
            (vec![!self.formula.truth; self.grid.dimensions()], HashSet::new());
        let links = self
            .pieces
            .iter()
            .flat_map(|&piece| self.graph.links[piece].iter().map(move |link| (link.0, piece)));
        for (edge, piece) in
            links.filter(|link| is_seen.insert(link.0)).take(24).collect::<Vec<_>>()
        {
            for side in self.grid.sides().skip(1).step_by(2).collect::<Vec<_>>().into_iter().rev() {
                let (axis, along) = (side.axis(), self.along[edge][side.axis()]);
                self.formula.add([!self.meets(edge, piece, side), used[axis]]);
                if axis > 0 {
                    self.formula.add([!along, used[axis - 1]]);
                }
                used[axis] = !self.formula.all_of(&[!used[axis], !along]);
            }
        }
    }
}
