//! What to sell and build, to get from the start to a layout.

use serde_json::json;

use super::Problem;
use super::money::{dollars, ticks};
use crate::figures::{counted, figure};
use crate::reactor::order::{Step, building_order};
use crate::reactor::{Layout, Part};
use crate::report::{Figure, Report};

/// More tiles than this are easier to find on the map than in a list.
const MOST_LISTED: usize = 16;

impl Problem {
    /// Adds the tiles on which `layout` differs from the start, if there is one.
    pub(super) fn add_changes(&self, layout: Option<&Layout>, report: &mut Report) {
        if self.scenario.start().is_none() {
            return;
        }
        let mut changes = Vec::from_iter(layout.iter().flat_map(|it| self.scenario.changes(it)));
        let is_cell = |part: Option<Part>| part.is_some_and(|it| it.role().is_cell());
        changes.sort_by_key(|&(_, from, to)| (is_cell(to), !is_cell(from)));
        let entries = changes.into_iter().map(|(tile, from, to)| {
            let (x, y) = self.scenario.size().position(tile);
            json!({"x": x, "y": y, "from": from.map(Part::symbol), "to": to.map(Part::symbol)})
        });
        report.json["changes"] = entries.collect();
        report.json["cost_of_changes"] = json!(layout.map(|it| self.scenario.cost_of_changes(it)));
    }

    /// Adds what the changes cost, and the order in which to make them.
    pub(super) fn add_steps(&self, layout: &Layout, report: &mut Report) {
        if self.scenario.start().is_none() {
            return;
        }
        let count = self.scenario.changes(layout).count();
        report.json["steps"] = json!([]);
        report.sentences.extend(self.price_of_levels());
        if count == 0 {
            return;
        }
        let cost = self.scenario.cost_of_changes(layout);
        report.figures.push(Figure::new("Changes", count as f64, "tiles"));
        report.figures.push(Figure::new("Cost of changes", cost, ""));
        let price = if cost < 0.0 { "returns" } else { "costs" };
        let shortfall = self.means().filter(|&means| cost > means).map_or(String::new(), |means| {
            format!(", but you have {} (see --budget)", dollars(means.max(0.0)))
        });
        report.sentences.push(format!(
            "Changing {} {price} {}, net of refunds{shortfall}. In this order:",
            counted(count, "tile"),
            dollars(cost.abs()),
        ));
        let (steps, is_safe) = building_order(&self.scenario, layout, !self.levels.is_empty());
        let lines = (1..).zip(&steps).map(|(number, step)| format!("{number}. {}.", words(step)));
        report.sentences.extend(lines);
        report.json["steps"] = json!(steps);
        if !is_safe {
            let doubt = "No order was found that is sure to be safe: clear the map first, and build the cells together.";
            report.sentences.push(doubt.into());
        }
    }

    fn price_of_levels(&self) -> Option<String> {
        let cost = self.cost_of_levels().filter(|cost| cost.money > 0.0 || cost.points > 0.0)?;
        let points = if cost.points > 0.0 {
            format!(" and {} research points", figure(cost.points))
        } else {
            String::new()
        };
        Some(format!("The levels that were set cost {}{points}.", dollars(cost.money)))
    }
}

fn words(step: &Step) -> String {
    let at = |verb: &str, part: &Part, tiles: &[(usize, usize)], shown: &str| {
        let places = tiles.iter().map(|(x, y)| format!("({x},{y})")).collect::<Vec<_>>();
        match tiles.len() {
            ..=MOST_LISTED => format!("{verb} {part} at {}", places.join(", ")),
            count => format!("{verb} {part} x{count}, where the map {shown} {}", part.symbol()),
        }
    };
    match step {
        Step::Sell { part, tiles } => at("Sell", part, tiles, "no longer shows"),
        Step::Build { part, tiles } => at("Build", part, tiles, "shows"),
        Step::StopRebuilding { ticks: most } => format!(
            "Switch auto-rebuild off, and wait until every cell is spent: at most {}",
            ticks(*most)
        ),
        Step::ResumeRebuilding => "Switch auto-rebuild on".into(),
        Step::Cool { ticks } => format!("Wait {}, for the parts to cool", counted(*ticks, "tick")),
        Step::Pump { ticks } => format!("Wait {}, for the tanks to fill", counted(*ticks, "tick")),
        Step::BuyLevels => "Buy the levels that were set".into(),
    }
}
