//! The game's parts, upgrades and maps, and the problems that are made of them.
//! The facts are those of Reactor Idle 1.11, by Baldurans.

mod buildings;
pub(crate) mod flag;
mod goal;
mod item;
mod maps;
mod numbers;
mod part_set;
mod parts;
mod prices;
mod purchases;
mod research;
pub(crate) mod scenario;
mod stored;
pub(crate) mod timing;
mod upgrades;

pub use goal::{Goal, Selling};
pub(crate) use item::Cost;
pub use item::{Item, Level, LevelError};
pub use maps::{Map, Terrain};
pub use numbers::Numbers;
pub use part_set::PartSet;
pub use parts::{Part, Reach, Role};
pub use purchases::Purchases;
pub use research::Research;
pub use scenario::{Illegal, Layout, Scenario, ScenarioError};
pub use timing::Timing;
pub use upgrades::{Upgrade, Upgrades};

/// The share of its heat that a heat sink loses in each tick.
pub(crate) const SINK_LOSS: f64 = 0.05;
/// In each tick the heat pipes act this many times forwards and backwards.
pub(crate) const MIXING_ROUNDS: usize = 6;
