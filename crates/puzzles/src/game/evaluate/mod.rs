//! The fast way to score: rules compiled to a program, which is run only where a move can reach.
//!
//! The model is [lowered](lower) to a [graph], and that is [linked](link) into a [program]. A [`State`] holds one
//! layout under it.

mod bounds;
mod graph;
mod link;
mod lower;
mod memory;
mod networks;
mod program;
mod run;
mod state;
mod tally;

pub use program::Program;
pub use state::State;

use super::rules::error::{Checked, Mistake};
use super::rules::limits::{NUMBERS, WORK};
use super::rules::model::Model;

/// A program for layouts of `tiles` that have only the parts that are `usable`. Circles are sought among all parts.
pub fn compile(model: &Model, is_usable: &[bool], tiles: usize) -> Checked<Program> {
    if is_usable.contains(&false) {
        lower::lower(model, &vec![true; is_usable.len()])?;
    }
    let program = link::link(&lower::lower(model, is_usable)?, model.parts.len())?;
    let (at, cells) = (model.goal.at, program.cells_per_tile().saturating_mul(tiles));
    Mistake::limit(at, cells, NUMBERS, "values to keep for a grid of this size")?;
    let work = program.routines.iter().map(|it| it.work).max().unwrap_or(0) + program.offsets.len();
    Mistake::limit(at, work.saturating_mul(tiles), WORK, "steps to score a grid of this size")?;
    Ok(program)
}
