//! Reactor Idle (Baldurans, 2015): fill a map with heat cells, generators, pipes and pumps, for the
//! most power, profit or research that does not explode.
//!
//! ```
//! use gridsmith_puzzles::reactor::{Options, judge, layout_rows, read_scenario, solve};
//! use gridsmith_run::Budget;
//!
//! let scenario = read_scenario("terrain = ['...']\nparts = 's2'")?;
//! let answer = solve(&scenario, Options::default(), &Budget::work(5))?.unwrap();
//! assert_eq!(layout_rows(&scenario, answer.layout()), ["s2s"]);
//! assert_eq!(judge(&scenario, answer.layout())?.outcome.score(), Some(answer.power()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`report`] has what a player is told, with its picture and its JSON. An [`Adviser`] finds what to buy next.
//!
//! There are three judges. [`judge`] is the referee: the game's own tick, slow and final, which a
//! [`Simulation`] runs one at a time. The [`Evaluator`] takes one step, and is sure only when it rejects. The search has a tuned tick of its
//! own, and shows nothing that the referee has not passed.

mod advise;
mod answer;
mod bound;
mod evaluate;
mod format;
mod migration;
mod order;
mod presolve;
mod proofs;
mod referee;
pub mod report;
mod rules;
mod scene;
mod simulate;
mod solve;
#[cfg(feature = "testing")]
mod strategies;
mod tuned;

pub use advise::{Advice, AdviceOptions, Adviser};
pub use answer::Answer;
pub use bound::bound;
pub use evaluate::{Estimate, Evaluator, Rejection};
pub use format::{BuiltIn, Fault, ReadError, Save, layout_rows, read_layout, read_scenario};
pub use referee::{Explosion, Money, Outcome, Play, Report, Settling, Simulation, Takings, judge};
pub use rules::{
    Goal, Illegal, Item, Layout, Level, LevelError, Map, Numbers, Part, PartSet, Purchases, Reach,
    Research, Role, Scenario, ScenarioError, Selling, Terrain, Timing, Upgrade, Upgrades,
};
pub use scene::{colour, scene};
pub use solve::{Checkpoint, Options, Search, solve};
#[cfg(feature = "testing")]
pub use strategies::strategies;
#[cfg(feature = "testing")]
#[doc(hidden)]
pub use tuned::Tuned;

pub use crate::genetic::{GeneticSearch, Method, SearchError};
