//! The command as a user runs it.

mod desk;
mod ic2;
mod plot;
mod reactor;
mod tetris;
