//! Plain reasons why nothing can meet a brief, which are found without a search.

use super::bound::bound;
use super::rules::brief::{Brief, Goal, Impossible};
use super::rules::design::{COLUMNS, SLOTS};
use super::rules::{Part, Regime, Role};

impl Brief {
    /// Looks for a plain reason why nothing can meet it.
    pub fn check(&self) -> Result<(), Impossible> {
        let require = |holds: bool, reason: Impossible| if holds { Ok(()) } else { Err(reason) };
        let is_share = |share: f64| share > 0.0 && share <= 1.0;
        for (holds, range) in [
            ((3..=COLUMNS).contains(&self.columns), "a reactor has 3 to 9 columns"),
            (is_share(self.hull_limit), "the hull's limit must be above 0 and at most 100%"),
            (
                is_share(self.swapping.threshold),
                "cells must be swapped above 0 and at most 100% full",
            ),
            (self.swapping.most_per_hour >= 0.0, "the swaps in an hour cannot be negative"),
            (self.least_rate >= 0.0, "the least output cannot be negative"),
            (
                Part::all().all(|it| (0.0..1e12).contains(&self.prices.of(it))),
                "a price is negative or absurd",
            ),
        ] {
            require(holds, Impossible::Range(range))?;
        }
        require(!self.is_fluid || self.columns == COLUMNS, Impossible::FluidColumns)?;
        self.check_locks()?;
        let usable =
            || Part::all().filter(|&part| self.most(part) > 0).map(|part| &self.numbers()[part]);
        let has_room =
            self.free_slots().next().is_some() || self.locks.values().any(|it| it.fuel().is_some());
        require(has_room && usable().any(|it| it.is_rod()), Impossible::NoRod)?;
        let is_swapped = self.regime == Regime::Swapped;
        let cools = usable().any(|it| {
            it.vent + it.cooling > 0
                || is_swapped && it.role == Role::Coolant
                || it.is_rod() && it.heat == 0.0
        });
        require(cools, Impossible::NoCooling)?;
        require(
            self.goal != Goal::Breeding || usable().any(|it| it.role == Role::Breeder),
            Impossible::NoBreeder,
        )?;
        let (wanted, bound) = (self.least_rate, bound(self));
        require(wanted <= bound, Impossible::AboveBound { wanted, bound })
    }

    fn check_locks(&self) -> Result<(), Impossible> {
        let first_rod = self.locks.values().find(|part| part.fuel().is_some());
        for (&slot, &part) in &self.locks {
            let (row, column) = (slot / COLUMNS, slot % COLUMNS);
            if slot >= SLOTS || column >= self.columns && part != Part::EMPTY {
                return Err(Impossible::LockOutside { row, column });
            }
            let is_short = self.locks.values().filter(|&&it| it == part).count() > self.most(part);
            let is_mixed =
                self.has_one_kind_of_rod && part.fuel().is_some() && Some(&part) != first_rod;
            let limit = (self.forbidding_limit(part))
                .or(is_short.then_some("more are locked than are allowed"))
                .or(is_mixed.then_some("another kind of rod is locked too"));
            if let Some(limit) = limit {
                return Err(Impossible::LockForbidden { part, limit });
            }
        }
        Ok(())
    }
}
