//! A kit for testing a fast evaluator against a plain referee, with proptest. It needs the feature `testing`.
//!
//! [`Strategies`] draws layouts, and shrinks one that shows a fault to a few parts. The [`Harness`] compares the two
//! judges on them. It also fails a run in which too few layouts were feasible: in a game with a hard constraint nearly
//! every random layout breaks it, and an evaluator that refused them all would pass.
//!
//! ```
//! use gridsmith_layout::testing::{Harness, Strategies};
//! use gridsmith_layout::{Game, Layouts, LocalRules, View};
//!
//! /// Cane grows beside water.
//! struct Farm;
//!
//! impl LocalRules for Farm {
//!     type Part = char;
//!     type Value = ();
//!     type Totals = [f64; 1];
//!
//!     fn parts(&self) -> Vec<char> {
//!         vec!['.', 'w', 'c']
//!     }
//!
//!     fn evaluate(&self, tile: &View<Self>) -> ((), [f64; 1]) {
//!         let grows = tile.part() == 'c' && tile.sides().iter().any(|side| side.is('w'));
//!         ((), [f64::from(grows)])
//!     }
//! }
//!
//! let game = Layouts::new([5, 5, 1], Farm).game()?;
//! let layouts = Strategies::new(game.space()).uniform();
//! let coverage = Harness::default().with_cases(20).check(&game, layouts)?;
//! assert_eq!(coverage.feasible, coverage.judged);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod harness;
mod replay;
mod shrink;
mod strategies;

pub use proptest;

pub use self::harness::{Coverage, Failure, Harness};
pub use self::replay::{Case, Fate, Step};
pub use self::strategies::Strategies;
