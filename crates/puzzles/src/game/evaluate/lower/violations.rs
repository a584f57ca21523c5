//! How far a constraint is from being met, which gives the search a slope where "false" would give it a cliff.

use super::{At, Lowering, Want};
use crate::game::evaluate::graph::{Id, ONE, ZERO};
use crate::game::rules::arithmetic::{Binary, Unary};
use crate::game::rules::error::Checked;
use crate::game::rules::model::{Expression, Formula, Function};

/// Any sum of violations is then still a number.
const FARTHEST: f64 = 1e200;

impl Lowering<'_> {
    /// 0 exactly where `formula` is true, and with no value exactly where that has none.
    pub(super) fn violation(&mut self, formula: &Formula, at: At) -> Checked<Id> {
        self.nested(formula.at, |this| match (&formula.form, at) {
            (Expression::Value(value), At::Part(part, _)) => {
                this.value(*value, formula.at, part, Want::Violation)
            }
            (Expression::Total(total), _) => this.total(*total, formula.at, Want::Violation),
            (Expression::If(all), _) => this.branch(all, at, Want::Violation),
            (Expression::Aggregate(all), At::Grid | At::Network(_))
                if all.function == Function::All =>
            {
                this.aggregate(all, at, Want::Violation)
            }
            (Expression::Binary(operator @ (Binary::And | Binary::Or), both), _) => {
                this.logic(*operator, both, at)
            }
            (Expression::Binary(operator, both), _) if operator.is_comparison() => {
                let (a, b) = (this.formula(&both[0], at)?, this.formula(&both[1], at)?);
                Ok(this.gap(*operator, a, b))
            }
            _ => this.formula(formula, at).map(|it| this.graph.unary(Unary::Not, it)),
        })
    }

    fn logic(&mut self, operator: Binary, [a, b]: &[Formula; 2], at: At) -> Checked<Id> {
        let first = self.formula(a, at)?;
        if let Some(number) = self.graph.constant(first) {
            return match operator.decided_by(number) {
                Some(_) => Ok(self.graph.unary(Unary::Not, first)),
                None => self.violation(b, at),
            };
        }
        let (a, b) = (self.violation(a, at)?, self.violation(b, at)?);
        let graph = &mut self.graph;
        if operator == Binary::Or {
            let nearer = graph.binary(Binary::Min, a, b);
            return Ok(graph.select(a, nearer, ZERO));
        }
        let skipped = graph.otherwise(b, ONE);
        let both = graph.binary(Binary::Add, a, skipped);
        Ok(if skipped == b { both } else { graph.select(a, both, b) })
    }

    fn gap(&mut self, comparison: Binary, a: Id, b: Id) -> Id {
        let graph = &mut self.graph;
        let (holds, farthest) = (graph.binary(comparison, a, b), graph.number(FARTHEST));
        let difference = graph.binary(Binary::Subtract, a, b);
        let mut gap = graph.unary(Unary::Abs, difference);
        if matches!(comparison, Binary::Less | Binary::Greater | Binary::Unequal) {
            gap = graph.binary(Binary::Add, gap, ONE);
        }
        gap = graph.otherwise(gap, farthest);
        if graph.bounds[gap].high > FARTHEST {
            gap = graph.binary(Binary::Min, gap, farthest);
        }
        graph.select(holds, ZERO, gap)
    }
}
