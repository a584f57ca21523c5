//! A layout that is too hot, as after an upgrade, with heat taken out. A short search gets further from that than from one
//! that explodes.

use gridsmith_grid::Tile;

use crate::reactor::{Layout, Role, Scenario, Simulation};

/// A layout that lasts this long is near enough to stable for the search to finish.
const TICKS: u32 = 600;

/// `layout`, less the cells nearest to where it explodes, or their isolation if they have any.
pub fn thinned(scenario: &Scenario, mut layout: Layout) -> Layout {
    let size = layout.size();
    while let Ok(mut run) = Simulation::new(scenario, &layout) {
        (0..TICKS).find(|_| run.tick().is_none());
        let Some(failure) = run.explosion().and_then(|it| size.tile(it.x, it.y)) else { break };
        let role = |tile: Tile| layout[tile].map(|part| part.role());
        let cells = scenario.free_tiles().filter(|&it| matches!(role(it), Some(Role::Cell(_))));
        let Some(cell) = cells.min_by_key(|&it| size.manhattan(it, failure)) else { break };
        let isolates =
            |&it: &Tile| role(it) == Some(Role::Isolation) && size.manhattan(it, cell) == 1;
        let removed = scenario.free_tiles().find(isolates).unwrap_or(cell);
        layout[removed] = None;
    }
    layout
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reactor::{layout_rows, read_layout, read_scenario};

    #[test]
    fn only_what_overheats_is_taken_out() {
        let scenario = read_scenario(
            "terrain = ['.............']\nparts = 's1#'\nupgrades.isolationEffectiveness = 9",
        )
        .unwrap();
        let layout = read_layout(&scenario, "#s1..s1s..1s.").unwrap();
        assert_eq!(layout_rows(&scenario, &thinned(&scenario, layout)), [".s1...1s..1s."]);
    }
}
