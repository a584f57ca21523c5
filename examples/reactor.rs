//! Solves a Reactor Idle scenario in three seconds: `cargo run --release --example reactor`.

use std::time::Duration;

use gridsmith_puzzles::reactor::{BuiltIn, Options, layout_rows, solve};
use gridsmith_run::Budget;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let name = std::env::args().nth(1).unwrap_or("village-gas".into());
    let scenario = name.parse::<BuiltIn>()?.scenario();
    let budget = Budget::time(Duration::from_secs(3));
    let answer = solve(&scenario, Options::default(), &budget)?.ok_or("no stable layout")?;
    println!("{}", layout_rows(&scenario, answer.layout()).join("\n"));
    println!("{:.6e} power a tick", answer.power());
    Ok(())
}
