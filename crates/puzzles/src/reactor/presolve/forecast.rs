//! A guess at what a good layout is worth, which sets the search's units and its first target.

use super::palette::{Palette, margin, output, sales_per_tile};
use crate::reactor::bound::bound_with;
use crate::reactor::simulate::Outlook;
use crate::reactor::{Goal, Part, PartSet, Reach, Role, Scenario};

/// Good layouts reach about this share of the counting bound.
const LIKELY_SHARE: f64 = 0.7;
/// Where a limit on cells leaves most of the map spare, a plant sprawls over this many times the tiles of a dense one.
const SPRAWL: f64 = 1.5;
/// A thinner margin would make isolation worth far more than the heat that it adds.
const LEAST_MARGIN: f64 = 0.2;

#[derive(Clone, Copy, Debug)]
pub struct Forecast {
    /// The power of one tile of a good plant.
    pub unit: f64,
    /// The likely value of a good layout, in units. It is 0 if there is nothing to gain.
    pub expected: f32,
    /// The value of a typical cell, with one contact with isolation.
    pub cell: f32,
    /// The value that the limit on cells allows, if there is one.
    pub cap: f32,
    pub outlook: Outlook,
}

impl Forecast {
    pub fn new(scenario: &Scenario, palette: &Palette) -> Self {
        let tiles = scenario.free_tiles().count().max(1) as f64;
        let unlimited = scenario.clone().with_max_cells(None).unwrap_or_else(|_| scenario.clone());
        let sales_per_tile = sales_per_tile(scenario);
        let locked_sales: f64 =
            scenario.kept().values().iter().flatten().map(|&it| scenario.sells(it)).sum();
        // The unit and the power of a plant of these parts, which leaves room for its offices.
        let plant = |parts: PartSet| {
            let bound = bound_with(scenario, parts);
            let dense =
                if scenario.max_cells().is_some() { bound_with(&unlimited, parts) } else { bound };
            let unit = (LIKELY_SHARE * bound.max(dense / SPRAWL) / tiles).min(bound / 4.0);
            let sold =
                (tiles + locked_sales / sales_per_tile) / (1.0 / unit + 1.0 / sales_per_tile);
            let sold = if sales_per_tile > 0.0 { sold } else { locked_sales };
            (unit, sold.min(unit * tiles).min(bound))
        };

        let cells: PartSet = palette.parts.iter().filter(|it| it.role().is_cell()).collect();
        let with_only =
            |cell: Part| palette.parts.without(cells).with([cell].into_iter().collect());
        let profits = cells.iter().filter(|_| scenario.goal() == Goal::Profit).map(|cell| {
            let (unit, power) = plant(with_only(cell));
            (margin(scenario, cell, 1.0).max(0.01) * power, cell, (unit, power))
        });
        let best = profits.max_by(|a, b| a.0.total_cmp(&b.0));
        let (unit, power) = best.map_or_else(|| plant(palette.parts), |it| it.2);
        let unit = if unit > 0.0 { unit } else { 1.0 };
        let typical = best.map(|it| it.1).or(cells.iter().next_back());
        let outlook = Outlook {
            margin: best.map_or(1.0, |it| margin(scenario, it.1, 1.0).max(LEAST_MARGIN)),
            duty: typical.map_or(1.0, |cell| scenario.numbers(cell).duty()),
            sales_per_tile: if sales_per_tile > 0.0 { sales_per_tile } else { f64::INFINITY },
            dearest: palette
                .draws
                .iter()
                .filter_map(|it| it.part())
                .map(Part::price)
                .fold(1.0, f64::max),
        };

        let most_of_one = cells.iter().map(|cell| most_of(scenario, cell)).fold(0.0, f64::max);
        let cap =
            scenario.max_cells().map(|most| most as f64 * most_of_one / outlook.margin / unit);
        let has_centres = scenario.parts().iter().any(|it| scenario.researches(it) > 0.0);
        let (expected, cap) = match scenario.goal() {
            Goal::Research => (if has_centres { tiles } else { 0.0 }, None),
            _ => ((power / unit).max(0.0), cap),
        };
        Self {
            unit,
            expected: expected as f32,
            cell: typical.map_or(0.0, |it| (output(scenario, it, 1.0) / unit).min(expected)) as f32,
            cap: cap.map_or(f32::INFINITY, |it| it as f32),
            outlook,
        }
    }
}

/// The power or the profit of one cell with all the isolation that it can have.
fn most_of(scenario: &Scenario, cell: Part) -> f64 {
    let contacts = match cell.role() {
        Role::Turbine => 0.0,
        Role::Cell(Reach::Cross) => 3.0,
        _ => 4.0,
    };
    let power = output(scenario, cell, contacts);
    if scenario.goal() == Goal::Profit { power * margin(scenario, cell, contacts) } else { power }
}
