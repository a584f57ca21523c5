//! A layout as text: the map's rows, with a part's symbol in place of some of the grass.

use gridsmith_grid::Layer;
use serde_json::Value;

use super::rows::read_rows;
use super::scenario::Source;
use super::{Fault, ReadError, Save};
use crate::reactor::{Layout, Part, Scenario, Terrain};

/// Reads a layout for the map of `scenario`: its rows, a report's text or JSON, or a save that owns the map.
/// Blank lines, and blanks around a row, are skipped.
///
/// It checks the size and the terrain; [`Scenario::check`] has the rules of building.
pub fn read_layout(scenario: &Scenario, text: &str) -> Result<Layout, ReadError> {
    let terrain = scenario.terrain();
    if text.trim_start().starts_with('{') {
        return from_json(terrain, text);
    }
    from_text(terrain, text).or_else(|error| match Save::read(text) {
        Ok(save) => from_save(terrain, &save),
        Err(damage) if looks_like_a_save(terrain, text) => Err(damage),
        Err(_) => Err(error),
    })
}

fn from_text(terrain: &Layer<Terrain>, text: &str) -> Result<Layout, ReadError> {
    let lines = (1..).zip(text.lines().map(str::trim));
    let lines = lines.filter(|(_, line)| !line.is_empty() && !line.starts_with("warning: "));
    // A report's legend and sentences follow its rows. Each has a space, which no row has.
    let rows = lines.enumerate().filter_map(|(y, (number, line))| {
        (y < terrain.size().height() || !line.contains(' ')).then_some((number, line))
    });
    read_rows(terrain, &rows.collect::<Vec<_>>(), None)
}

fn from_json(terrain: &Layer<Terrain>, text: &str) -> Result<Layout, ReadError> {
    let json: Value = Source(text).parse()?;
    let rows = json["grid"].as_array().and_then(|rows| {
        rows.iter().map(|row| Some((1, row.as_str()?))).collect::<Option<Vec<_>>>()
    });
    let rows = rows.ok_or(ReadError::whole(Fault::NoGrid))?;
    read_rows(terrain, &rows, None).map_err(|error| ReadError::whole(error.cause))
}

fn from_save(terrain: &Layer<Terrain>, save: &Save) -> Result<Layout, ReadError> {
    let map = save.owned().into_iter().find(|map| map.terrain() == *terrain);
    save.layout(map.ok_or(ReadError::whole(Fault::NoSuchTerrain))?)
}

/// Whether `text` is Base64, and too long to be meant as rows.
fn looks_like_a_save(terrain: &Layer<Terrain>, text: &str) -> bool {
    let is_base64 =
        |it: char| it.is_ascii_alphanumeric() || "+/=".contains(it) || it.is_whitespace();
    let first = text.split_whitespace().next().unwrap_or("");
    first.len() > terrain.size().width().max(32) && text.chars().all(is_base64)
}

/// The rows that [`read_layout`] reads back. Tiles that are off the map are left out.
pub fn layout_rows(scenario: &Scenario, layout: &Layout) -> Vec<String> {
    let symbol = |x: usize, y: usize, ground: &Terrain| {
        layout.get(x, y).copied().flatten().map_or(ground.symbol(), Part::symbol)
    };
    let rows = scenario.terrain().rows().enumerate();
    rows.map(|(y, row)| row.iter().enumerate().map(|(x, ground)| symbol(x, y, ground)).collect())
        .collect()
}
