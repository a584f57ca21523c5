//! The functions that give numbers, and those among them that go over many tiles.

use super::{Resolver, Scope, shapes, usage};
use crate::game::rules::arithmetic::{Binary, Unary};
use crate::game::rules::error::{Checked, Mistake};
use crate::game::rules::model::{Aggregate, Expression, Fact, Formula, Function, Range};
use crate::game::rules::syntax::{Form, Syntax};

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

impl<'a> Resolver<'a> {
    pub(super) fn call(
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
                any.term = Formula {
                    at,
                    form: Expression::Binary(Binary::And, [is_kind, any.term].into()),
                };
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

/// Joins one or more operands in a tree that is as shallow as can be.
fn balanced(operator: Binary, mut operands: Vec<Formula>, at: usize) -> Formula {
    if operands.len() == 1 {
        return operands.remove(0);
    }
    let right = operands.split_off(operands.len() / 2);
    let both = [operands, right].map(|half| balanced(operator, half, at));
    Formula { at, form: Expression::Binary(operator, both.into()) }
}
