//! Drafts the engine's small moves, leaving out the parts that could do nothing where they would stand.

use gridsmith_layout::Move;
use gridsmith_run::Random;

use crate::reactor::presolve::Reactor;
use crate::reactor::simulate::{Change, Kind, Plant, Site, flag};

pub struct Drafter<'a> {
    pub reactor: &'a Reactor,
    /// Parts with one of these flags are not placed.
    pub shunned: u16,
    /// Whether spare tiles get a filler.
    pub fills: bool,
}

impl Drafter<'_> {
    /// Places `proposed` in the plant, unless it would be of no use. Either way the caller must undo the draft.
    #[inline]
    pub fn draft(&self, plant: &mut Plant, proposed: Move, random: &mut Random) -> Option<Change> {
        let (reactor, model) = (self.reactor, &self.reactor.model);
        let mut change = proposed.map(|(tile, part)| (model.site(tile.index()), Kind(part)));
        if reactor.is_limited && random.chance(model.tuned.revert.into()) {
            let reverted = change[random.below(2)].0;
            change
                .iter_mut()
                .filter(|it| it.0 == reverted)
                .for_each(|it| it.1 = reactor.start[usize::from(reverted)]);
        }
        let has = |kind: Kind, flags: u16| model.traits(kind).flags & flags != 0;
        if change
            .iter()
            .any(|&(site, kind)| plant.spot(site).kind == kind || has(kind, self.shunned))
        {
            return None;
        }

        change.iter().for_each(|&(site, kind)| plant.place(model, site, kind));
        let has_new_cell = change.iter().any(|&(_, kind)| has(kind, flag::BURNS));
        let useful = change.map(|(site, kind)| self.is_useful(plant, site, kind, has_new_cell));
        if useful == [false; 2] {
            return None;
        }
        for ((site, kind), _) in change.iter_mut().zip(useful).filter(|(_, is_useful)| !is_useful) {
            *kind = self.filler(*site);
            plant.place(model, *site, *kind);
        }
        change.sort_unstable_by_key(|&(site, _)| site);
        Some(change)
    }

    #[inline]
    fn filler(&self, site: Site) -> Kind {
        if self.fills { self.reactor.filler(site) } else { Kind::EMPTY }
    }

    #[inline]
    fn is_useful(&self, plant: &Plant, site: Site, kind: Kind, has_new_cell: bool) -> bool {
        let reactor = self.reactor;
        let (flags, beside) =
            (reactor.model.traits(kind).flags, plant.beside(&reactor.model, site));
        let is = |wanted: u16| flags & wanted == wanted;
        let by = |wanted: u16| beside & wanted != 0;
        let is_heated = has_new_cell || plant.is_covered(site) || by(flag::PIPE);
        match () {
            // The least warmth destroys a building, and pools do not show that.
            _ if is(flag::BUILDING) => !by(flag::PIPE),
            _ if is(flag::PIPE) && by(flag::BUILDING) => false,
            _ if reactor.is_limited && kind == reactor.start[usize::from(site)] => true,
            _ if is(flag::PUMP | flag::LEVELS) => reactor.is_shore[usize::from(site)],
            _ if is(flag::PUMP) => self.fills || by(flag::LEVELS),
            _ if is(flag::LEVELS) => by(flag::WET),
            _ if is(flag::PIPE) => by(flag::HOT) && (is_heated || by(flag::GIVES)),
            _ if is(flag::TAKES) => is_heated,
            _ if is(flag::OUTLET) => by(flag::PIPE),
            _ if is(flag::CIRCULATOR) => by(flag::GENERATOR),
            _ if is(flag::ISOLATION) => by(flag::BURNS),
            _ if kind == Kind::EMPTY => self.filler(site) == Kind::EMPTY,
            _ => true,
        }
    }
}
