//! Lays out a small mission, and draws it: `cargo run --release --example refraction`.

use gridsmith_puzzles::refraction::{Options, Overrides, read_task, report, solve};
use gridsmith_run::Budget;

const MISSION: &str = "
    #const width = 5.
    ports(target2,2,0).
    type(s,source; fork,splitter2; b(1..2),bender; t,target2; x(1..12),blocker).
    graph_edge(s,fork; fork,b(1..2); b(1..2),t).";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (task, _warnings) = read_task(&[("mission", MISSION)], &Overrides::default())?;
    let outcome = solve(&task, Options::default(), &Budget::unlimited())?;
    let report = report::solved(&task, &outcome, None);
    println!("{}{report}", report.answer.as_deref().unwrap_or_default());
    Ok(())
}
