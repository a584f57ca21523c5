//! The fast path: a board of bits, all its moves at once, and what a board is worth.

pub mod board;
pub mod counts;
pub mod features;
pub mod network;
pub mod placements;
pub mod promise;
pub mod shapes;
#[cfg(test)]
mod tests;
pub mod weights;
