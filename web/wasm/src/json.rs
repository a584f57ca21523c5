//! Requests and replies as JSON, and errors as messages.

use std::error::Error;

use serde::Serialize;
use serde::de::DeserializeOwned;

/// An error is a message for the player.
pub type Result<T, E = Box<dyn Error>> = std::result::Result<T, E>;

pub fn unknown(method: &str) -> Box<dyn Error> {
    format!("there is no method {method:?}").into()
}

pub fn ensure_size(file: &[u8], mebibytes: usize) -> Result<()> {
    if file.len() > mebibytes << 20 {
        return Err(format!("it is larger than the limit of {mebibytes} MiB").into());
    }
    Ok(())
}

pub fn to_json(value: impl Serialize) -> Result<String> {
    Ok(serde_json::to_string(&value)?)
}

/// Runs `method` from JSON to JSON.
pub fn reply<A: DeserializeOwned, R: Serialize>(
    argument: &[u8],
    method: impl FnOnce(A) -> Result<R>,
) -> Result<String> {
    to_json(method(serde_json::from_slice(argument)?)?)
}
