//! Designs a NuclearCraft reactor from its rules file in three seconds: `cargo run --release --example game`.

use std::time::Duration;

use gridsmith_puzzles::game::{BuiltIn, Options, Problem, Request, solve};
use gridsmith_run::Budget;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut request = Request::default();
    request.size = Some([6, 6, 4]);
    request.set.push(("fuel".into(), "HEU-235".into()));
    let problem = Problem::new(&"nuclearcraft".parse::<BuiltIn>()?.rules(), &request)?;
    let answer = solve(&problem, Options::default(), &Budget::time(Duration::from_secs(3)))?;
    println!("{}", problem.solved(&answer));
    Ok(())
}
