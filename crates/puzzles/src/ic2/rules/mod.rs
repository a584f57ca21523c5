//! The parts and their numbers, the designs that are made of them, and what a player asks of one.

pub(crate) mod brief;
pub(crate) mod change;
pub(crate) mod design;
mod gregtech;
mod materials;
mod numbers;
mod pack;
mod part;
mod role;
mod table;

pub use change::NumbersError;
pub use design::Regime;
pub use materials::{Prices, materials};
pub use numbers::Numbers;
pub use pack::{BASE_HULL, Pack, Rules};
pub use part::Part;
pub use role::{Fuel, Role};
