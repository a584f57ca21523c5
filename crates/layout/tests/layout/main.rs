//! The engine, through its public interface.

mod games;
mod kit;
mod local;
mod resume;
mod search;
