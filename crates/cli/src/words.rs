//! Numbers in words.

pub use gridsmith_puzzles::figures::{counted, figure, grouped};
