//! From a document to a model: looks up each name, and checks that it has a meaning where it stands.

mod cost;
mod shapes;

use std::collections::{BTreeMap, BTreeSet};

use super::arithmetic::{Binary, Unary, choice};
use super::document::{Document, Named, Part, find};
use super::error::{Checked, Mistake};
use super::limits::{CHAIN, COMPILING};
use super::model::{Aggregate, Expression, Fact, Formula, Function, Model, Range, Value};
use super::names::{Choices, Meaning, Names};
use super::syntax::{Form, Syntax};

const UNARY: [(&str, Unary); 6] = [
    ("abs", Unary::Abs),
    ("floor", Unary::Floor),
    ("ceiling", Unary::Ceiling),
    ("round", Unary::Round),
    ("sqrt", Unary::Sqrt),
    ("ln", Unary::Ln),
];
const AGGREGATES: [(&str, Function); 7] = [
    ("sum", Function::Sum),
    ("count", Function::Count),
    ("any", Function::Any),
    ("all", Function::All),
    ("highest", Function::Highest),
    ("lowest", Function::Lowest),
    ("product", Function::Product),
];
const KINDS: &str = "kinds";
/// The other functions, each with how it is written.
const USAGES: [(&str, &str); 5] = [
    ("if", "if(test, a, b), or if(test, a) for 0 otherwise"),
    ("choose", "choose(number, first, second, ...)"),
    ("min", "min(a, b, ...). For many tiles there is lowest(shape, value)"),
    ("max", "max(a, b, ...). For many tiles there is highest(shape, value)"),
    ("mod", "mod(a, b)"),
];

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
        let mut own = |kinds: &'a [Named<super::document::Kind>]| -> Checked<Vec<_>> {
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
                binary(*operator, [this.formula(a, scope)?, this.formula(b, scope)?])
            }
            Form::Offsets(_) => Err(Mistake::misuse(at, "this is a shape, not a number")),
        })?;
        Ok(Formula { at, form })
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
            _ if scope == Scope::Constant => {
                misuse("depends on the layout, but this must be a constant")
            }
            (None, Some(&total)) if is_on_tile => Ok(Expression::Total(total)),
            (None, Some(_)) => misuse("is a total, which cannot stand by itself inside each(...)"),
            (Some(_), _) => misuse(&format!(
                "belongs to one tile. Here it must be inside sum, count, any or all, as in sum({name})"
            )),
        }
    }

    fn call(
        &mut self,
        name: &str,
        arguments: &'a [Syntax],
        at: usize,
        scope: Scope,
    ) -> Checked<Expression> {
        if let Some(&(_, function)) = AGGREGATES.iter().find(|it| it.0 == name) {
            return self.aggregate((name, function), arguments, at, scope);
        }
        if name == KINDS {
            return self.kinds(arguments, at, scope);
        }
        let unary = UNARY.iter().find(|it| it.0 == name);
        let how = USAGES.iter().find(|it| it.0 == name).map(|it| it.1);
        if unary.is_none() && how.is_none() {
            return Err(unknown_function(name, at));
        }
        let wrong = || usage(at, how.unwrap_or(&format!("{name}(number)")));
        let is_shape = |it: &Syntax| matches!(&it.form, Form::Name(name) if self.is_shape(name));
        if arguments.first().is_some_and(is_shape) {
            return Err(wrong());
        }
        let all = arguments.iter().map(|it| self.formula(it, scope));
        let mut all = all.collect::<Checked<Vec<_>>>()?;
        Ok(match (name, all.len(), unary) {
            (_, 1, Some(&(_, operator))) => Expression::Unary(operator, all.remove(0).into()),
            ("if", 2 | 3, _) => {
                all.resize(3, Formula::number(at, 0.0));
                Expression::If(all.try_into().map_err(|_| wrong())?)
            }
            ("choose", 2.., _) => Expression::Choose(all.remove(0).into(), all),
            ("mod", 2, _) => balanced(Binary::Mod, all, at).form,
            ("min", 2.., _) => balanced(Binary::Min, all, at).form,
            ("max", 2.., _) => balanced(Binary::Max, all, at).form,
            _ => return Err(wrong()),
        })
    }

    /// How many kinds of part pass a test, as the sum of an `any` for each kind.
    fn kinds(&mut self, arguments: &'a [Syntax], at: usize, scope: Scope) -> Checked<Expression> {
        let kinds = 1..self.document.kinds.len();
        let any = |kind| match self.aggregate((KINDS, Function::Any), arguments, at, scope)? {
            Expression::Aggregate(mut any) if !matches!(any.range, Range::Each(_)) => {
                let is_kind = Formula { at, form: Expression::Fact(Fact::Kind(kind)) };
                any.term = Formula { at, form: binary(Binary::And, [is_kind, any.term])? };
                Ok(Formula { at, form: Expression::Aggregate(any) })
            }
            _ => Err(usage(at, "kinds(test): it goes over tiles, not networks")),
        };
        let all = kinds.map(any).collect::<Checked<_>>()?;
        Ok(balanced(Binary::Add, all, at).form)
    }

    fn aggregate(
        &mut self,
        (name, function): (&str, Function),
        arguments: &'a [Syntax],
        at: usize,
        scope: Scope,
    ) -> Checked<Expression> {
        let outer = std::mem::take(&mut self.heres);
        let (range, term) = match (scope, arguments) {
            (Scope::Constant, _) => {
                return Err(Mistake::misuse(
                    at,
                    "this must be a constant, so it cannot look at tiles",
                ));
            }
            (Scope::Tile | Scope::Neighbour, [shape, term]) => {
                (self.range(shape, Scope::Neighbour)?, self.formula(term, Scope::Neighbour)?)
            }
            (Scope::Tile | Scope::Neighbour, _) => {
                return Err(usage(
                    at,
                    &format!("{name}(shape, value) on a tile, as in {name}(sides, ...)"),
                ));
            }
            (_, [term]) => (Range::Tiles, self.formula(term, Scope::Tile)?),
            (Scope::Total, [Syntax { form: Form::Call(each, shape), .. }, term])
                if each == "each" =>
            {
                let range = shape.first().filter(|_| shape.len() == 1);
                let range = range.map(|it| self.range(it, Scope::Tile)).transpose()?;
                let Some(Range::Network(network)) = range else {
                    return Err(usage(
                        arguments[0].at,
                        "each(network(...)), or with a network's name",
                    ));
                };
                (Range::Each(network), self.formula(term, Scope::Network)?)
            }
            _ => {
                return Err(usage(
                    at,
                    &format!("{name}(value) in a total, which has no neighbours"),
                ));
            }
        };
        let heres = std::mem::replace(&mut self.heres, outer);
        Ok(Expression::Aggregate(Aggregate { function, range, term, heres }.into()))
    }
}

