//! The *shape* of a layout: a direction for each edge, without coordinates.
//!
//! Pieces that are joined by edges which do not run along an axis have the same step on it, and form a *class*. The
//! edges along the axis order its classes. A shape has coordinates only if those orders have no cycle, so the SAT
//! solver is given the directions alone, and each cycle that it makes is then forbidden.

use gridsmith_run::Random;

use super::formula::Formula;
use super::implied::Cycle;
use super::model::Model;
use crate::refraction::evaluate::Graph;
use crate::refraction::rules::Side;

/// The pieces that a search for a cycle may visit at first. It grows fourfold until there is one.
const NEAR_PIECES: usize = 64;

/// Pieces with the same step on an axis.
pub struct Class {
    pub axis: usize,
    pub pieces: Vec<usize>,
    /// The classes that edges lead to, at smaller steps and at larger.
    pub beside: [Vec<usize>; 2],
}

pub struct Shape {
    /// By edge, the side by which it leaves its first piece.
    pub sides: Vec<Side>,
    pub classes: Vec<Class>,
    /// By axis and piece.
    pub class_of: Vec<Vec<usize>>,
    /// The classes in topological order, but for those that are on a cycle or beyond one.
    pub order: Vec<usize>,
}

pub enum NoShape {
    /// It is proved, and so there is no embedding.
    Impossible,
    GaveUp,
}

/// The sets of `pieces` that edges join, of those for which `is_followed`.
pub fn components(
    graph: &Graph,
    pieces: &[usize],
    is_followed: impl Fn(usize) -> bool,
) -> Vec<Vec<usize>> {
    let (mut components, mut is_seen) = (Vec::new(), vec![false; graph.links.len()]);
    let mut is_new = |piece: usize| !std::mem::replace(&mut is_seen[piece], true);
    for &first in pieces {
        let (mut members, mut done) = (Vec::from_iter(is_new(first).then_some(first)), 0);
        while let Some(&piece) = members.get(done) {
            let links = graph.links[piece].iter().filter(|link| is_followed(link.0));
            members.extend(links.map(|link| link.1).filter(|&other| is_new(other)));
            done += 1;
        }
        components.extend((done > 0).then_some(members));
    }
    components
}

impl Shape {
    /// A random shape for the linked `pieces`, unless that takes more than so many `conflicts`.
    pub fn find(
        graph: &Graph,
        pieces: &[usize],
        conflicts: u64,
        random: &mut Random,
        should_stop: &dyn Fn() -> bool,
    ) -> Result<Self, NoShape> {
        if should_stop() {
            return Err(NoShape::GaveUp);
        }
        let formula = Formula::new(random, should_stop);
        let mut model = Model::of_directions(graph, pieces, formula, random);
        model.add_cycles(should_stop);
        while !should_stop() && model.formula.conflicts() < conflicts {
            match model.formula.solve(conflicts - model.formula.conflicts()) {
                Some(true) => {}
                Some(false) => return Err(NoShape::Impossible),
                None => break,
            }
            let shape = Self::new(graph, pieces, model.sides());
            if shape.order.len() == shape.classes.len() {
                return Ok(shape);
            }
            shape.short_cycles(graph).iter().for_each(|cycle| model.add_cycle(cycle));
        }
        Err(NoShape::GaveUp)
    }

    fn new(graph: &Graph, pieces: &[usize], sides: Vec<Side>) -> Self {
        let mut classes = Vec::new();
        let mut class_of = vec![vec![0; graph.links.len()]; graph.task.grid.dimensions()];
        for (axis, class_of) in class_of.iter_mut().enumerate() {
            for pieces in components(graph, pieces, |edge| sides[edge].axis() != axis) {
                pieces.iter().for_each(|&piece| class_of[piece] = classes.len());
                classes.push(Class { axis, pieces, beside: Default::default() });
            }
        }
        for (&(from, to), side) in graph.edges().iter().zip(&sides) {
            let ends = if side.faces_larger() { [from, to] } else { [to, from] };
            let [low, high] = ends.map(|piece| class_of[side.axis()][piece]);
            classes[high].beside[0].push(low);
            classes[low].beside[1].push(high);
        }
        let mut waiting = Vec::from_iter(classes.iter().map(|class| class.beside[0].len()));
        let mut order = Vec::from_iter((0..classes.len()).filter(|&class| waiting[class] == 0));
        let mut done = 0;
        while let Some(&class) = order.get(done) {
            for &above in &classes[class].beside[1] {
                waiting[above] -= 1;
                order.extend((waiting[above] == 0).then_some(above));
            }
            done += 1;
        }
        Self { sides, classes, class_of, order }
    }

    /// Some cycles of edges that go one way on an axis and never the other. There must be one.
    fn short_cycles(&self, graph: &Graph) -> Vec<Cycle> {
        let mut is_ordered = vec![false; self.classes.len()];
        self.order.iter().for_each(|&class| is_ordered[class] = true);
        let (mut cycles, mut limit) = (Vec::new(), NEAR_PIECES);
        let mut is_covered = vec![false; self.sides.len()];
        let mut came_by = vec![None; graph.links.len()];
        while cycles.is_empty() {
            for (edge, side) in self.sides.iter().enumerate() {
                let ends = <[usize; 2]>::from(graph.edges()[edge]);
                let is_clear = ends.iter().any(|&end| is_ordered[self.class_of[side.axis()][end]]);
                if !is_clear
                    && !is_covered[edge]
                    && let Some(cycle) = self.cycle_from(graph, edge, limit, &mut came_by)
                {
                    cycle.iter().for_each(|step| is_covered[step.0] = true);
                    cycles.push(cycle);
                }
            }
            limit *= 4;
        }
        cycles
    }

    /// Searches breadth first, among `limit` pieces, for a cycle that follows `edge` and never goes the opposite way.
    /// `came_by` is work space, which it leaves empty.
    fn cycle_from(
        &self,
        graph: &Graph,
        edge: usize,
        limit: usize,
        came_by: &mut [Option<(usize, usize)>],
    ) -> Option<Cycle> {
        let ((from, to), backwards) = (graph.edges()[edge], self.sides[edge].opposite());
        came_by[to] = Some((edge, from));
        let (mut reached, mut done) = (vec![to], 0);
        while came_by[from].is_none() && done < reached.len().min(limit) {
            let piece = reached[done];
            for &(edge, other, _) in &graph.links[piece] {
                let (side, is_along) = (self.sides[edge], graph.edges()[edge].0 == piece);
                let heading = if is_along { side } else { side.opposite() };
                if heading != backwards && came_by[other].is_none() {
                    came_by[other] = Some((edge, piece));
                    reached.push(other);
                }
            }
            done += 1;
        }
        let earlier = |step: &(usize, usize)| came_by[step.1].filter(|_| step.1 != from);
        let cycle = Vec::from_iter(std::iter::successors(came_by[from], earlier));
        reached.iter().for_each(|&piece| came_by[piece] = None);
        (!cycle.is_empty()).then_some(cycle)
    }
}
