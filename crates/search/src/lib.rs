//! Searches for problems that are a sequence of moves. Describe yours as a [`Problem`], and pick a
//! method.
//!
//! ```
//! use gridsmith_run::Budget;
//! use gridsmith_search::{Beam, Problem, Search};
//!
//! /// Pack the most weight into 100. A state is the items decided, and the weight packed.
//! struct Pack([i32; 6]);
//!
//! impl Problem for Pack {
//!     type State = (usize, i32);
//!     type Move = bool;
//!
//!     fn start(&self) -> (usize, i32) { (0, 0) }
//!     fn depth(&self) -> usize { self.0.len() }
//!     fn moves(&self, &(item, load): &(usize, i32), mut offer: impl FnMut(bool, i32)) {
//!         offer(false, 0);
//!         if load + self.0[item] <= 100 { offer(true, 0) }
//!     }
//!     fn play(&self, &(item, load): &(usize, i32), take: bool) -> (usize, i32) {
//!         (item + 1, load + if take { self.0[item] } else { 0 })
//!     }
//!     fn rank(&self, state: &(usize, i32)) -> i32 { state.1 }
//!     fn key(&self, state: &(usize, i32)) -> u64 { state.1 as u64 }
//! }
//!
//! let pack = Pack([60, 47, 31, 29, 22, 5]);
//! let mut search = Beam::default().width(20).start(&pack);
//! search.run(&Budget::default());
//! assert_eq!(search.line(), [false, true, true, false, true, false]);
//! ```
//!
//! | Method | Each step | Effort |
//! |---|---|---|
//! | [`Greedy`] | takes the move with the best rank | none |
//! | [`LookAhead`] | searches the best few moves depth first, afresh | its depth |
//! | [`MonteCarlo`] | plays on at random, and follows the best play-out | its play-outs |
//! | [`Beam`] | keeps many states, and moves them all | its width |
//!
//! An effort that you do not fix is set, step by step, to finish as the budget ends. The unit of work
//! is one state ranked. With a fixed effort or a budget of work, the answer is the same on any
//! number of threads.

mod beam;
mod greedy;
mod look_ahead;
mod monte_carlo;
mod pace;
mod problem;
mod retreat;
mod search;
mod walk;
mod workers;

pub use beam::{Beam, BeamSearch, Candidate};
pub use greedy::Greedy;
pub use look_ahead::LookAhead;
pub use monte_carlo::MonteCarlo;
pub use problem::Problem;
pub use search::Search;
