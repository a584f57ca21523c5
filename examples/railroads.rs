//! Connects five trains in a random world: `cargo run --release --example railroads`.

use std::time::Duration;

use gridsmith_puzzles::railroads::{Alphabet, Method, Options, Weights, World, grid_rows, solve};
use gridsmith_run::Budget;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let world = World::seeded(40, 12, 5, 1)?;
    let options = Options::new(&world, Method::Tuned, 4, 1 << 30);
    let answer = solve(&world, Weights::default(), options, &Budget::time(Duration::from_secs(3)))?;
    println!("{}", grid_rows(&answer.grid, Alphabet::Boxes).join("\n"));
    println!("cost {}; no grid costs less than {}", answer.report.cost, answer.lower_bound);
    Ok(())
}
