//! Tells which form a pasted design has.

use serde_json::Value;

use super::{CodeError, Reading, Warning, grid, read_code, slot_lists};
use crate::InputError;
use crate::ic2::rules::Pack;
use crate::ic2::rules::design::Layout;

type Outcome = Result<Reading, InputError<CodeError>>;

/// Reads a design in any form: a code as [`read_code`] does, a grid of tags, slot lists, or the whole text or
/// JSON of a [report](crate::ic2::report). `pack` decides which rod a slot list means by "naquadah".
///
/// ```
/// use gridsmith_puzzles::ic2::{Pack, read_design};
///
/// let layout = read_design("uranium: 1\nheat-vent = {2, 10}", &Pack::ic2())?.design.layout;
/// assert!(layout.to_string().starts_with("U1 HV ..\nHV .. .."));
/// assert_eq!(read_design(&layout.to_string(), &Pack::ic2())?.design.layout, layout);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn read_design(text: &str, pack: &Pack) -> Outcome {
    if let Some(outcome) = read_json(text) {
        return outcome;
    }
    let grid = grid::read(text);
    let shown = grid.iter().flatten().next().map(|grid| grid.design.layout);
    match read_code(text) {
        Ok(reading) => {
            let differs = shown.is_some_and(|shown| !shows(shown, reading.design.layout));
            Ok(reading.with_warning(differs, Warning::OtherGrid))
        }
        // A search prints the grid of its best design, and that design's code before the others.
        Err(error) if error.cause == CodeError::Several => {
            let first = text.lines().find(|line| line.contains("erp=")).map(read_code);
            let first = first.and_then(Result::ok);
            let best = first.filter(|it| shown.is_some_and(|shown| shows(shown, it.design.layout)));
            Ok(best.ok_or(error)?.with_warning(true, Warning::Alternatives))
        }
        Err(error) if text.to_ascii_lowercase().contains("erp=") => Err(error),
        Err(error) => grid.or_else(|| slot_lists::read(text, pack)).unwrap_or(Err(error)),
    }
}

/// Whether a grid is that of `layout`. One that was copied in colour has lost any empty columns on its left.
fn shows(mut grid: Layout, layout: Layout) -> bool {
    (0..grid.0[0].len()).any(|_| {
        grid.0.iter_mut().for_each(|row| row.rotate_right(1));
        grid == layout
    })
}

/// A report's JSON by its `code`, or its `grid` of ids alone.
fn read_json(text: &str) -> Option<Outcome> {
    let json: Value = serde_json::from_str(text).ok()?;
    if let Some(code) = json["code"].as_str() {
        let has_more = json["alternatives"].as_array().is_some_and(|others| !others.is_empty());
        let reading = read_code(code).map_err(|error| InputError::whole(error.cause));
        return Some(reading.map(|reading| reading.with_warning(has_more, Warning::Alternatives)));
    }
    let layout = serde::Deserialize::deserialize(json.get("grid").unwrap_or(&json)).ok()?;
    Some(Ok(Reading::of_parts(layout)))
}

impl Reading {
    fn with_warning(mut self, is_due: bool, warning: Warning) -> Self {
        self.warnings.extend(is_due.then_some(warning));
        self
    }
}
