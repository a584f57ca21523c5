//! The command as a user runs it.

mod desk;
mod plot;
mod reactor;
mod tetris;
