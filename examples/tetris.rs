//! Plays the contest's 10,000 pieces in three seconds: `cargo run --release --example tetris`.

use std::time::Duration;

use gridsmith_puzzles::tetris::{Options, Pieces, report, solve};
use gridsmith_run::Budget;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let pieces = Pieces::contest();
    let answer = solve(&pieces, Options::default(), &Budget::time(Duration::from_secs(3)))?;
    println!("{:.70}…", answer.record.to_string());
    print!("{}", report::solve(&pieces, &answer, false));
    Ok(())
}
