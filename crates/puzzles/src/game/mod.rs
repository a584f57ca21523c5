//! Any game of parts on a grid, with its rules in a TOML file. The manual's `game.md` teaches the language.
//!
//! ```
//! use gridsmith_puzzles::game::{Options, Problem, Request, Rules, solve};
//! use gridsmith_run::Budget;
//!
//! let rules = Rules::read(
//!     r#"size = [3, 3]
//!     parts = { water.symbol = "w", cane.symbol = "c" }
//!     goal.maximise = "count(cane and any(around, water))""#,
//! )?;
//! let problem = Problem::new(&rules, &Request::default())?;
//! let answer = solve(&problem, Options::default(), &Budget::work(2))?.unwrap();
//! assert_eq!(answer.layout().to_string(), "ccc\ncwc\nccc\n");
//! assert_eq!(problem.judge(answer.layout())?.score, Some(8.0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! There are two judges. [`Problem::judge`] is the referee, which interprets each formula on each tile. A [`Problem`]
//! is also an evaluator for `gridsmith-layout`: its rules are compiled once, and run only where a move can reach. The
//! search shows nothing that the referee has not passed.

mod evaluate;
mod format;
mod judgement;
mod problem;
mod referee;
pub mod report;
mod request;
mod rules;
mod scene;
mod solve;

pub use evaluate::State;
pub use format::{BuiltIn, Layout, LayoutFault, Rules};
pub use gridsmith_layout::Axis;
pub use judgement::{Fault, FaultKind, Judgement};
pub use problem::Problem;
pub use request::{Area, ProblemError, Request};
pub use rules::error::{RulesError, RulesErrorKind};
pub use solve::{Answer, Checkpoint, Options, Search, solve};

pub use crate::genetic::{GeneticSearch, SearchError};
