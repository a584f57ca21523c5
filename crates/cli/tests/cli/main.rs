//! The command as a user runs it.

mod desk;
mod ic2;
mod modes;
mod plot;
mod railroads;
mod reactor;
mod tetris;
