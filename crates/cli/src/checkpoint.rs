//! The file in which a search is saved: one JSON object, with its format's version.

use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};

use crate::output;

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Envelope<S> {
    gridsmith_checkpoint: u32,
    puzzle: String,
    search: S,
}

/// The search that is saved at `path`, if there is a file.
pub fn read<S: DeserializeOwned>(path: &Path, puzzle: &str) -> Result<Option<S>> {
    let bytes = crate::cluster::share(|| match std::fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        read => Ok(Some(read?)),
    });
    let Some(bytes) = bytes? else { return Ok(None) };
    let damaged = "it is damaged, or is no checkpoint";
    let head: Envelope<IgnoredAny> = serde_json::from_slice(&bytes).context(damaged)?;
    let version = head.gridsmith_checkpoint;
    ensure!(
        version == VERSION,
        "it is in format {version}, and this release reads format {VERSION}"
    );
    ensure!(head.puzzle == puzzle, "it is for another puzzle, {:?}", head.puzzle);
    Ok(Some(serde_json::from_slice::<Envelope<S>>(&bytes).context(damaged)?.search))
}

pub fn write(path: &Path, puzzle: &str, search: impl Serialize) -> Result<()> {
    let envelope = Envelope { gridsmith_checkpoint: VERSION, puzzle: puzzle.into(), search };
    output::replace(path, &serde_json::to_vec(&envelope)?)
}
