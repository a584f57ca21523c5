//! Running a search: its clock and threads, and what is shown and saved on the way.

mod breeding;
mod live;
mod log;
mod session;
mod stream;
mod throttle;

pub use breeding::Breeding;
pub use session::Session;
pub use stream::Stream;
pub use throttle::Throttle;
