//! The dual simplex method in exact fractions: minimise `c·x` where `Ax = 0` and each `x` has bounds.
//!
//! The inverse of the basis is kept as sparse rows. In a network each is little more than a subtree, so
//! a pivot touches few numbers. The first basis is one artificial variable for each row, bound to 0.
//! Reduced costs always have the sign that their variable's bound calls for, so bounds can be changed
//! and the method carried on.
//!
//! Most costs are 0, which would make most pivots degenerate. So each variable has a second cost,
//! infinitely smaller, that breaks ties; and Bland's rule takes over if even those stall.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Fraction;

/// After this many pivots in a row that gain nothing, the rule that cannot cycle is used.
const PATIENCE: u32 = 30;

pub(super) struct Column {
    /// `(row, coefficient)`. Entries for the same row add up.
    pub entries: Vec<(usize, i64)>,
    /// It may be below 0 only if there is an upper bound.
    pub cost: i64,
    pub lower: u64,
    pub upper: Option<u64>,
}

pub(super) enum Ending {
    /// With each row's price.
    Optimal(Vec<Fraction>),
    /// With a direction in which the prices can improve for ever.
    Infeasible(Vec<Fraction>),
}

/// A true cost and a tie-breaking one, compared in that order.
type Cost = [Fraction; 2];

const FREE: Cost = [Fraction::ZERO; 2];

/// `(index, number)` in order of index, with no zeros.
type Sparse = Vec<(usize, Fraction)>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Lower,
    Upper,
    Basis(usize),
}

struct Variable {
    column: Column,
    place: Place,
    value: Fraction,
    reduced_cost: Cost,
}

impl Variable {
    /// Its lower or its upper bound.
    fn bound(&self, place: Place) -> Fraction {
        let upper = self.column.upper.filter(|_| place == Place::Upper);
        upper.unwrap_or(self.column.lower).into()
    }

    fn broken_bound(&self) -> Option<Place> {
        if self.value < self.column.lower.into() {
            return Some(Place::Lower);
        }
        self.column.upper.filter(|&upper| self.value > upper.into()).map(|_| Place::Upper)
    }
}

struct Row {
    variable: usize,
    inverse: Sparse,
    /// The bound that its variable breaks, and how good a choice it is to leave the basis.
    fault: Option<(Place, f64)>,
}

pub(super) struct Simplex {
    variables: Vec<Variable>,
    rows: Vec<Row>,
    /// For each row of `A`, its `(variable, coefficient)`, without the artificial one.
    entries: Vec<Vec<(usize, i64)>>,
}

