//! Refraction: lay a mission's laser pieces out on a grid so that all its beams exist, or prove that it
//! cannot be done.
//!
//! ```
//! use gridsmith_puzzles::refraction::{Grid, Options, Outcome, Task, count, read_mission, solve};
//! use gridsmith_run::Budget;
//!
//! let text = "type(s,source). type(b,bender). type(t,target). graph_edge(s,b; b,t).";
//! let task = Task::new(read_mission(text, Grid::default(), &[])?, Grid::default());
//! let outcome = solve(&task, Options::default(), &Budget::unlimited())?;
//! assert!(matches!(outcome, Outcome::Satisfiable { .. }));
//! assert_eq!(count(&task, &Budget::unlimited())?, Some(16_200_u32.into()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod count;
mod enumerate;
mod evaluate;
mod format;
mod referee;
pub mod report;
mod rules;
mod scene;
mod solve;

pub use count::{count, count_beam_sets};
pub use evaluate::TaskError;
pub use format::{
    Constant, ENCODING, Fault, InFile, MAX_FACTS, MAX_NESTING, Overrides, for_each_answer,
    read_answers, read_atoms, read_mission, read_pin, read_pins, read_task, write_dot,
};
pub use referee::{Layout, Rule, Violation, judge};
pub use rules::{
    Atom, Cell, Grid, GridError, Kind, MAX_DIMENSIONS, MAX_WIDTH, Mission, Piece, Sense, Side,
    Symmetry, Task, Warning, Wishes,
};
pub use scene::scene;
pub use solve::{Embedding, Options, Outcome, Reason, Summary, solve, solve_each};

/// Serialises each type as the text that it displays, which for atoms and sides is clingo's.
macro_rules! serialize_as_text {
    ($($kind:ty),*) => {$(
        impl serde::Serialize for $kind {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }
    )*};
}

serialize_as_text!(Atom, Constant, Reason, Side, Symmetry);
