//! Reading what users bring, and writing so that nothing is lost.

pub mod checkpoint;
pub mod input;
pub mod output;
