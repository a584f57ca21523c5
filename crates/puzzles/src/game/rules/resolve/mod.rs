//! From a document to a model: looks up each name, and checks that it has a meaning where it stands.

mod cost;
mod functions;
mod shapes;

use std::collections::{BTreeMap, BTreeSet};

use super::arithmetic::{Binary, choice};
use super::document::{Document, Kind, Named, Part, find};
use super::error::{Checked, Mistake};
use super::limits::{CHAIN, COMPILING};
use super::model::{Expression, Fact, Formula, Model, Value};
use super::names::{Choices, Meaning, Names};
use super::syntax::{Form, Syntax};

/// Where a formula stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Scope {
    Constant,
    Tile,
    /// On a tile that another looks at, where `here` is that other.
    Neighbour,
    Total,
    /// Inside `each`.
    Network,
}

struct Resolver<'a> {
    document: &'a Document,
    names: Names<'a>,
    parts: Vec<Part>,
    longest_side: usize,
    constants: BTreeMap<&'a str, f64>,
    /// The constants and shapes that are being worked out.
    open: Vec<String>,
    /// Those of the aggregate that is being read.
    heres: Vec<Formula>,
    /// The values that some formula names.
    used: BTreeSet<usize>,
    depth: usize,
    steps: usize,
}

pub fn resolve(document: &Document, choices: &Choices) -> Checked<Model> {
    let mut resolver = Resolver {
        document,
        names: Names::new(document, choices)?,
        parts: document.parts(),
        longest_side: choices.size.into_iter().max().unwrap_or(1),
        constants: BTreeMap::new(),
        open: Vec::new(),
        heres: Vec::new(),
        used: BTreeSet::new(),
        depth: 0,
        steps: 0,
    };
    let model = resolver.model(choices.goal)?;
    cost::check(&model, choices.size.iter().product())?;
    Ok(model)
}

fn renamed<T, U>(old: &Named<T>, item: U) -> Named<U> {
    Named { name: old.name.clone(), at: old.at, item }
}

fn usage(at: usize, how: &str) -> Mistake {
    Mistake::misuse(at, format!("this is written {how}"))
}

impl<'a> Resolver<'a> {
    fn model(&mut self, goal: usize) -> Checked<Model> {
        let document = self.document;
        let mut constants = Vec::new();
        for name in self.names.constants.clone() {
            if let Expression::Number(number) = self.name(name, 0, Scope::Constant)? {
                constants.push((name.into(), number));
            }
        }
        for shape in &document.shapes {
            self.range(&shape.item, Scope::Neighbour)?;
        }
        let (mut limits, mut places) = (Vec::new(), Vec::new());
        for Named { item: kind, .. } in &document.kinds {
            limits.push(kind.limit.as_ref().map(|it| self.whole(it, 0, isize::MAX)).transpose()?);
            places.push(kind.place.as_ref().map(|it| self.formula(it, Scope::Tile)).transpose()?);
            kind.reach.as_ref().map(|it| self.reach(it)).transpose()?;
        }
        let values = self.names.values.clone().into_iter();
        let values = values.map(|it| Ok(renamed(it, self.value(it)?))).collect::<Checked<_>>()?;
        let mut total = |it: &'a Syntax| self.formula(it, Scope::Total);
        let [totals, constraints] = [&document.totals, &document.constraints].map(|formulas| {
            formulas.iter().map(|it| Ok(renamed(it, total(&it.item)?))).collect::<Checked<_>>()
        });
        let (totals, constraints) = (totals?, constraints?);
        let goals = document.goals.iter().map(|it| Ok(renamed(it, total(&it.item.formula)?)));
        let mut goals = goals.collect::<Checked<Vec<_>>>()?;
        // The values of `[tile]` come first.
        let of_kinds = document.values.len()..self.names.values.len();
        Ok(Model {
            unused: of_kinds.filter(|it| !self.used.contains(it)).collect(),
            goal: goals.swap_remove(goal),
            is_minimised: document.goals[goal].item.is_minimised,
            parts: self.parts.clone(),
            kinds: document.kinds.iter().map(|it| it.name.clone()).collect(),
            limits: limits.into_iter().map(|it| it.map(isize::unsigned_abs)).collect(),
            places,
            constants,
            values,
            totals,
            constraints,
        })
    }

