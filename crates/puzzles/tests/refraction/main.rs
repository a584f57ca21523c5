//! Refraction through its public interface.
#![cfg(feature = "refraction")]

mod answers;
mod brute_force;
mod formats;
mod planted;
mod referee;
mod reference;
mod report;
mod solver;

use gridsmith_puzzles::refraction::{Grid, Options, Outcome, Task, read_mission, solve};
use gridsmith_run::Budget;

fn task(mission: &str, dimensions: usize, width: u32) -> Task {
    let grid = Grid::new(dimensions, width).unwrap();
    Task::new(read_mission(mission, grid, &[]).unwrap(), grid)
}

fn outcome(task: &Task) -> Outcome {
    solve(task, Options::default(), &Budget::unlimited()).unwrap()
}

fn is_satisfiable(task: &Task) -> bool {
    matches!(outcome(task), Outcome::Satisfiable { .. })
}