fn unknown_function(name: &str, at: usize) -> Mistake {
    if shapes::USAGES.iter().any(|it| it.0 == name) {
        return Mistake::misuse(at, format!("{name}(...) is a shape, not a number"));
    }
    let known = UNARY.map(|it| it.0).into_iter().chain(AGGREGATES.map(|it| it.0));
    Mistake::unknown(at, "function", name, known.chain(USAGES.map(|it| it.0)).chain([KINDS]))
}

fn binary(operator: Binary, both: [Formula; 2]) -> Checked<Expression> {
    use Expression::Fact as Known;
    if let (Known(Fact::Part), Known(Fact::Kind(_))) = (&both[0].form, &both[1].form)
        && operator.is_comparison()
    {
        let message = "a part's name is already a test: write `water`, not `part = water`";
        return Err(Mistake::misuse(both[0].at, message));
    }
    Ok(Expression::Binary(operator, both.into()))
}

/// Joins one or more operands in a tree that is as shallow as can be.
fn balanced(operator: Binary, mut operands: Vec<Formula>, at: usize) -> Formula {
    if operands.len() == 1 {
        return operands.remove(0);
    }
    let right = operands.split_off(operands.len() / 2);
    let both = [operands, right].map(|half| balanced(operator, half, at));
    Formula { at, form: Expression::Binary(operator, both.into()) }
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
