//! Connectivity and cheapest paths on grids whose tiles have ports.
//!
//! ```
//! use gridsmith_grid::Layer;
//! use gridsmith_paths::{Labelling, Ports, Side::*, is_route};
//!
//! let rows = [[vec![East], vec![West, South]], [vec![East], vec![North]]];
//! let pipes = Layer::from_rows(rows.map(|row| row.map(Ports::from_iter)))?;
//! let [tap, drain, stray] = [(0, 0), (1, 1), (0, 1)].map(|(x, y)| pipes.size().tile(x, y).unwrap());
//! let mut labelling = Labelling::new();
//! labelling.label(&pipes);
//! assert!(!labelling.connects(tap, stray));
//! assert!(is_route(&pipes, &labelling.route(tap, drain).unwrap()));
//! # Ok::<(), gridsmith_grid::GridError>(())
//! ```
//!
//! | To find | Use |
//! |---|---|
//! | every network, and routes within them | [`Labelling`] |
//! | only which pairs are connected, fastest | [`Flood`] |
//! | networks by a rule of your own, with totals | [`Networks`] |
//! | the cheapest path, where turns and ports have prices | [`Router`] |

mod flood;
mod labelling;
mod networks;
mod ports;
mod router;

pub use flood::Flood;
pub use labelling::{Labelling, is_route};
pub use networks::Networks;
pub use ports::{Ports, Side};
pub use router::{Path, Router, Tolls};
