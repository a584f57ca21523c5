//! Takes the idle parts out of a finished layout, so that the player need not pay for them.
//!
//! The search leaves pumps and generators on spare tiles, where they do no harm and may come in useful.

use gridsmith_grid::{CROSS, Neighbours, Tile};
use gridsmith_paths::Networks;

use crate::reactor::rules::flag;
use crate::reactor::{Layout, Role, Scenario};

/// Removes the parts, other than locked ones, through which no heat and no water would ever flow.
pub fn remove_idle_parts(scenario: &Scenario, layout: &mut Layout) {
    let (size, neighbours) = (scenario.size(), Neighbours::new(scenario.grass(), &CROSS));
    let flags = layout.map(|part| part.map_or(0, flag::of));
    let is = |tile: Tile, wanted: u16| flags[tile] & wanted != 0;
    let beside = |tile: Tile, wanted: u16| {
        neighbours.of(tile).iter().copied().filter(move |&other| is(other, wanted))
    };

    // Each heat network counts the shares that it gets, and each water network its working generators.
    let (mut heat, mut water) = (Networks::<u32>::new(size), Networks::<u32>::new(size));
    let first_port = size.tiles().find(|&tile| is(tile, flag::PORT));
    for (tile, part) in layout.iter() {
        if let Some(Role::Cell(reach)) = part.map(|part| part.role()) {
            let reached = reach.offsets().into_iter().filter_map(|offset| size.step(tile, offset));
            reached.filter(|&other| is(other, flag::TAKES)).for_each(|taker| heat.add(taker, 1));
        }
        let joined = beside(tile, flag::HOT).filter(|_| is(tile, flag::PIPE));
        for other in joined.chain(first_port.filter(|_| is(tile, flag::PORT))) {
            heat.join(tile, other);
        }
        for other in beside(tile, flag::WET).filter(|_| is(tile, flag::LEVELS)) {
            water.join(tile, other);
        }
    }
    for tile in size.tiles().filter(|&tile| is(tile, flag::GENERATOR)) {
        water.add(tile, *heat.total(tile));
    }

    for tile in scenario.free_tiles() {
        let (is_heated, is_drawn_on) = (*heat.total(tile) > 0, *water.total(tile) > 0);
        let works = match () {
            // A cold generator between two levellers still passes water on.
            _ if is(tile, flag::GENERATOR) => {
                is_heated || is_drawn_on && beside(tile, flag::LEVELS).count() > 1
            }
            _ if is(tile, flag::BUILDING) => true,
            _ if is(tile, flag::HOT) => is_heated,
            _ if is(tile, flag::WET) => is_drawn_on,
            _ if is(tile, flag::ISOLATION) => beside(tile, flag::BURNS).next().is_some(),
            _ if is(tile, flag::CIRCULATOR) => {
                beside(tile, flag::GENERATOR).any(|other| *water.total(other) > 0)
            }
            _ => true,
        };
        layout[tile] = layout[tile].filter(|_| works);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reactor::{layout_rows, read_layout, read_scenario};

    #[test]
    fn only_idle_parts_go() {
        let terrain = "terrain = ['.........', '.........', '.........']\nparts = ''";
        let locked = "locked = ['.........', '.........', '........G']";
        let scenario = read_scenario(&format!("{terrain}\n{locked}")).unwrap();
        let mut layout = read_layout(&scenario, "G=2=2g#.#\n.2..+.2+C\nG.C.2.G=G").unwrap();
        remove_idle_parts(&scenario, &mut layout);
        assert_eq!(layout_rows(&scenario, &layout), ["G=2=2g#..", "....+....", "....2...G"]);
    }
}
