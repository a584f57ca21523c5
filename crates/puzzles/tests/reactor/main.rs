//! Reactor Idle through its public interface.
#![cfg(feature = "reactor")]

mod advice;
mod evaluator;
mod formats;
mod goals;
mod money;
mod numbers;
mod random;
mod referee;
mod reference;
mod report;
mod search;

use gridsmith_puzzles::reactor::{
    Layout, Part, Save, Scenario, Terrain, read_layout, read_scenario,
};
use serde_json::{Value, json};

/// A scenario with every part, whose map is the one under `rows`, and the layout that they show.
fn build(rows: &[&str], more_toml: &str) -> (Scenario, Layout) {
    let ground = |symbol| Terrain::from_symbol(symbol).map_or('.', Terrain::symbol);
    let terrain: Vec<String> = rows.iter().map(|row| row.chars().map(ground).collect()).collect();
    let parts: String = Part::all().map(Part::symbol).collect();
    let scenario =
        read_scenario(&format!("terrain = {terrain:?}\nparts = {parts:?}\n{more_toml}")).unwrap();
    let layout = read_layout(&scenario, &rows.join("\n")).unwrap();
    (scenario, layout)
}

/// A save that owns the Island, with `money`, the `research` that commas part, and each `(x, y, id)` built.
fn island_save(money: f64, research: &str, parts: &[(usize, usize, &str)]) -> Save {
    let mut tiles = vec![Value::Null; 22 * 15];
    parts.iter().for_each(|&(x, y, id)| tiles[22 * y + x] = json!([id, 0, 0, 5]));
    let research: Value = research.split(',').map(|id| (id, 1)).collect();
    let save = json!([money, 0, research, {"mini": [0, true, true, null, tiles]}]);
    Save::read(&lz_str::compress_to_base64(&*save.to_string())).unwrap()
}
