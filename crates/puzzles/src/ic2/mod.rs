//! The nuclear reactor of IndustrialCraft 2 (Experimental): a grid of rods, vents and exchangers that
//! has to shed all its heat.
//!
//! ```
//! use gridsmith_puzzles::ic2::{Brief, Options, Regime, Rules, endless, read_code, solve, write_code};
//! use gridsmith_run::Budget;
//!
//! let mut brief = Brief::default();
//! brief.columns = 3;
//! let answers = solve(&brief, Options::default(), &Budget::work(3))?;
//! let code = write_code(answers[0].design())?;
//!
//! let design = read_code(&code)?.design;
//! let run = endless(&design, &brief.pack, Rules::Game, Regime::AlwaysOn);
//! assert!(run.cycle().is_some_and(|cycle| cycle.rate >= 100.0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answer;
mod bound;
mod evaluate;
mod format;
mod presolve;
mod referee;
pub mod report;
mod request;
mod rules;
mod scene;
mod simulate;
mod solve;
#[cfg(feature = "testing")]
mod strategies;

pub use answer::Answer;
pub use bound::bound;
pub use evaluate::{Estimate, Evaluator};
pub use format::{
    CodeError, OutOfRange, Reading, Warning, read_code, read_design, read_numbers, write_code,
    write_hex,
};
pub use referee::{
    Breakage, Cycle, Endless, Failure, Output, Simulation, SlotRates, Swaps, Verdict, WholeRun,
    endless, heat_over_time, whole_run,
};
pub use request::{Request, RequestError};
pub use rules::brief::{Brief, Goal, Impossible, Swapping};
pub use rules::design::{COLUMNS, Design, Layout, Pulse, ROWS, SLOTS, SlotSettings};
pub use rules::{Fuel, Numbers, NumbersError, Pack, Part, Prices, Regime, Role, Rules, materials};
pub use scene::scene;
pub use solve::{Checkpoint, Options, Search, SearchError, solve};
#[cfg(feature = "testing")]
pub use strategies::strategies;

pub use crate::genetic::GeneticSearch;
