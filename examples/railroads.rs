//! Connects five trains in a random world: `cargo run --release --example railroads`.

use std::time::Duration;

use gridsmith_puzzles::railroads::report::{self, View};
use gridsmith_puzzles::railroads::{Method, Options, Weights, World, solve};
use gridsmith_run::Budget;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let world = World::seeded(40, 12, 5, 1)?;
    let options = Options::new(&world, Method::Tuned, 4, 1 << 30);
    let answer = solve(&world, Weights::default(), options, &Budget::time(Duration::from_secs(3)))?;
    print!("{}", report::solve(&world, Weights::default(), &answer, View::default()));
    Ok(())
}
