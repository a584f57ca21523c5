//! Designs a six-column IC2 reactor in three seconds: `cargo run --release --example ic2`.

use std::time::Duration;

use gridsmith_puzzles::ic2::{Brief, Options, report, solve};
use gridsmith_run::Budget;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut brief = Brief::default();
    brief.columns = 6;
    brief.stock.insert("iridium-reflector".parse()?, 0);
    let answers = solve(&brief, Options::default(), &Budget::time(Duration::from_secs(3)))?;
    println!("{}", report::solution(&brief, &answers));
    Ok(())
}
