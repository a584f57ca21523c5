//! Designs a six-column IC2 reactor in three seconds: `cargo run --release --example ic2`.

use std::time::Duration;

use gridsmith_puzzles::ic2::{Brief, Options, Part, solve, write_code};
use gridsmith_run::Budget;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut brief = Brief::default();
    brief.columns = 6;
    brief.stock.insert("iridium-reflector".parse()?, 0);
    let answers = solve(&brief, Options::default(), &Budget::time(Duration::from_secs(3)))?;
    let best = answers.first().ok_or("no stable design")?;
    for row in best.design().layout.0 {
        println!("{}", row.map(Part::tag)[..brief.columns].join(" "));
    }
    println!("{} EU/t: {}", best.rate(), write_code(best.design())?);
    Ok(())
}
