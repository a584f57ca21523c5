//! Lagrangian relaxation of the limits on changes and on money.
//!
//! Each limit has a multiplier, which rises while the limit is broken and falls while it is met. A layout therefore
//! hovers at the limit, and keeps the changes that are worth the most.

use crate::reactor::presolve::Reactor;
use crate::reactor::simulate::Accounts;

/// The range of what a change costs, and of what the dearest part does. Cheap parts need a far higher multiplier.
const RANGES: [(f64, f64); 2] = [(0.02, 100.0), (0.01, 1e12)];

/// Each is 0 if there is no such limit.
#[derive(Clone, Copy, Debug, Default)]
pub struct Multipliers([f64; 2]);

fn units(reactor: &Reactor) -> [f64; 2] {
    [1.0, 1.0 / reactor.model.economy.outlook.dearest]
}

impl Multipliers {
    /// Carries on from the `last`, if there were any.
    pub fn new(reactor: &Reactor, last: [f64; 2]) -> Self {
        Self([0, 1].map(|limit| match reactor.model.economy.limits[limit].is_finite() {
            true if last[limit] > 0.0 => last[limit],
            true => units(reactor)[limit],
            false => 0.0,
        }))
    }

    pub fn values(self) -> [f64; 2] {
        self.0
    }

    pub fn adapt(&mut self, reactor: &Reactor, accounts: &Accounts) {
        let step = 1.0 + f64::from(reactor.model.tuned.multiplier_step);
        for (limit, multiplier) in self.0.iter_mut().enumerate().filter(|it| *it.1 > 0.0) {
            let is_broken = accounts.used[limit] > reactor.model.economy.limits[limit];
            let ((least, most), unit) = (RANGES[limit], units(reactor)[limit]);
            let moved = if is_broken { *multiplier * step } else { *multiplier / step };
            *multiplier = moved.clamp(least * unit, most * unit);
        }
    }
}
