//! Running a search: its clock, signals and threads, and what is shown and saved on the way.

mod breeding;
mod throttle;
mod live;
mod log;
pub mod machine;
mod session;
mod signals;

pub use breeding::Breeding;
pub use throttle::Throttle;
pub use session::Session;
pub use signals::{catch_signals, release_signals, survive_full_disks};
