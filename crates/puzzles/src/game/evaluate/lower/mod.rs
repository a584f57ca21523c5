//! From the model to the graph, by partial evaluation: each formula is specialised to each part that it may stand on.
//!
//! A test of the part then decides `and`, `or` and `if` on the spot, and what they skip is never visited. So a value
//! may use itself on other parts, and a circle is a value that is met again on the same part.

mod aggregates;
mod violations;

use std::collections::HashMap;

use gridsmith_grid::Offset3;

use super::graph::{Gather, Graph, Id, Layer, Network, ONE, ZERO};
use super::tally::Fold;
use crate::game::rules::arithmetic::{Binary, Unary, choice};
use crate::game::rules::error::{Checked, Mistake};
use crate::game::rules::limits::{CHAIN, COMPILING};
use crate::game::rules::model::{Expression, Fact, Formula, Model};

/// The graph, and the nodes that make a score.
pub struct Lowered {
    pub graph: Graph,
    /// To be maximised. It has no value if any value or total has none.
    pub value: Id,
    pub violations: Vec<Id>,
}

/// Where a formula is worked out, with the values of `here`.
#[derive(Clone, Copy)]
enum At<'a> {
    /// On a tile with this part. The values of `here` are constants.
    Part(usize, &'a [Id]),
    /// On the tile at this offset, whatever its part.
    Offset(Offset3, &'a [Id]),
    Grid,
    Network(Network),
}

/// Whether a formula's own value is wanted, or how far it is from being true.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Want {
    Value,
    Violation,
}

/// A formula, a part and the values of `here`.
type Key = (*const Formula, Option<usize>, Vec<Id>, Want);

struct Lowering<'a> {
    model: &'a Model,
    /// By part, whether it can be in a layout.
    is_usable: &'a [bool],
    graph: Graph,
    /// Each node, with how many levels deep its formula goes.
    known: HashMap<Key, (Id, usize)>,
    /// The values and totals that are being lowered, each with the number of aggregates around it.
    open: Vec<(Key, String, usize)>,
    aggregates: usize,
    depth: usize,
    deepest: usize,
    steps: usize,
}

pub fn lower(model: &Model, is_usable: &[bool]) -> Checked<Lowered> {
    let mut this = Lowering {
        model,
        is_usable,
        graph: Graph::new(),
        known: HashMap::new(),
        open: Vec::new(),
        aggregates: 0,
        depth: 0,
        deepest: 0,
        steps: 0,
    };
    let doubt = this.doubt()?;
    let goal = this.formula(&model.goal.item, At::Grid)?;
    let goal = if model.is_minimised { this.graph.unary(Unary::Negate, goal) } else { goal };
    let value = this.graph.binary(Binary::Add, goal, doubt);
    let violations = model.constraints.iter().map(|it| this.violation(&it.item, At::Grid));
    let mut violations = violations.collect::<Checked<Vec<_>>>()?;
    violations.extend(this.shared_limits()?);
    violations.push(this.misplaced()?);
    violations.retain(|&it| it != ZERO);
    Ok(Lowered { graph: this.graph, value, violations })
}

