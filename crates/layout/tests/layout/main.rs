//! The engine, through its public interface.

mod games;
mod local;
mod resume;
mod search;
