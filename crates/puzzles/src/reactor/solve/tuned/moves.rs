//! The small changes that the annealer tries.

use gridsmith_run::Random;

use super::problem::Problem;
use crate::reactor::simulate::{Kind, Plant, Site, flag};

/// Of a hundred moves, how many set one site and how many set two; the rest swap two.
const SET_ONE: usize = 27;
const SET_TWO: usize = 30;

/// New parts for two sites, or for one site named twice.
pub type Move = [(Site, Kind); 2];

/// Drafts a random move at or beside `centre`, unless it would place a part that could do nothing
/// or that has a `shunned` flag. Either way the caller must undo the draft.
#[inline]
pub fn draft(
    problem: &Problem,
    plant: &mut Plant,
    centre: Site,
    shunned: u16,
    random: &mut Random,
) -> Option<Move> {
    let Problem { model, palette, .. } = problem;
    let bits = random.bits();
    // One draw makes four choices, as this runs millions of times a second.
    let draw =
        |quarter: u32, limit: usize| ((bits >> (16 * quarter)) as u16 as usize * limit) >> 16;
    let near = problem.near[0].of(centre);
    let first = near.get(draw(0, near.len() + 1)).copied().unwrap_or(centre);
    let old = plant.spot(first).kind;
    let partner = |radius: usize| {
        let near = problem.near[radius].of(first);
        near.get(draw(1, near.len())).copied()
    };
    let sort = draw(2, 100);
    let mut change: Move = if sort < SET_ONE {
        [(first, palette.draw(random)); 2]
    } else if sort < SET_ONE + SET_TWO {
        let pushed = if draw(3, 2) == 0 { old } else { palette.draw(random) };
        [(first, palette.draw(random)), (partner(0)?, pushed)]
    } else {
        let second = partner(if draw(3, 4) == 0 { 2 } else { 1 })?;
        [(first, plant.spot(second).kind), (second, old)]
    };
    if change.iter().any(|&(site, kind)| {
        !problem.is_free(site)
            || plant.spot(site).kind == kind
            || model.traits(kind).flags & shunned != 0
    }) {
        return None;
    }

    change.iter().for_each(|&(site, kind)| plant.place(model, site, kind));
    let has_new_cell = change.iter().any(|&(_, kind)| model.traits(kind).flags & flag::BURNS != 0);
    let useful = change.map(|(site, kind)| is_useful(problem, plant, site, kind, has_new_cell));
    if useful == [false; 2] {
        return None;
    }
    for ((site, kind), useful) in change.iter_mut().zip(useful) {
        if !useful {
            *kind = problem.filler(*site);
            plant.place(model, *site, *kind);
        }
    }
    change.sort_unstable_by_key(|&(site, _)| site);
    Some(change)
}

#[inline]
fn is_useful(problem: &Problem, plant: &Plant, site: Site, kind: Kind, has_new_cell: bool) -> bool {
    let (flags, beside) = (problem.model.traits(kind).flags, plant.beside(&problem.model, site));
    let is = |wanted: u16| flags & wanted == wanted;
    let by = |wanted: u16| beside & wanted != 0;
    let is_heated = has_new_cell || plant.is_covered(site) || by(flag::PIPE);
    match () {
        _ if is(flag::PUMP | flag::LEVELS) => problem.is_shore(site),
        _ if is(flag::PUMP) => true,
        _ if is(flag::LEVELS) => by(flag::WET),
        _ if is(flag::PIPE) => by(flag::HOT) && (is_heated || by(flag::GIVES)),
        _ if is(flag::TAKES) => is_heated,
        _ if is(flag::OUTLET) => by(flag::PIPE),
        _ if is(flag::CIRCULATOR) => by(flag::GENERATOR),
        _ if is(flag::ISOLATION) => by(flag::BURNS),
        _ if kind == Kind::EMPTY => problem.filler(site) == Kind::EMPTY,
        _ => true,
    }
}
