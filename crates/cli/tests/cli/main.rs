//! The command as a user runs it.

mod desk;
mod ic2;
mod modes;
mod peers;
mod plot;
mod railroads;
mod reactor;
mod refraction;
mod tetris;
