//! The file in which a search is saved: a line of JSON that says what follows, and a line with the search.

use std::fs::File;
use std::io::{BufRead, BufReader, ErrorKind, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use gridsmith_puzzles::checksum;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::output;
use crate::ranks;

const VERSION: u32 = 1;
const LONGEST_HEAD: u64 = 1024;
const DAMAGED: &str = "it is damaged, or is no checkpoint";

/// What the first line of every format has.
#[derive(Deserialize)]
struct Format {
    gridsmith_checkpoint: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Head {
    gridsmith_checkpoint: u32,
    puzzle: String,
    /// The length and the checksum of all that follows the first line.
    bytes: u64,
    checksum: String,
}

impl Head {
    fn of(puzzle: &str, body: &[u8]) -> Self {
        let (bytes, checksum) = (body.len() as u64, format!("{:016x}", checksum(body)));
        Self { gridsmith_checkpoint: VERSION, puzzle: puzzle.into(), bytes, checksum }
    }
}

fn read_body(file: File, puzzle: &str) -> Result<Vec<u8>> {
    let (mut reader, mut line, mut body) = (BufReader::new(file), Vec::new(), Vec::new());
    reader.by_ref().take(LONGEST_HEAD).read_until(b'\n', &mut line)?;
    let version =
        serde_json::from_slice::<Format>(&line).ok().context(DAMAGED)?.gridsmith_checkpoint;
    ensure!(
        version == VERSION,
        "it is in format {version}, and this release reads format {VERSION}"
    );
    let head: Head = serde_json::from_slice(&line).ok().context(DAMAGED)?;
    ensure!(head.puzzle == puzzle, "it is for another puzzle, {:?}", head.puzzle);
    reader.take(head.bytes.saturating_add(1)).read_to_end(&mut body)?;
    let found = Head::of(puzzle, &body);
    ensure!(found.bytes == head.bytes, "it is damaged: it is cut short, or has been added to");
    ensure!(found.checksum == head.checksum, "it is damaged: it does not match its checksum");
    Ok(body)
}

/// The search that is saved at `path`, if there is a file.
pub fn read<S: DeserializeOwned>(path: &Path, puzzle: &str) -> Result<Option<S>> {
    let body = ranks::share(|| {
        ensure!(!output::is_stream(path), "it is not a plain file");
        match File::open(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            file => read_body(file?, puzzle).map(Some),
        }
    });
    body?.map(|body| serde_json::from_slice(&body).ok().context(DAMAGED)).transpose()
}

pub fn write(path: &Path, puzzle: &str, search: impl Serialize) -> Result<()> {
    let mut body = serde_json::to_vec(&search)?;
    body.push(b'\n');
    let head = serde_json::to_vec(&Head::of(puzzle, &body))?;
    output::replace(path, &[&head[..], b"\n", &body].concat())
}
