//! A sum, extreme or product of terms that come and go, which does not drift.
//!
//! A sum is kept in two numbers, of which the second holds what rounding took from the first (Knuth's two-sum). That
//! is exact until the terms span more than about 100 bits. A tally knows when it can no longer be trusted, and its
//! owner then makes it afresh.

use crate::game::rules::arithmetic::bounded;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fold {
    Sum,
    Highest,
    Lowest,
    Product,
}

impl Fold {
    /// The term that changes nothing.
    pub fn identity(self) -> f64 {
        match self {
            Self::Sum => 0.0,
            Self::Highest => f64::NEG_INFINITY,
            Self::Lowest => f64::INFINITY,
            Self::Product => 1.0,
        }
    }

    #[inline(always)]
    pub fn over(self, terms: impl IntoIterator<Item = f64>) -> f64 {
        Tally::of(self, terms).value(self)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Tally {
    main: f64,
    /// What rounding took from a sum, how many terms equal an extreme, or how many factors are 0.
    rest: f64,
    /// How far it may be off.
    doubt: f64,
    /// How many terms have no value.
    missing: f64,
}

#[inline(always)]
fn two_sum(a: f64, b: f64) -> (f64, f64) {
    let sum = a + b;
    let part = sum - a;
    (sum, (a - (sum - part)) + (b - part))
}

impl Tally {
    pub const CELLS: usize = 4;

    #[inline(always)]
    pub fn new(fold: Fold) -> Self {
        Self { main: fold.identity(), rest: 0.0, doubt: 0.0, missing: 0.0 }
    }

    #[inline(always)]
    pub fn of(fold: Fold, terms: impl IntoIterator<Item = f64>) -> Self {
        let mut tally = Self::new(fold);
        terms.into_iter().for_each(|term| tally.add(fold, term));
        Self { doubt: 0.0, ..tally }
    }

    #[inline(always)]
    pub fn add(&mut self, fold: Fold, term: f64) {
        match fold {
            _ if term.is_nan() => self.missing += 1.0,
            Fold::Sum => {
                let (main, lost) = two_sum(self.main, term);
                let (rest, doubt) = two_sum(self.rest, lost);
                *self = Self { main, rest, doubt: self.doubt + doubt.abs(), ..*self };
            }
            Fold::Product if term == 0.0 => self.rest += 1.0,
            Fold::Product => self.main *= term,
            _ if term == self.main => self.rest += 1.0,
            _ if (term > self.main) == (fold == Fold::Highest) => {
                (self.main, self.rest) = (term, 1.0)
            }
            _ => {}
        }
    }

    #[inline(always)]
    pub fn remove(&mut self, fold: Fold, term: f64) {
        match fold {
            _ if term.is_nan() => self.missing -= 1.0,
            Fold::Sum => self.add(fold, -term),
            _ if term == fold.identity() => {}
            Fold::Product => self.doubt = f64::INFINITY,
            _ if term == self.main => {
                self.rest -= 1.0;
                if self.rest == 0.0 {
                    self.doubt = f64::INFINITY;
                }
            }
            _ => {}
        }
    }

    #[inline(always)]
    pub fn replace(&mut self, fold: Fold, old: f64, new: f64) {
        self.add(fold, new);
        self.remove(fold, old);
    }

    /// Moves what it can of a sum's rest into the main number, which keeps the rest small and so exact.
    #[inline(always)]
    pub fn tidy(&mut self, fold: Fold) {
        if fold == Fold::Sum {
            (self.main, self.rest) = two_sum(self.main, self.rest);
        }
    }

    #[inline(always)]
    pub fn is_stale(&self) -> bool {
        self.doubt != 0.0
            && (self.doubt.is_infinite() || self.doubt > 1e-20 * (self.main + self.rest).abs())
    }

    #[inline(always)]
    pub fn value(&self, fold: Fold) -> f64 {
        match fold {
            _ if self.missing != 0.0 => f64::NAN,
            Fold::Sum => bounded(self.main + self.rest),
            Fold::Product if self.rest > 0.0 => 0.0,
            Fold::Product => bounded(self.main),
            _ if self.main.is_infinite() => 0.0,
            _ => self.main,
        }
    }

    #[inline(always)]
    pub fn to_cells(self) -> [u64; Self::CELLS] {
        [self.main, self.rest, self.doubt, self.missing].map(f64::to_bits)
    }

    #[inline(always)]
    pub fn from_cells(cells: [u64; Self::CELLS]) -> Self {
        let [main, rest, doubt, missing] = cells.map(f64::from_bits);
        Self { main, rest, doubt, missing }
    }
}
