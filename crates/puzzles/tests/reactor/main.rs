//! Reactor Idle through its public interface.
#![cfg(feature = "reactor")]

mod evaluator;
mod formats;
mod goals;
mod numbers;
mod random;
mod referee;
mod reference;
mod report;
mod search;

use gridsmith_puzzles::reactor::{Layout, Part, Scenario, Terrain, read_layout, read_scenario};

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