impl Lowering<'_> {
    /// 0, unless some value or total has no value.
    fn doubt(&mut self) -> Checked<Id> {
        let model = self.model;
        let mut tiles = Vec::new();
        for part in 0..model.parts.len() + 2 {
            let mut doubts = Vec::new();
            for (value, named) in
                model.values.iter().enumerate().filter(|_| self.is_usable.get(part) == Some(&true))
            {
                let value = self.value(value, named.at, part, Want::Value)?;
                doubts.push(self.graph.doubt(value));
            }
            tiles.push(self.graph.fold(Fold::Sum, doubts));
        }
        let tiles = self.graph.layers.place(tiles);
        let mut doubts = vec![self.graph.total(Fold::Sum, tiles)];
        for (total, named) in model.totals.iter().enumerate() {
            let total = self.total(total, named.at, Want::Value)?;
            doubts.push(self.graph.doubt(total));
        }
        Ok(self.graph.fold(Fold::Sum, doubts))
    }

    /// The engine keeps a part off the ground where it may not stand. A `where` that looks at other parts is a
    /// constraint.
    fn misplaced(&mut self) -> Checked<Id> {
        let model = self.model;
        let terms = self.layer(0, |this, part| {
            let Some(place) = model.parts.get(part).and_then(|it| model.places[it.kind].as_ref())
            else {
                return Ok(ZERO);
            };
            let violation = this.violation(place, At::Part(part, &[]))?;
            Ok(if model.depends_on_parts(place) { violation } else { ZERO })
        })?;
        Ok(self.graph.total(Fold::Sum, terms))
    }

    /// The engine limits each turn of a part by itself, so a limit on them all is a constraint.
    fn shared_limits(&mut self) -> Checked<Vec<Id>> {
        let Model { parts, limits, .. } = self.model;
        let mut violations = Vec::new();
        for kind in parts.iter().filter(|it| it.facing == 1).map(|it| it.kind) {
            let Some(limit) = limits[kind] else { continue };
            let is_kind = self.layer(0, |this, part| Ok(this.fact(Fact::Kind(kind), part)))?;
            let (count, limit) =
                (self.graph.total(Fold::Sum, is_kind), self.graph.number(limit as f64));
            let excess = self.graph.binary(Binary::Subtract, count, limit);
            violations.push(self.graph.binary(Binary::Max, excess, ZERO));
        }
        Ok(violations)
    }

    fn spend(&mut self, at: usize, steps: usize) -> Checked<()> {
        self.steps += steps;
        Mistake::limit(at, self.steps, COMPILING, "steps to compile the formulas")
    }

    fn reach(&mut self, at: usize, depth: usize) -> Checked<()> {
        self.deepest = self.deepest.max(depth);
        Mistake::limit(at, depth, CHAIN, "formulas that build on one another")
    }

    fn nested(&mut self, at: usize, work: impl FnOnce(&mut Self) -> Checked<Id>) -> Checked<Id> {
        self.spend(at, 1)?;
        self.depth += 1;
        self.reach(at, self.depth)?;
        let id = work(self)?;
        self.depth -= 1;
        Ok(id)
    }

    fn remembered(
        &mut self,
        key: Key,
        at: usize,
        work: impl FnOnce(&mut Self) -> Checked<Id>,
    ) -> Checked<Id> {
        self.spend(at, 1 + key.2.len())?;
        if let Some(&(id, height)) = self.known.get(&key) {
            return self.reach(at, self.depth + height).map(|()| id);
        }
        let outer = std::mem::replace(&mut self.deepest, self.depth);
        let id = work(self)?;
        self.known.insert(key, (id, self.deepest - self.depth));
        self.deepest = self.deepest.max(outer);
        Ok(id)
    }

    /// The formula of a value on a part, or of a total, which is used at byte `at`.
    fn named(
        &mut self,
        formula: &Formula,
        name: impl Fn() -> String,
        at: usize,
        part: Option<usize>,
        want: Want,
    ) -> Checked<Id> {
        let key = (std::ptr::from_ref(formula), part, Vec::new(), want);
        self.remembered(key.clone(), at, |this| {
            if let Some(first) = this.open.iter().position(|it| it.0 == key) {
                return Err(this.circle(at, first));
            }
            this.open.push((key, name(), this.aggregates));
            let id = this.wanted(formula, part.map_or(At::Grid, |it| At::Part(it, &[])), want)?;
            this.open.pop();
            Ok(id)
        })
    }

    fn circle(&self, at: usize, first: usize) -> Mistake {
        let names: Vec<String> = self.open[first..].iter().map(|it| it.1.clone()).collect();
        let mistake = Mistake::circle(at, &names);
        if self.aggregates == self.open[first].2 {
            return mistake;
        }
        mistake.with_hint(
            "To use a value on other parts only, test the part first, as in any(sides, water and works). For what \
             spreads from tile to tile, use a network",
        )
    }

    fn value(&mut self, value: usize, at: usize, part: usize, want: Want) -> Checked<Id> {
        let model = self.model;
        let Some(kind) = model.parts.get(part).map(|it| it.kind) else {
            return Ok(if want == Want::Value { ZERO } else { ONE });
        };
        let value = &model.values[value];
        let name = || match value.item.cases.iter().any(|it| it.0 == kind) {
            true => format!("{:?} of {}", value.name, model.kinds[kind]),
            false => format!("{:?}", value.name),
        };
        self.named(value.item.on(kind), name, at, Some(part), want)
    }

    fn total(&mut self, total: usize, at: usize, want: Want) -> Checked<Id> {
        let total = &self.model.totals[total];
        self.named(&total.item, || format!("{:?}", total.name), at, None, want)
    }

    fn wanted(&mut self, formula: &Formula, at: At, want: Want) -> Checked<Id> {
        if want == Want::Value { self.formula(formula, at) } else { self.violation(formula, at) }
    }

    /// A node for each part that can be used, and for the two kinds of place that are no tile.
    fn layer(
        &mut self,
        at: usize,
        mut node: impl FnMut(&mut Self, usize) -> Checked<Id>,
    ) -> Checked<Layer> {
        let parts = 0..self.model.parts.len() + 2;
        self.spend(at, parts.len() / 4)?;
        let nodes = parts.map(|it| {
            if self.is_usable.get(it) == Some(&false) { Ok(ZERO) } else { node(self, it) }
        });
        let nodes = nodes.collect::<Checked<_>>()?;
        Ok(self.graph.layers.place(nodes))
    }

    fn fact(&mut self, fact: Fact, part: usize) -> Id {
        let (parts, graph) = (&self.model.parts, &mut self.graph);
        let Some(standing) = parts.get(part) else {
            let place = if part == parts.len() { Fact::Outside } else { Fact::Blocked };
            return graph.number(f64::from(fact == place));
        };
        match fact {
            Fact::Kind(kind) => graph.number(f64::from(standing.kind == kind)),
            Fact::Terrain(terrain) => {
                let (actual, wanted) = (graph.terrain(), graph.number(terrain as f64 + 1.0));
                graph.binary(Binary::Equal, actual, wanted)
            }
            Fact::Part => graph.number(standing.kind as f64),
            Fact::Facing => graph.number(standing.facing as f64),
            Fact::Position(axis) => graph.position(axis),
            Fact::Outside | Fact::Blocked => ZERO,
        }
    }

    /// What the tile at `offset` shows in `layer`.
    fn read(&mut self, offset: Offset3, layer: Layer) -> Id {
        self.graph.gather(Gather { fold: Fold::Sum, arms: vec![(offset, layer)], line: None })
    }

    fn formula(&mut self, formula: &Formula, at: At) -> Checked<Id> {
        self.nested(formula.at, |this| match (&formula.form, at) {
            (Expression::Number(number), _) => Ok(this.graph.number(*number)),
            (_, At::Offset(offset, _)) if !formula.uses_here() => {
                let layer = this
                    .layer(formula.at, |this, part| this.formula(formula, At::Part(part, &[])))?;
                Ok(this.read(offset, layer))
            }
            (Expression::Here(here), At::Part(_, heres) | At::Offset(_, heres)) => Ok(heres[*here]),
            (Expression::Fact(fact), At::Part(part, _)) => Ok(this.fact(*fact, part)),
            (Expression::Value(value), At::Part(part, _)) => {
                this.value(*value, formula.at, part, Want::Value)
            }
            (Expression::Total(_), At::Part(part, _)) if part >= this.model.parts.len() => Ok(ZERO),
            (Expression::Total(total), _) => this.total(*total, formula.at, Want::Value),
            (Expression::Unary(operator, a), _) => {
                this.formula(a, at).map(|a| this.graph.unary(*operator, a))
            }
            (Expression::Binary(operator, both), _) => {
                let a = this.formula(&both[0], at)?;
                let is_decided =
                    this.graph.constant(a).and_then(|it| operator.decided_by(it)).is_some();
                let b = if is_decided { ZERO } else { this.formula(&both[1], at)? };
                Ok(this.graph.binary(*operator, a, b))
            }
            (Expression::If(all), _) => this.branch(all, at, Want::Value),
            (Expression::Choose(index, choices), _) => this.choose(index, choices, at),
            (Expression::Aggregate(aggregate), _) => this.aggregate(aggregate, at, Want::Value),
            (Expression::Here(_) | Expression::Fact(_) | Expression::Value(_), _) => {
                unreachable!("a total has a tile's names only inside an aggregate")
            }
        })
    }

    fn branch(&mut self, [test, a, b]: &[Formula; 3], at: At, want: Want) -> Checked<Id> {
        let test = self.formula(test, at)?;
        match self.graph.constant(test) {
            Some(number) if number.is_nan() => Ok(test),
            Some(number) => self.wanted(if number != 0.0 { a } else { b }, at, want),
            None => {
                let (a, b) = (self.wanted(a, at, want)?, self.wanted(b, at, want)?);
                Ok(self.graph.select(test, a, b))
            }
        }
    }

    fn choose(&mut self, index: &Formula, choices: &[Formula], at: At) -> Checked<Id> {
        let (index, mut result) = (self.formula(index, at)?, self.graph.number(f64::NAN));
        if let Some(number) = self.graph.constant(index) {
            return choice(number, choices.len())
                .map_or(Ok(result), |it| self.formula(&choices[it], at));
        }
        for (place, formula) in choices.iter().enumerate() {
            let (number, chosen) =
                (self.graph.number(place as f64 + 1.0), self.formula(formula, at)?);
            let test = self.graph.binary(Binary::Equal, index, number);
            result = self.graph.select(test, chosen, result);
        }
        Ok(result)
    }
}
