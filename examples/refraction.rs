//! Lays out a small mission: `cargo run --release --example refraction`.

use gridsmith_puzzles::refraction::{Grid, Options, Outcome, Task, read_mission, solve};
use gridsmith_run::Budget;

const MISSION: &str = "
    type(s,source; fork,splitter2; b(1..2),bender; join,combiner2; t,target; x(1..12),blocker).
    graph_edge(s,fork; fork,b(1..2); b(1..2),join; join,t).";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let grid = Grid::new(2, 5)?;
    let task = Task::new(read_mission(MISSION, grid, &[])?, grid);
    match solve(&task, Options::default(), &Budget::unlimited())? {
        Outcome::Satisfiable { embeddings, .. } => {
            embeddings[0].atoms.iter().for_each(|atom| println!("{atom}"))
        }
        Outcome::Unsatisfiable(reason) => println!("no embedding: {reason}"),
        Outcome::Unknown => println!("unknown"),
    }
    Ok(())
}
