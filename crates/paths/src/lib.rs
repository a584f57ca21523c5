#![doc = include_str!("../README.md")]
#![warn(missing_debug_implementations)]

mod chokepoints;
mod flood;
mod junctions;
mod labelling;
mod networks;
mod pathfinder;
mod ports;
mod router;
mod undoable;

pub use gridsmith_grid as grid;

pub use chokepoints::{Chokepoints, Cuts};
pub use flood::Flood;
pub use junctions::{Junction, JunctionLabelling};
pub use labelling::{Labelling, is_route};
pub use networks::Networks;
pub use pathfinder::{Pathfinder, Reach, Route};
pub use ports::{Ports, Side, are_connected};
pub use router::{Router, TolledRoute, Tolls};
pub use undoable::{Mark, UndoableNetworks};
