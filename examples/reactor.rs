//! Solves a Reactor Idle scenario in three seconds: `cargo run --release --example reactor [NAME [FOLDER]]`.
//! In FOLDER it leaves the pictures, the JSON and a checkpoint from which the command can carry on.

use std::fs::{self, File};
use std::path::PathBuf;
use std::time::Duration;

use gridsmith_puzzles::checkpoint;
use gridsmith_puzzles::reactor::report::Problem;
use gridsmith_puzzles::reactor::{BuiltIn, GeneticSearch, Options, Search};
use gridsmith_run::Budget;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let name = std::env::args().nth(1).unwrap_or("village-gas".into());
    let problem = Problem::from(name.parse::<BuiltIn>()?);
    let mut search = Search::new(problem.scenario(), Options::default())?;
    let reason = search.run(&Budget::time(Duration::from_secs(3)));
    let report = problem.solved(search.best(), reason);
    println!("{report}");

    if let Some(folder) = std::env::args().nth(2).map(PathBuf::from) {
        fs::write(folder.join("layout.svg"), report.picture().to_svg())?;
        fs::write(folder.join("layout.png"), report.picture().to_png()?)?;
        fs::write(folder.join("layout.json"), report.json.to_string())?;
        let file = File::create(folder.join("search.checkpoint"))?;
        checkpoint::write(file, Search::PUZZLE, &search.checkpoint())?;
    }
    Ok(())
}
