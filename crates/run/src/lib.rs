//! What every search shares: a [`Control`] that says when to stop, and seeded [`Random`] streams.
//!
//! ```
//! use gridsmith_run::{Budget, Control, Random};
//!
//! let budget = Budget::work(100);
//! let mut random = Random::new(7);
//! let (mut work, mut best) = (0, 0);
//! while !budget.is_over(work) {
//!     best = best.max(random.below(1000));
//!     work += 1;
//! }
//! assert_eq!(work, 100);
//! assert!(best > 900);
//! ```

mod budget;
mod control;
mod random;

pub use budget::{Budget, StopFlag};
pub use control::{Control, Progress};
pub use random::Random;
