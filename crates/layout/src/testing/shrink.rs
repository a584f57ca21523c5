//! Shrinks a layout by delta debugging: it takes out half of the parts at a time, then a quarter, and at last single
//! parts, until none can go.
//!
//! Proptest's own way would search each part's number by bisection, but a lower number is no simpler a part.

use proptest::strategy::ValueTree;

use crate::{EMPTY, Part};

pub(super) struct Shrinker {
    /// The smallest layout that is known to fail, and the one under trial.
    failing: Vec<Part>,
    trial: Vec<Part>,
    /// The next trial keeps the first `skipped` parts, and takes out the `length` after them.
    skipped: usize,
    length: usize,
    /// Whether this pass over the parts has taken any out.
    has_shrunk: bool,
}

impl Shrinker {
    pub fn new(layout: Vec<Part>) -> Self {
        let length = layout.iter().filter(|&&part| part != EMPTY).count().div_ceil(2).max(1);
        Self { failing: layout.clone(), trial: layout, skipped: 0, length, has_shrunk: false }
    }

    /// Sets up the next trial, if there is one.
    fn advance(&mut self) -> bool {
        loop {
            self.trial.clone_from(&self.failing);
            let parts = self.trial.iter_mut().filter(|part| **part != EMPTY);
            parts.skip(self.skipped).take(self.length).for_each(|part| *part = EMPTY);
            if self.trial != self.failing {
                return true;
            }
            if self.length == 1 && !self.has_shrunk {
                return false;
            }
            self.skipped = 0;
            self.length = self.length.div_ceil(2);
            self.has_shrunk = false;
        }
    }
}

impl ValueTree for Shrinker {
    type Value = Vec<Part>;

    fn current(&self) -> Vec<Part> {
        self.trial.clone()
    }

    /// The trial has failed too.
    fn simplify(&mut self) -> bool {
        self.has_shrunk |= self.failing != self.trial;
        self.failing.clone_from(&self.trial);
        self.advance()
    }

    /// The trial has passed. After the last, the failing layout is put back.
    fn complicate(&mut self) -> bool {
        if self.trial == self.failing {
            return false;
        }
        self.skipped += self.length;
        self.advance();
        true
    }
}