impl Simplex {
    pub fn new(rows: usize, columns: Vec<Column>) -> Self {
        let mut entries = vec![Vec::new(); rows];
        let mut variables = Vec::with_capacity(columns.len() + rows);
        for (index, column) in columns.into_iter().enumerate() {
            column.entries.iter().for_each(|&(row, entry)| entries[row].push((index, entry)));
            // Nearly equal, so that short paths are preferred; scattered, so that few sums tie.
            let tie_break = 4096 + ((index as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 54);
            let reduced_cost = [column.cost.into(), tie_break.into()];
            variables.push(Variable {
                column,
                place: Place::Lower,
                value: Fraction::ZERO,
                reduced_cost,
            });
        }
        let count = variables.len();
        variables.extend((0..rows).map(|row| Variable {
            column: Column { entries: vec![(row, 1)], cost: 0, lower: 0, upper: Some(0) },
            place: Place::Basis(row),
            value: Fraction::ZERO,
            reduced_cost: FREE,
        }));
        let row =
            |row| Row { variable: count + row, inverse: vec![(row, Fraction::ONE)], fault: None };
        let mut simplex = Self { variables, rows: (0..rows).map(row).collect(), entries };
        (0..count).for_each(|index| simplex.settle(index));
        simplex
    }

    pub fn value(&self, index: usize) -> &Fraction {
        &self.variables[index].value
    }

    pub fn set_bounds(&mut self, index: usize, lower: u64, upper: u64) {
        let column = &mut self.variables[index].column;
        if (column.lower, column.upper) != (lower, Some(upper)) {
            (column.lower, column.upper) = (lower, Some(upper));
            self.settle(index);
        }
    }

    /// Calls `tick` before each pivot, and stops at its first error.
    pub fn solve<E>(&mut self, mut tick: impl FnMut() -> Result<(), E>) -> Result<Ending, E> {
        let mut stalls = 0;
        while let Some((row, bound)) = self.choose_leaving(stalls > PATIENCE) {
            tick()?;
            let sign = Fraction::from(if bound == Place::Upper { 1 } else { -1 });
            let slopes = self.slopes(row, &sign);
            let leaving = &self.variables[self.rows[row].variable];
            let shortfall = (&leaving.value - leaving.bound(bound)) * &sign;
            let reach = if stalls > PATIENCE { Fraction::ZERO } else { shortfall };
            let Some((step, entering, passed)) = self.choose_entering(&slopes, reach) else {
                return Ok(Ending::Infeasible(self.combine_rows([(row, sign)])));
            };
            stalls = if step == FREE { stalls + 1 } else { 0 };
            for (index, slope) in &slopes {
                for (cost, step) in self.variables[*index].reduced_cost.iter_mut().zip(&step) {
                    *cost -= step * slope;
                }
            }
            for index in passed {
                let was_low = self.variables[index].place == Place::Lower;
                self.move_to(index, if was_low { Place::Upper } else { Place::Lower });
            }
            self.pivot(row, bound, entering);
        }
        let costs = self.rows.iter().map(|row| self.variables[row.variable].column.cost.into());
        Ok(Ending::Optimal(self.combine_rows(costs.enumerate())))
    }

    /// Puts a variable outside the basis at the bound that its reduced cost calls for.
    fn settle(&mut self, index: usize) {
        let variable = &self.variables[index];
        if let Place::Basis(row) = variable.place {
            return self.assess(row);
        }
        self.move_to(index, if variable.reduced_cost < FREE { Place::Upper } else { Place::Lower });
    }

    fn move_to(&mut self, index: usize, bound: Place) {
        let variable = &mut self.variables[index];
        variable.place = bound;
        let change = variable.bound(bound) - &variable.value;
        if !change.is_zero() {
            let effects = self.effects(index);
            self.shift(index, &change, &effects);
            effects.iter().for_each(|&(row, _)| self.assess(row));
        }
    }

    /// Notes whether a row's variable is out of bounds. Floats only rank such rows, by steepest edge.
    fn assess(&mut self, row: usize) {
        let row = &mut self.rows[row];
        let variable = &self.variables[row.variable];
        row.fault = variable.broken_bound().map(|bound| {
            let distance = variable.value.to_f64() - variable.bound(bound).to_f64();
            let norm: f64 = row.inverse.iter().map(|(_, entry)| entry.to_f64().powi(2)).sum();
            (bound, distance * distance / norm)
        });
    }

    fn choose_leaving(&self, by_lowest_index: bool) -> Option<(usize, Place)> {
        let faults = self.rows.iter().enumerate().filter_map(|(index, row)| {
            let (bound, merit) = row.fault?;
            Some((index, bound, if by_lowest_index { -(row.variable as f64) } else { merit }))
        });
        faults.max_by(|one, other| one.2.total_cmp(&other.2)).map(|(row, bound, _)| (row, bound))
    }

    /// A row of `B⁻¹A` times `sign`: how fast each variable moves that row's towards its broken bound.
    fn slopes(&self, row: usize, sign: &Fraction) -> Sparse {
        let mut terms = Vec::new();
        for (source, weight) in &self.rows[row].inverse {
            terms
                .extend(self.entries[*source].iter().map(|&(index, entry)| (index, entry, weight)));
        }
        terms.sort_unstable_by_key(|term| term.0);
        let groups = terms.chunk_by(|one, other| one.0 == other.0);
        let slopes = groups.filter_map(|terms| {
            let index = terms[0].0;
            if matches!(self.variables[index].place, Place::Basis(other) if other != row) {
                return None;
            }
            let terms = terms.iter().map(|&(_, entry, weight)| weight * Fraction::from(entry));
            Some((index, terms.sum::<Fraction>() * sign))
        });
        slopes.filter(|(_, slope)| !slope.is_zero()).collect()
    }

    /// Takes the variables that can help in the order that their reduced costs reach 0, and passes those
    /// whose whole ranges together fall short of `reach`: they need only go to their other bounds. Gives
    /// the step to the next one, that variable, and those passed.
    fn choose_entering(
        &self,
        slopes: &Sparse,
        mut reach: Fraction,
    ) -> Option<(Cost, usize, Vec<usize>)> {
        let steps = slopes.iter().filter_map(|(index, slope)| {
            let Variable { column, place, reduced_cost, .. } = &self.variables[*index];
            let needed = if slope.is_negative() { Place::Upper } else { Place::Lower };
            let helps = *place == needed && column.upper != Some(column.lower);
            helps
                .then(|| Reverse((reduced_cost.each_ref().map(|cost| cost / slope), *index, slope)))
        });
        let (mut steps, mut passed) = (BinaryHeap::from_iter(steps), Vec::new());
        loop {
            let Reverse((step, index, slope)) = steps.pop()?;
            let Column { lower, upper, .. } = self.variables[index].column;
            match upper.map(|upper| (slope.clone().max(-slope)) * Fraction::from(upper - lower)) {
                Some(help) if help < reach => reach -= help,
                _ => return Some((step, index, passed)),
            }
            passed.push(index);
        }
    }

    /// A column of `B⁻¹A`: how fast each row's variable falls as this one rises.
    fn effects(&self, index: usize) -> Sparse {
        let entries = &self.variables[index].column.entries;
        let effects = self.rows.iter().map(|Row { inverse, .. }| {
            let terms = entries.iter().filter_map(|&(source, entry)| {
                let found = inverse.binary_search_by_key(&source, |term| term.0).ok()?;
                Some(&inverse[found].1 * Fraction::from(entry))
            });
            terms.sum::<Fraction>()
        });
        effects.enumerate().filter(|(_, effect)| !effect.is_zero()).collect()
    }

    fn shift(&mut self, index: usize, change: &Fraction, effects: &Sparse) {
        self.variables[index].value += change;
        for (row, effect) in effects {
            self.variables[self.rows[*row].variable].value -= effect * change;
        }
    }

    /// Sends the variable of `row` to `bound`, and gives its place in the basis to `entering`.
    fn pivot(&mut self, row: usize, bound: Place, entering: usize) {
        let effects = self.effects(entering);
        let pivot = &effects[effects.partition_point(|effect| effect.0 < row)].1;
        let leaving = &mut self.variables[self.rows[row].variable];
        leaving.place = bound;
        let change = (&leaving.value - leaving.bound(bound)) / pivot;
        self.shift(entering, &change, &effects);
        self.variables[entering].place = Place::Basis(row);

        let mut inverse = std::mem::take(&mut self.rows[row].inverse);
        inverse.iter_mut().for_each(|(_, entry)| *entry = &*entry / pivot);
        for (other, effect) in effects.iter().filter(|effect| effect.0 != row) {
            subtract_multiple(&mut self.rows[*other].inverse, effect, &inverse);
            self.assess(*other);
        }
        (self.rows[row].variable, self.rows[row].inverse) = (entering, inverse);
        self.assess(row);
    }

    /// The sum of some rows of the inverse, each times a factor.
    fn combine_rows(&self, factors: impl IntoIterator<Item = (usize, Fraction)>) -> Vec<Fraction> {
        let mut sum = vec![Fraction::ZERO; self.rows.len()];
        for (row, factor) in factors.into_iter().filter(|(_, factor)| !factor.is_zero()) {
            self.rows[row].inverse.iter().for_each(|(index, entry)| sum[*index] += entry * &factor);
        }
        sum
    }
}

/// `target -= factor * other`.
fn subtract_multiple(target: &mut Sparse, factor: &Fraction, other: &Sparse) {
    let merged = Vec::with_capacity(target.len() + other.len());
    let mut old = std::mem::replace(target, merged).into_iter().peekable();
    for (index, entry) in other {
        target.extend(std::iter::from_fn(|| old.next_if(|term| term.0 < *index)));
        let before = old.next_if(|term| term.0 == *index).map_or(Fraction::ZERO, |term| term.1);
        let after = before - factor * entry;
        if !after.is_zero() {
            target.push((*index, after));
        }
    }
    target.extend(old);
}
