//! Random layouts for property tests.

use gridsmith_grid::{Layer, Tile};
use gridsmith_layout::testing::Strategies;
use gridsmith_layout::{LayoutError, Space};

use super::presolve::{Reactor, design_of};
use super::rules::scenario::count_cells;
use super::simulate::Kind;
use super::{Layout, Part, Role, Scenario};

/// Proptest strategies for the layouts that [may be built](Scenario::check) in `scenario`. It needs the feature
/// `testing`.
///
/// This tests an evaluator, here the library's own, against the referee:
///
/// ```
/// use gridsmith_puzzles::reactor::{Estimate, Evaluator, judge, read_layout, read_scenario, strategies};
/// use gridsmith_puzzles::testing::Harness;
///
/// let scenario = read_scenario("terrain = ['...', '...']\nparts = 's1+'")?;
/// let layouts = strategies(&scenario).near(&[read_layout(&scenario, "s1s\n.+1")?], 2);
///
/// Harness::default().with_cases(50).compare(layouts, |layout| {
///     let power = judge(&scenario, layout).unwrap().outcome.score();
///     match (power, Evaluator::new(&scenario).evaluate(layout)) {
///         (Some(_), Estimate::Reject(why)) => Err(format!("it is stable, but {why}")),
///         _ => Ok(power > Some(0.0)),
///     }
/// })?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn strategies(scenario: &Scenario) -> Strategies<Layout> {
    let space = space(scenario).expect("a scenario has a space");
    let scenario = scenario.clone();
    let decode = move |kinds: Vec<u8>| {
        let mut layout = Layer::from_fn(scenario.size(), |tile| Kind(kinds[tile.index()]).part());
        // The limit is on all kinds of cell together, which a space cannot say.
        let excess =
            count_cells(&layout).saturating_sub(scenario.max_cells().unwrap_or(usize::MAX));
        let has_cell = |tile: &Tile| layout[*tile].is_some_and(|part| part.role().is_cell());
        for tile in Vec::from_iter(scenario.free_tiles().filter(has_cell).take(excess)) {
            layout[tile] = None;
        }
        layout
    };
    Strategies::with_type(&space, decode, |layout| design_of(layout).parts)
}

fn space(scenario: &Scenario) -> Result<Space, LayoutError> {
    let mut space = Reactor::new(scenario.clone(), Default::default())?.space;
    for part in Part::all() {
        let needs_shore = part.role() == Role::ShorePump;
        space.confine(Kind::of(Some(part)).0, |tile| {
            scenario.parts().contains(part) && (!needs_shore || scenario.is_shore(tile))
        })?;
    }
    Ok(space)
}
