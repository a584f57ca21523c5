//! Solves a Reactor Idle scenario in three seconds: `cargo run --release --example reactor [NAME [FOLDER]]`.
//! In FOLDER it leaves the pictures, the JSON and a checkpoint from which the command can carry on.

use std::error::Error;
use std::fs::{self, File};
use std::path::Path;
use std::time::Duration;

use gridsmith_puzzles::checkpoint;
use gridsmith_puzzles::reactor::report::Problem;
use gridsmith_puzzles::reactor::{BuiltIn, GeneticSearch, Options, Search};
use gridsmith_run::Budget;

fn solve(name: &str, budget: &Budget, folder: Option<&Path>) -> Result<(), Box<dyn Error>> {
    let problem = Problem::from(name.parse::<BuiltIn>()?);
    let mut search = Search::new(problem.scenario(), Options::default())?;
    let reason = search.run(budget);
    let report = problem.solved(search.best(), reason);
    println!("{report}");

    let Some(folder) = folder else { return Ok(()) };
    fs::write(folder.join("layout.svg"), report.picture().to_svg())?;
    fs::write(folder.join("layout.png"), report.picture().to_png()?)?;
    fs::write(folder.join("layout.json"), report.json.to_string())?;
    let file = File::create(folder.join("search.checkpoint"))?;
    Ok(checkpoint::write(file, Search::PUZZLE, &search.checkpoint())?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let (name, folder) = (arguments.next().unwrap_or("village-gas".into()), arguments.next());
    solve(&name, &Budget::time(Duration::from_secs(3)), folder.as_deref().map(Path::new))
}

#[test]
fn the_four_files_tell_of_one_answer() -> Result<(), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    solve("island-solar", &Budget::work(3), Some(folder.path()))?;
    let read = |name| fs::read(folder.path().join(name));

    let scenario = "island-solar".parse::<BuiltIn>()?.scenario();
    let saved = checkpoint::read(&read("search.checkpoint")?[..], Search::PUZZLE)?;
    let power = Search::resume(&scenario, saved)?.best().ok_or("no answer")?.power();
    let json: serde_json::Value = serde_json::from_slice(&read("layout.json")?)?;
    assert!(power > 0.0 && json["power"] == power);
    assert!(
        String::from_utf8(read("layout.svg")?)?.contains(&gridsmith_draw::figures::figure(power))
    );
    assert!(read("layout.png")?.starts_with(b"\x89PNG"));
    Ok(())
}
