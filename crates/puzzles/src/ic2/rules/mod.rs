//! The parts and their numbers.

mod materials;
mod numbers;
mod pack;
mod part;
mod table;

pub use materials::{Prices, materials};
pub use numbers::Numbers;
pub use pack::{BASE_HULL, Pack, Rules};
pub use part::{Fuel, Part, Role};
