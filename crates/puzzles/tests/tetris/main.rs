//! Tetris through its public interface.
#![cfg(feature = "tetris")]

mod referee;
mod reference;
mod reports;
mod search;
mod submissions;
