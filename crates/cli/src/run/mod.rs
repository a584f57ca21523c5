//! Running a search: its clock, signals and threads, and what is shown and saved on the way.

mod breeding;
mod live;
mod log;
pub mod machine;
mod session;
mod signals;
mod stream;
mod throttle;

pub use breeding::Breeding;
pub use session::Session;
pub use signals::{catch_signals, release_signals, survive_full_disks};
pub use stream::Stream;
pub use throttle::Throttle;
