#![doc = include_str!("../README.md")]

mod budget;
mod control;
mod random;
mod split_mix;

pub use budget::{Budget, StopFlag};
pub use control::{Control, Progress, StopReason};
pub use random::{Random, Streams};
pub use split_mix::SplitMix64;
