//! Reading what users bring, and writing so that nothing is lost.

pub mod answer;
pub mod checkpoint;
mod claim;
pub mod draft;
pub mod input;
pub mod output;
