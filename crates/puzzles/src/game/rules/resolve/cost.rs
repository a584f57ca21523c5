//! A bound on the referee's work and memory for one layout, so that rules which ask too much are refused at once.

use crate::game::rules::error::{Checked, Mistake};
use crate::game::rules::limits::{NUMBERS, WORK};
use crate::game::rules::model::{Expression, Formula, Model, Network, Range};

/// For each tile.
struct Cost {
    kinds: usize,
    numbers: usize,
    /// The steps of the aggregates that are remembered, and so are worked out only once.
    shared: usize,
}

pub fn check(model: &Model, tiles: usize) -> Checked<()> {
    let mut cost = Cost { kinds: model.kinds.len(), numbers: model.values.len(), shared: 0 };
    let values = model.values.iter().map(|it| {
        (it.at, it.item.cases.iter().map(|case| &case.1).chain([&it.item.usual]).collect())
    });
    let totals = model.totals.iter().chain(&model.constraints).chain([&model.goal]);
    let others = totals.map(|it| &it.item).chain(model.places.iter().flatten());
    let mut steps = 0_usize;
    for (at, cases) in values.chain(others.map(|it| (it.at, vec![it]))) {
        let dearest = cases.into_iter().map(|it| cost.steps(it, false)).max();
        steps = steps.saturating_add(dearest.unwrap_or(0));
        let work = steps.saturating_add(cost.shared).saturating_mul(tiles);
        Mistake::limit(at, work, WORK, "steps to score a grid of this size")?;
        let numbers = cost.numbers.saturating_mul(tiles);
        Mistake::limit(at, numbers, NUMBERS, "values to keep for a grid of this size")?;
    }
    Ok(())
}

impl Cost {
    fn steps(&mut self, formula: &Formula, is_nested: bool) -> usize {
        let Expression::Aggregate(aggregate) = &formula.form else {
            let operands = formula.operands().into_iter();
            return operands.fold(1, |sum, it| sum.saturating_add(self.steps(it, is_nested)));
        };
        let is_on_tile = matches!(aggregate.range, Range::Near(_) | Range::Network(_));
        let term = self.steps(&aggregate.term, is_on_tile);
        let (steps, copies) = match &aggregate.range {
            Range::Tiles => return term,
            Range::Each(network) => return term.saturating_add(self.flood(network)),
            Range::Network(network) => {
                let copies = if aggregate.heres.is_empty() { 1 } else { self.kinds };
                (term.saturating_add(self.flood(network)), copies)
            }
            Range::Near(near) => {
                let (through, length) =
                    near.line.as_ref().map_or((0, 1), |it| (self.steps(&it.0, true), it.1));
                let widest = near.shape.0.iter().map(Vec::len).max().unwrap_or(0);
                let offsets = if near.is_reversed { near.union.len() } else { widest };
                let steps =
                    term.saturating_add(through).saturating_add(1).saturating_mul(offsets * length);
                if !is_nested {
                    return steps.saturating_add(aggregate.heres.len());
                }
                (steps, 1)
            }
        };
        self.numbers += copies;
        self.shared = self.shared.saturating_add(steps.saturating_mul(copies));
        1 + aggregate.heres.len()
    }

    fn flood(&mut self, network: &Network) -> usize {
        let tests =
            self.steps(&network.members, true).saturating_add(self.steps(&network.hubs, true));
        tests.saturating_mul(network.offsets.len() + 1)
    }
}
