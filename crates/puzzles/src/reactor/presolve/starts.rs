//! The layouts that are known before any search.

use crate::reactor::rules::scenario::count_cells;
use crate::reactor::{Goal, Layout, Part, Role, Scenario};

/// The player's layout, with the locked parts put in, and without those that may not be built.
pub fn conformed_start(scenario: &Scenario) -> Layout {
    let mut layout = scenario.kept().clone();
    let mut room = scenario.max_cells().map_or(usize::MAX, |limit| limit - count_cells(&layout));
    for tile in scenario.free_tiles() {
        layout[tile] = scenario.origin()[tile].filter(|&part| {
            scenario.parts().contains(part)
                && (part.role() != Role::ShorePump || scenario.is_shore(tile))
                && (!part.role().is_cell() || room > 0)
        });
        room -= usize::from(layout[tile].is_some_and(|part| part.role().is_cell()));
    }
    layout
}

/// The locked parts, and `part` on as many free tiles as it may stand on.
fn filled(scenario: &Scenario, part: Option<Part>) -> Layout {
    let mut layout = scenario.kept().clone();
    let limit = scenario.max_cells().filter(|_| part.is_some_and(|it| it.role().is_cell()));
    let room = limit.map_or(usize::MAX, |limit| limit - count_cells(&layout));
    scenario.free_tiles().take(room).for_each(|tile| layout[tile] = part);
    layout
}

/// The least that an answer should be: the player's layout, the locked parts alone, and a map of turbines or of
/// research centres. They need not be stable.
pub fn starts(scenario: &Scenario) -> Vec<Layout> {
    let plain = match scenario.goal() {
        Goal::Research => scenario.parts().iter().rfind(|&it| scenario.researches(it) > 0.0),
        _ => scenario.parts().best(Role::Turbine),
    };
    let mut starts =
        vec![conformed_start(scenario), scenario.kept().clone(), filled(scenario, plain)];
    starts.dedup();
    starts
}
