//! Drafts the engine's small moves, leaving out the parts that could do nothing where they would stand.

use gridsmith_layout::Move;

use crate::reactor::presolve::Reactor;
use crate::reactor::simulate::{Change, Kind, Plant, Site, flag};

/// Places `proposed` in the plant, unless it would be of no use or has a part with a `shunned` flag. Either way the
/// caller must undo the draft.
#[inline]
pub fn draft(reactor: &Reactor, plant: &mut Plant, proposed: Move, shunned: u16) -> Option<Change> {
    let model = &reactor.model;
    let mut change = proposed.map(|(tile, part)| (model.site(tile.index()), Kind(part)));
    let has = |kind: Kind, flags: u16| model.traits(kind).flags & flags != 0;
    if change.iter().any(|&(site, kind)| plant.spot(site).kind == kind || has(kind, shunned)) {
        return None;
    }

    change.iter().for_each(|&(site, kind)| plant.place(model, site, kind));
    let has_new_cell = change.iter().any(|&(_, kind)| has(kind, flag::BURNS));
    let useful = change.map(|(site, kind)| is_useful(reactor, plant, site, kind, has_new_cell));
    if useful == [false; 2] {
        return None;
    }
    for ((site, kind), _) in change.iter_mut().zip(useful).filter(|(_, is_useful)| !is_useful) {
        *kind = reactor.filler(*site);
        plant.place(model, *site, *kind);
    }
    change.sort_unstable_by_key(|&(site, _)| site);
    Some(change)
}

#[inline]
fn is_useful(reactor: &Reactor, plant: &Plant, site: Site, kind: Kind, has_new_cell: bool) -> bool {
    let (flags, beside) = (reactor.model.traits(kind).flags, plant.beside(&reactor.model, site));
    let is = |wanted: u16| flags & wanted == wanted;
    let by = |wanted: u16| beside & wanted != 0;
    let is_heated = has_new_cell || plant.is_covered(site) || by(flag::PIPE);
    match () {
        _ if is(flag::PUMP | flag::LEVELS) => reactor.is_shore[usize::from(site)],
        _ if is(flag::PUMP) => true,
        _ if is(flag::LEVELS) => by(flag::WET),
        _ if is(flag::PIPE) => by(flag::HOT) && (is_heated || by(flag::GIVES)),
        _ if is(flag::TAKES) => is_heated,
        _ if is(flag::OUTLET) => by(flag::PIPE),
        _ if is(flag::CIRCULATOR) => by(flag::GENERATOR),
        _ if is(flag::ISOLATION) => by(flag::BURNS),
        _ if kind == Kind::EMPTY => reactor.filler(site) == Kind::EMPTY,
        _ => true,
    }
}
