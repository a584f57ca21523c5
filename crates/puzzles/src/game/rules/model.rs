//! The rules with every name looked up, and with the constants and shapes worked out. The referee interprets this,
//! and the evaluator is compiled from it.

use gridsmith_grid::Offset3;

use super::arithmetic::{Binary, Unary};
use super::document::{Named, Part};

#[derive(Clone, Debug)]
pub struct Formula {
    /// The byte of the file that it comes from.
    pub at: usize,
    pub form: Expression,
}

#[derive(Clone, Debug)]
pub enum Expression {
    Number(f64),
    Fact(Fact),
    /// By its place among the model's values, or its totals.
    Value(usize),
    Total(usize),
    /// One of the [`heres`](Aggregate::heres) of the aggregate that it is in.
    Here(usize),
    Unary(Unary, Box<Formula>),
    Binary(Binary, Box<[Formula; 2]>),
    If(Box<[Formula; 3]>),
    Choose(Box<Formula>, Vec<Formula>),
    Aggregate(Box<Aggregate>),
}

/// What is known of a tile without any formula.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fact {
    /// Whether a part of this kind stands on it, and whether it has this terrain.
    Kind(usize),
    Terrain(usize),
    /// The number of its part's kind, and that part's quarter turns.
    Part,
    Facing,
    Position(usize),
    Outside,
    Blocked,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    Sum,
    Count,
    Any,
    All,
    Highest,
    Lowest,
    Product,
}

/// A function of a term on many tiles, or on many networks.
#[derive(Clone, Debug)]
pub struct Aggregate {
    pub function: Function,
    pub range: Range,
    pub term: Formula,
    /// What the term and the range use of the tile from which they look.
    pub heres: Vec<Formula>,
}

#[derive(Clone, Debug)]
pub enum Range {
    Near(Near),
    /// The network that this tile is in.
    Network(Network),
    /// In a total: every tile of the grid, or of the network in hand.
    Tiles,
    /// In a total: every network.
    Each(Network),
}

#[derive(Clone, Debug)]
pub struct Near {
    pub shape: Shape,
    /// Whether it is the tiles whose shape covers this one.
    pub is_reversed: bool,
    /// If so, the offsets that any part has.
    pub union: Vec<Offset3>,
    /// For a line, each offset is a step. It is repeated up to so many times, through tiles where the formula holds.
    pub line: Option<(Formula, usize)>,
}

#[derive(Clone, Debug)]
pub struct Network {
    /// With each offset it has the opposite one.
    pub offsets: Vec<Offset3>,
    pub members: Formula,
    /// Two members are joined only if this holds for one of them.
    pub hubs: Formula,
}

/// Sorted offsets: one list for all parts, or one for each.
#[derive(Clone, Debug)]
pub struct Shape(pub Vec<Vec<Offset3>>);

impl Near {
    pub fn new(shape: Shape, line: Option<(Formula, usize)>) -> Self {
        Self { shape, is_reversed: false, union: Vec::new(), line }
    }

    pub fn reversed(self) -> Self {
        Self { is_reversed: !self.is_reversed, union: sorted(self.shape.0.concat()), ..self }
    }

    /// The offsets to try from a tile that has `part`.
    pub fn offsets(&self, part: usize) -> &[Offset3] {
        if self.is_reversed { &self.union } else { self.shape.of(part) }
    }
}

impl Shape {
    pub fn of(&self, part: usize) -> &[Offset3] {
        self.0.get(part).unwrap_or(&self.0[0])
    }

    /// The offsets in all its lists.
    pub fn size(&self) -> usize {
        self.0.iter().map(Vec::len).sum()
    }
}

pub fn sorted(mut offsets: Vec<Offset3>) -> Vec<Offset3> {
    offsets.sort_unstable();
    offsets.dedup();
    offsets
}

pub fn opposite(offset: Offset3) -> Offset3 {
    offset.map(|it| -it)
}

/// A value of each tile.
#[derive(Clone, Debug)]
pub struct Value {
    pub usual: Formula,
    /// The kinds of part that have a formula of their own.
    pub cases: Vec<(usize, Formula)>,
}

impl Value {
    pub fn on(&self, kind: usize) -> &Formula {
        self.cases.iter().find(|it| it.0 == kind).map_or(&self.usual, |it| &it.1)
    }
}

#[derive(Clone, Debug)]
pub struct Model {
    pub parts: Vec<Part>,
    /// By kind: its name, how many may be built, and where.
    pub kinds: Vec<String>,
    pub limits: Vec<Option<usize>>,
    pub places: Vec<Option<Formula>>,
    pub constants: Vec<(String, f64)>,
    pub values: Vec<Named<Value>>,
    /// Those that parts or terrains give, and that no formula names. Each may be a misspelt key.
    pub unused: Vec<usize>,
    pub totals: Vec<Named<Formula>>,
    pub constraints: Vec<Named<Formula>>,
    pub goal: Named<Formula>,
    pub is_minimised: bool,
}

impl Model {
    /// Whether `formula` can differ between two layouts on one map.
    pub fn depends_on_parts(&self, formula: &Formula) -> bool {
        let (mut pending, mut is_seen) = (vec![formula], vec![false; self.values.len()]);
        while let Some(formula) = pending.pop() {
            match &formula.form {
                Expression::Fact(Fact::Kind(_) | Fact::Part | Fact::Facing)
                | Expression::Total(_) => return true,
                Expression::Value(value) if !self.values[*value].item.cases.is_empty() => {
                    return true;
                }
                Expression::Value(value) if !std::mem::replace(&mut is_seen[*value], true) => {
                    pending.push(&self.values[*value].item.usual);
                }
                Expression::Aggregate(aggregate) => {
                    pending.extend(aggregate.heres.iter().chain([&aggregate.term]));
                    match &aggregate.range {
                        Range::Near(near) if near.shape.0.len() > 1 => return true,
                        Range::Near(near) => pending.extend(near.line.iter().map(|it| &it.0)),
                        Range::Network(it) | Range::Each(it) => {
                            pending.extend([&it.members, &it.hubs])
                        }
                        Range::Tiles => {}
                    }
                }
                _ => pending.extend(formula.operands()),
            }
        }
        false
    }
}

impl Formula {
    pub fn number(at: usize, number: f64) -> Self {
        Self { at, form: Expression::Number(number) }
    }

    /// The formulas directly inside it that are worked out on the same tile.
    pub fn operands(&self) -> Vec<&Self> {
        match &self.form {
            Expression::Unary(_, a) => vec![a],
            Expression::Binary(_, both) => both.iter().collect(),
            Expression::If(all) => all.iter().collect(),
            Expression::Choose(index, choices) => choices.iter().chain([&**index]).collect(),
            _ => Vec::new(),
        }
    }

    pub fn uses_here(&self) -> bool {
        matches!(self.form, Expression::Here(_)) || self.operands().into_iter().any(Self::uses_here)
    }
}
