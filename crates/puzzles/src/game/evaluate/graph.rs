//! Formulas as one graph of operations, in which constants are folded and equal nodes are shared (hash consing).
//!
//! A node is a number on some tile. It says nothing of that tile's part: each part has nodes of its own. A node's
//! operands come before it.

use std::collections::HashMap;
use std::hash::Hash;
use std::ops::Index;

use gridsmith_grid::Offset3;

use super::bounds::Bounds;
use super::tally::Fold;
use crate::game::rules::arithmetic::{Binary, Unary};
use crate::game::rules::limits::{SIDE, TERRAINS, TILES};
use crate::game::rules::model::sorted;

pub type Id = usize;
/// The place among [`Graph::layers`] of something that a tile shows to others.
pub type Layer = usize;

pub const ZERO: Id = 0;
pub const ONE: Id = 1;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    Number(u64),
    Position(usize),
    /// 0 for none, or one more than the terrain's number.
    Terrain,
    Unary(Unary, Id),
    Binary(Binary, Id, Id),
    Select(Id, Id, Id),
    /// The first, or the second if the first has no value.
    Otherwise(Id, Id),
    Fold(Fold, Vec<Id>),
    Counter(Counter),
    Gather(Gather),
    /// Over the network of this tile. With the flag, it is only whether a sum is above 0.
    Network(Network, Fold, Layer, bool),
    /// Over the grid, and over its networks.
    Total(Fold, Layer),
    Each(Network, Fold, Id),
}

/// A sum that each tile keeps as an integer, and that other tiles add to.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Counter {
    pub terms: Layer,
    /// By part, the shape of the tiles that it adds to.
    pub shapes: Vec<usize>,
    /// The integer is in units of 2 to the power of `grain`, starts at `bias`, and fits in `bits`.
    pub grain: i32,
    pub bias: i64,
    pub bits: u32,
}

/// A fold that a tile works out by reading others.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Gather {
    pub fold: Fold,
    pub arms: Vec<(Offset3, Layer)>,
    /// For lines: what they pass through, and their most steps.
    pub line: Option<(Layer, usize)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Network {
    pub shape: usize,
    /// 0 for no member, 1 for a member and 2 for a hub.
    pub roles: Layer,
}

/// A list that has each item once.
#[derive(Debug)]
pub struct Interned<T> {
    pub items: Vec<T>,
    places: HashMap<T, usize>,
}

impl<T> Default for Interned<T> {
    fn default() -> Self {
        Self { items: Vec::new(), places: HashMap::new() }
    }
}

impl<T: Clone + Eq + Hash> Interned<T> {
    pub fn place(&mut self, item: T) -> usize {
        *self.places.entry(item).or_insert_with_key(|item| {
            self.items.push(item.clone());
            self.items.len() - 1
        })
    }
}

impl<T> Index<usize> for Interned<T> {
    type Output = T;

    fn index(&self, place: usize) -> &T {
        &self.items[place]
    }
}

#[derive(Debug, Default)]
pub struct Graph {
    pub nodes: Interned<Node>,
    pub bounds: Vec<Bounds>,
    /// Each has a node for each part, then one for beyond the edge, and one for a blocked tile.
    pub layers: Interned<Vec<Id>>,
    pub shapes: Interned<Vec<Offset3>>,
}

impl Node {
    /// The nodes that it needs on the same tile.
    pub fn operands(&self) -> Vec<Id> {
        match *self {
            Self::Unary(_, a) => vec![a],
            Self::Binary(_, a, b) | Self::Otherwise(a, b) => vec![a, b],
            Self::Select(test, a, b) => vec![test, a, b],
            Self::Fold(_, ref terms) => terms.clone(),
            _ => Vec::new(),
        }
    }
}

fn folded(fold: Fold, term: Bounds, count: usize) -> Bounds {
    match fold {
        Fold::Sum => term.summed(count),
        Fold::Product => term.multiplied(count),
        Fold::Highest | Fold::Lowest => term.hull(Bounds::exactly(0.0)),
    }
}

