//! Checkpoints on disk. Under MPI the leader reads the file for all.

use std::fs::File;
use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Result, ensure};
use gridsmith_puzzles::checkpoint;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::draft::Draft;
use super::output;
use crate::ranks;

/// The search that is saved at `path`, if there is a file.
pub fn read<S: DeserializeOwned>(path: &Path, puzzle: &str) -> Result<Option<S>> {
    let body = ranks::share(|| {
        ensure!(!output::is_stream(path), "it is not a plain file");
        match File::open(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            file => Ok(Some(checkpoint::read_body(file?, puzzle)?)),
        }
    });
    Ok(body?.map(|body| checkpoint::parse_body(&body)).transpose()?)
}

pub fn write(path: &Path, puzzle: &str, search: impl Serialize) -> Result<()> {
    let mut draft = Draft::new(path);
    checkpoint::write(&mut draft, puzzle, &search)?;
    draft.commit()
}
