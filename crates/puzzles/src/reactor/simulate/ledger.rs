//! A layout's accounts, kept up to date as its parts change.

use super::{Accounts, Kind, Model, Site};

#[derive(Clone, Debug)]
pub struct Ledger {
    /// One for each site, and one for the void.
    kinds: Vec<Kind>,
    pub accounts: Accounts,
}

impl Ledger {
    /// That of an empty map.
    pub fn new(model: &Model) -> Self {
        let kinds = vec![Kind::EMPTY; usize::from(model.void()) + 1];
        Self { kinds, accounts: model.economy.cleared() }
    }

    /// Changes one site, and gives what was there.
    #[inline]
    pub fn set(&mut self, model: &Model, site: Site, kind: Kind) -> Kind {
        let old = std::mem::replace(&mut self.kinds[usize::from(site)], kind);
        if old != kind {
            let beside = model.cross(site).map(|other| self.kinds[usize::from(other)]);
            model.economy.book(&mut self.accounts, site, [old, kind], beside);
        }
        old
    }

    /// The [cost](super::Economy::cost) of the layout with a kind for each site.
    pub fn cost_of(model: &Model, kinds: impl Iterator<Item = Kind>) -> f64 {
        let mut ledger = Self::new(model);
        (0..).zip(kinds).for_each(|(site, kind)| _ = ledger.set(model, site, kind));
        model.economy.cost(&ledger.accounts)
    }

    /// The accounts as they would be after a change.
    #[inline]
    pub fn after(&mut self, model: &Model, change: [(Site, Kind); 2]) -> Accounts {
        let before = self.accounts;
        let undoing = change.map(|(site, kind)| (site, self.set(model, site, kind)));
        undoing.iter().rev().for_each(|&(site, old)| self.kinds[usize::from(site)] = old);
        std::mem::replace(&mut self.accounts, before)
    }
}