fn hull(all: impl IntoIterator<Item = Bounds>) -> Bounds {
    all.into_iter().fold(Bounds::exactly(0.0), Bounds::hull)
}

impl Graph {
    pub fn new() -> Self {
        let mut graph = Self::default();
        graph.number(0.0);
        graph.number(1.0);
        graph
    }

    fn add(&mut self, node: Node, bounds: Bounds) -> Id {
        let id = self.nodes.place(node);
        self.bounds.resize(self.nodes.items.len(), bounds);
        id
    }

    pub fn number(&mut self, number: f64) -> Id {
        // There is one 0 and one NaN.
        let number = if number.is_nan() { f64::NAN } else { number + 0.0 };
        self.add(Node::Number(number.to_bits()), Bounds::exactly(number))
    }

    pub fn constant(&self, id: Id) -> Option<f64> {
        if let Node::Number(bits) = self.nodes[id] { Some(f64::from_bits(bits)) } else { None }
    }

    pub fn position(&mut self, axis: usize) -> Id {
        self.add(Node::Position(axis), Bounds::whole(SIDE))
    }

    pub fn terrain(&mut self) -> Id {
        self.add(Node::Terrain, Bounds::whole(TERRAINS))
    }

    /// 1 for any number but 0.
    pub fn truth(&mut self, a: Id) -> Id {
        match self.bounds[a] {
            bounds if bounds.is_truth() => a,
            bounds if bounds.low >= 0.0 && bounds.grain >= 0 => self.binary(Binary::Min, a, ONE),
            _ => self.binary(Binary::Unequal, a, ZERO),
        }
    }

    /// 0, but with no value if `a` has none.
    pub fn doubt(&mut self, a: Id) -> Id {
        self.binary(Binary::Multiply, a, ZERO)
    }

    pub fn unary(&mut self, operator: Unary, a: Id) -> Id {
        match self.constant(a) {
            Some(a) => self.number(operator.apply(a)),
            None if operator == Unary::Not => self.binary(Binary::Equal, a, ZERO),
            None => self.add(Node::Unary(operator, a), self.bounds[a].unary(operator)),
        }
    }

    pub fn binary(&mut self, operator: Binary, a: Id, b: Id) -> Id {
        use Binary::*;
        if let (Some(a), Some(b)) = (self.constant(a), self.constant(b)) {
            return self.number(operator.apply(a, b));
        }
        if let Some(result) = self.constant(a).and_then(|a| operator.decided_by(a)) {
            return self.number(result);
        }
        let bounds = self.bounds[a].binary(operator, self.bounds[b]);
        match (operator, a, b) {
            (Add, ZERO, it) | (Add | Subtract, it, ZERO) => it,
            (Multiply, ONE, it) | (Multiply | Divide | Power, it, ONE) => it,
            (Multiply, ZERO, _) | (Multiply, _, ZERO) if !bounds.may_fail => ZERO,
            (Greater, it, ZERO) | (AtLeast, it, ONE) if self.bounds[it].is_truth() => it,
            (And | Or, ..) if self.constant(a).is_some() => self.truth(b),
            (And | Or, ..) if !self.bounds[b].may_fail => {
                let (a, b) = (self.truth(a), self.truth(b));
                self.binary(if operator == And { Multiply } else { Max }, a, b)
            }
            _ => self.add(Node::Binary(operator, a, b), bounds),
        }
    }

    pub fn select(&mut self, test: Id, a: Id, b: Id) -> Id {
        let may_fail = self.bounds[test].may_fail;
        match self.constant(test) {
            Some(_) if may_fail => test,
            Some(0.0) => b,
            Some(_) => a,
            None if a == b && !may_fail => a,
            None => self.add(
                Node::Select(test, a, b),
                self.bounds[a].hull(self.bounds[b]).failing_if(may_fail),
            ),
        }
    }

    pub fn otherwise(&mut self, a: Id, b: Id) -> Id {
        let bounds = Bounds { may_fail: false, ..self.bounds[a] }.hull(self.bounds[b]);
        match self.bounds[a].may_fail {
            false => a,
            true if self.constant(a).is_some() => b,
            true => self.add(Node::Otherwise(a, b), bounds),
        }
    }