    /// A part's own formula comes first, then the terrain's, then the one in `[tile]`, and then 0.
    fn value(&mut self, &Named { ref name, at, .. }: &Named<Syntax>) -> Checked<Value> {
        let Document { values, terrains, kinds, .. } = self.document;
        let mut usual = match find(values, name) {
            Some(syntax) => self.formula(syntax, Scope::Tile)?,
            None => Formula::number(at, 0.0),
        };
        let mut own = |kinds: &'a [Named<Kind>]| -> Checked<Vec<_>> {
            self.spend(at, kinds.iter().map(|it| 1 + it.item.values.len() / 16).sum())?;
            let own =
                (0..).zip(kinds).filter_map(|(n, it)| Some((n, find(&it.item.values, name)?)));
            own.map(|(number, it)| Ok((number, self.formula(it, Scope::Tile)?))).collect()
        };
        for (terrain, formula) in own(terrains)? {
            let test = Formula { at, form: Expression::Fact(Fact::Terrain(terrain)) };
            usual = Formula { at, form: Expression::If([test, formula, usual].into()) };
        }
        Ok(Value { usual, cases: own(kinds)? })
    }

    fn spend(&mut self, at: usize, steps: usize) -> Checked<()> {
        self.steps += steps;
        Mistake::limit(at, self.steps, COMPILING, "steps to read the formulas and shapes")
    }

    /// Counts one more level of nesting during `work`.
    fn nested<T>(&mut self, at: usize, work: impl FnOnce(&mut Self) -> Checked<T>) -> Checked<T> {
        self.spend(at, 8)?;
        self.depth += 1;
        Mistake::limit(at, self.depth, CHAIN, "formulas that build on one another")?;
        let result = work(self);
        self.depth -= 1;
        result
    }

    /// Works out the definition of `name`, which must not need that name.
    fn opened<T>(
        &mut self,
        name: &str,
        at: usize,
        work: impl FnOnce(&mut Self) -> Checked<T>,
    ) -> Checked<T> {
        if let Some(first) = self.open.iter().position(|it| it == name) {
            return Err(Mistake::circle(at, &self.open[first..]));
        }
        self.open.push(name.into());
        let result = work(self);
        self.open.pop();
        result
    }

    fn constant(&mut self, syntax: &'a Syntax) -> Checked<f64> {
        let number = evaluate(&self.formula(syntax, Scope::Constant)?);
        let none = || Mistake::misuse(syntax.at, "this has no value with these constants");
        Some(number).filter(|it| !it.is_nan()).ok_or_else(none)
    }

    fn whole(&mut self, syntax: &'a Syntax, least: isize, most: isize) -> Checked<isize> {
        let number = self.constant(syntax)?;
        if number.fract() == 0.0 && (least as f64..=most as f64).contains(&number) {
            return Ok(number as isize);
        }
        let range = if most == isize::MAX { "up".into() } else { format!("to {most}") };
        let message = format!("this must be a whole number from {least} {range}, but is {number}");
        Err(Mistake::misuse(syntax.at, message))
    }

    fn formula(&mut self, syntax: &'a Syntax, scope: Scope) -> Checked<Formula> {
        let at = syntax.at;
        let form = self.nested(at, |this| match &syntax.form {
            Form::Number(number) => Ok(Expression::Number(*number)),
            Form::Name(name) => this.name(name, at, scope),
            Form::Here(name) => this.here(name, at, scope),
            Form::Call(name, arguments) => this.call(name, arguments, at, scope),
            Form::Unary(operator, a) => {
                Ok(Expression::Unary(*operator, this.formula(a, scope)?.into()))
            }
            Form::Binary(operator, a, b) => {
                let mut side = |own: &'a Syntax, other| match this.case(*operator, other, own) {
                    Some(number) => Ok(Formula::number(own.at, number as f64)),
                    None => this.formula(own, scope),
                };
                Ok(Expression::Binary(*operator, [side(a, b)?, side(b, a)?].into()))
            }
            Form::Offsets(_) => Err(Mistake::misuse(at, "this is a shape, not a number")),
        })?;
        Ok(Formula { at, form })
    }

    /// The number that `name` stands for when it is compared with `subject`, as in `part = water` or `fuel = coal`.
    fn case(&self, operator: Binary, subject: &Syntax, name: &Syntax) -> Option<usize> {
        let (
            Binary::Equal | Binary::Unequal,
            Form::Name(subject) | Form::Here(subject),
            Form::Name(name),
        ) = (operator, &subject.form, &name.form)
        else {
            return None;
        };
        match (self.names.meanings.get(subject.as_str())?, self.names.meanings.get(name.as_str())) {
            (Meaning::Fact(Fact::Part), Some(Meaning::Fact(Fact::Kind(kind)))) => Some(*kind),
            (Meaning::Number(_), _) => Some(
                1 + find(&self.document.presets, subject)?
                    .iter()
                    .position(|it| it.name == *name)?,
            ),
            _ => None,
        }
    }

    fn here(&mut self, name: &'a str, at: usize, scope: Scope) -> Checked<Expression> {
        if scope != Scope::Neighbour {
            let example = "count(sides, part = here.part)";
            let message = format!("`here` is the tile that looks at others, as in {example}");
            return Err(Mistake::misuse(at, message));
        }
        let form = self.name(name, at, Scope::Tile)?;
        self.heres.push(Formula { at, form });
        Ok(Expression::Here(self.heres.len() - 1))
    }

    fn name(&mut self, name: &'a str, at: usize, scope: Scope) -> Checked<Expression> {
        let misuse = |what: &str| Err(Mistake::misuse(at, format!("{name:?} {what}")));
        let is_on_tile = matches!(scope, Scope::Tile | Scope::Neighbour);
        match (self.names.meanings.get(name).copied(), self.names.totals.get(name)) {
            (_, Some(&total)) if scope == Scope::Total => Ok(Expression::Total(total)),
            (Some(Meaning::Number(number)), _) => Ok(Expression::Number(number)),
            (Some(Meaning::Constant(syntax)), _) => {
                if !self.constants.contains_key(name) {
                    let number = self.opened(name, at, |this| this.constant(syntax))?;
                    self.constants.insert(name, number);
                }
                Ok(Expression::Number(self.constants[name]))
            }
            (Some(Meaning::Fact(fact)), _) if is_on_tile => Ok(Expression::Fact(fact)),
            (Some(Meaning::Value(value)), _) if is_on_tile => {
                self.used.insert(value);
                Ok(Expression::Value(value))
            }
            (Some(Meaning::Shape(_) | Meaning::BuiltInShape), _) => {
                misuse(&format!("is a shape, not a number. Use it as in sum({name}, ...)"))
            }
            (None, None) => {
                let known = self.names.meanings.keys().chain(self.names.totals.keys());
                Err(Mistake::unknown(at, "name", name, known))
            }
            (Some(Meaning::Value(_)), _) if scope == Scope::Constant => misuse(
                "differs from tile to tile, but this must be a constant. For a shape that differs from part to \
                 part, give each its own reach",
            ),
            _ if scope == Scope::Constant => {
                misuse("depends on the layout, but this must be a constant")
            }
            (None, Some(&total)) if is_on_tile => Ok(Expression::Total(total)),
            (None, Some(_)) => {
                misuse(&format!("is a total. Inside each(...), write highest({name})"))
            }
            (Some(_), _) => misuse(&format!(
                "belongs to one tile. Here it must be inside sum, count, any or all, as in sum({name})"
            )),
        }
    }
}

/// The value of a formula that has only numbers.
fn evaluate(formula: &Formula) -> f64 {
    match &formula.form {
        Expression::Number(number) => *number,
        Expression::Unary(operator, a) => operator.apply(evaluate(a)),
        Expression::Binary(operator, both) => {
            operator.apply(evaluate(&both[0]), evaluate(&both[1]))
        }
        Expression::If(all) => match evaluate(&all[0]) {
            test if test.is_nan() => test,
            test => evaluate(&all[if test != 0.0 { 1 } else { 2 }]),
        },
        Expression::Choose(index, all) => {
            choice(evaluate(index), all.len()).map_or(f64::NAN, |place| evaluate(&all[place]))
        }
        _ => f64::NAN,
    }
}
