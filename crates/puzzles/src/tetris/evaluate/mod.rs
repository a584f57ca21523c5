//! The fast path: a board of bits, all its moves at once, and what a board is worth.

pub mod board;
pub mod features;
pub mod network;
pub mod places;
pub mod plan;
pub mod promise;
pub mod shapes;
#[cfg(test)]
mod tests;
pub mod weights;