    pub fn fold(&mut self, fold: Fold, mut terms: Vec<Id>) -> Id {
        terms.retain(|&it| self.constant(it) != Some(fold.identity()));
        if let Some(numbers) = terms.iter().map(|&it| self.constant(it)).collect::<Option<Vec<_>>>()
        {
            return self.number(fold.over(numbers));
        }
        if let (Fold::Sum, &[only]) = (fold, &terms[..]) {
            return only;
        }
        let bounds = folded(fold, hull(terms.iter().map(|&it| self.bounds[it])), terms.len());
        self.add(Node::Fold(fold, terms), bounds)
    }

    fn of_layer(&self, layer: Layer) -> Bounds {
        hull(self.layers[layer].iter().map(|&it| self.bounds[it]))
    }

    fn is_zero(&self, layer: Layer) -> bool {
        self.layers[layer].iter().all(|&it| it == ZERO)
    }

    /// The sum of `terms` over the tiles whose shape covers this one, if it can be kept exactly in 62 bits.
    pub fn counter(&mut self, terms: Layer, shapes: Vec<usize>) -> Option<Id> {
        if self.is_zero(terms) {
            return Some(ZERO);
        }
        let mut distinct = shapes.clone();
        distinct.sort_unstable();
        distinct.dedup();
        let count =
            sorted(distinct.iter().flat_map(|&it| &self.shapes[it]).copied().collect()).len();
        let bounds = self.of_layer(terms).summed(count);
        let scale = 2_f64.powi(-bounds.grain.clamp(-1000, 1000));
        let (bias, span) = ((-bounds.low * scale).ceil(), (bounds.high - bounds.low) * scale);
        if bounds.may_fail || bounds.grain.abs() > 1000 || span > 2_f64.powi(61) {
            return None;
        }
        // Past 53 bits the bounds themselves have been rounded.
        let margin = (span / 2_f64.powi(48)) as i64;
        let bits = ((span.ceil() as i64 + 2 * margin) | 1).ilog2() + 1;
        let counter =
            Counter { terms, shapes, grain: bounds.grain, bias: bias as i64 + margin, bits };
        Some(self.add(Node::Counter(counter), bounds))
    }

    pub fn gather(&mut self, gather: Gather) -> Id {
        let uniform = |&(_, layer): &(Offset3, Layer)| {
            let all = &self.layers[layer];
            self.constant(all[0]).filter(|_| all.iter().all(|&it| it == all[0]))
        };
        if let (None, Some(numbers)) =
            (gather.line, gather.arms.iter().map(uniform).collect::<Option<Vec<_>>>())
        {
            return self.number(gather.fold.over(numbers));
        }
        let (may_fail, steps) =
            gather.line.map_or((false, 1), |it| (self.of_layer(it.0).may_fail, it.1));
        let term = hull(gather.arms.iter().map(|it| self.of_layer(it.1)));
        let bounds = folded(gather.fold, term, gather.arms.len() * steps).failing_if(may_fail);
        self.add(Node::Gather(gather), bounds)
    }

    pub fn network(&mut self, network: Network, fold: Fold, terms: Layer, is_any: bool) -> Id {
        if fold == Fold::Sum && self.is_zero(terms) {
            return ZERO;
        }
        let bounds = folded(fold, self.of_layer(terms), TILES);
        let bounds = if is_any { Bounds::whole(1).failing_if(bounds.may_fail) } else { bounds };
        self.add(Node::Network(network, fold, terms, is_any), bounds)
    }

    /// In one period of a pattern, sums are scaled by any factor.
    pub fn total(&mut self, fold: Fold, terms: Layer) -> Id {
        if fold == Fold::Sum && self.is_zero(terms) {
            return ZERO;
        }
        self.add(Node::Total(fold, terms), folded(fold, self.of_layer(terms), TILES).fractional())
    }

    pub fn each(&mut self, network: Network, fold: Fold, term: Id) -> Id {
        self.add(
            Node::Each(network, fold, term),
            folded(fold, self.bounds[term], TILES).fractional(),
        )
    }
}
