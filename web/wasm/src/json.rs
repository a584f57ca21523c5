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

/// The page's types leave only one way for a player's entry to be refused here: a number that its field cannot hold.
pub fn from_json<T: DeserializeOwned>(argument: &[u8]) -> Result<T> {
    serde_json::from_slice(argument).map_err(|error| {
        let complaint = error.to_string();
        let cause = complaint.rsplit_once(" at line ").map_or(&*complaint, |(cause, _)| cause);
        match cause.rsplit_once(", expected ") {
            Some((found, "usize" | "u32" | "u64")) => {
                let found = found.split('`').nth(1).unwrap_or("nothing");
                format!("expected a whole number from 0 to 4,294,967,295, but found {found}").into()
            }
            _ => cause.into(),
        }
    })
}

/// Runs `method` from JSON to JSON.
pub fn reply<A: DeserializeOwned, R: Serialize>(
    argument: &[u8],
    method: impl FnOnce(A) -> Result<R>,
) -> Result<String> {
    to_json(method(from_json(argument)?)?)
}
