//! What a player is told: of a search, of a layout, of what to buy next, and of the game's tables.
//!
//! ```
//! use gridsmith_puzzles::reactor::read_layout;
//! use gridsmith_puzzles::reactor::report::Problem;
//!
//! let problem = Problem::read("Tiny", "terrain = ['...']\nparts = 's1'")?;
//! let report = problem.check(&read_layout(problem.scenario(), "s1s")?);
//! assert!(report.sentences[0].starts_with("Tiny: the layout explodes in tick 9"));
//! assert_eq!(report.json["explosion"]["x"], 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod advice;
mod changes;
mod check;
mod compare;
mod list;
mod money;
mod player;
mod problem;
mod search;

pub use self::advice::advised;
pub use self::list::{TABLES, list};
pub use self::problem::Problem;
use crate::report::Figure;

fn power_and_bound(power: f64, bound: f64) -> Vec<Figure> {
    vec![Figure::new("Power", power, "a tick"), Figure::new("Bound", bound, "a tick")]
}
