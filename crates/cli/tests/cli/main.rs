//! The command as a user runs it.

mod checkpoints;
mod desk;
mod game;
mod ic2;
#[cfg(target_os = "linux")]
mod limits;
mod lost_work;
#[cfg(target_os = "linux")]
mod mishaps;
mod modes;
mod pasted;
mod peers;
mod plot;
mod railroads;
mod reactor;
mod refraction;
mod reports;
mod signatures;
mod tetris;
mod texts;
