//! The crate's promises, through its public interface.

#[cfg(feature = "serde")]
mod distributed;
mod driver;
mod encodings;
mod evolution;
mod objectives;
mod presets;
