//! The one way in for a user's file.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use gridsmith_puzzles::text;

/// The most mebibytes that a file may have. A reader needs some tens of times as much memory.
#[derive(Clone, Copy)]
pub enum Limit {
    /// What people write or paste: scenarios, layouts, saves, codes, numbers and sequences of pieces.
    Pasted = 2,
    /// Missions, and Tetris weights.
    Made = 8,
    /// What can be as large as its grid or its game: worlds, solutions, atoms, records and tables.
    Bulk = 64,
}

/// How to call `path` in a message.
pub fn name(path: &Path) -> String {
    if is_standard_input(path) { "standard input".into() } else { path.display().to_string() }
}

pub fn is_standard_input(path: &Path) -> bool {
    path == Path::new("-")
}

/// Reads the file, or standard input for `-`, and parses it. Any error names the file.
pub fn read<T, E: Into<anyhow::Error>>(
    path: &Path,
    limit: Limit,
    parse: impl FnOnce(&str) -> Result<T, E>,
) -> Result<T> {
    read_bytes(path, limit, |bytes| {
        let text = text::decode(&bytes)?;
        drop(bytes);
        parse(&text).map_err(Into::into)
    })
}

/// The same for a file that is not text.
pub fn read_bytes<T>(
    path: &Path,
    limit: Limit,
    parse: impl FnOnce(Vec<u8>) -> Result<T>,
) -> Result<T> {
    crate::ranks::share(|| bytes(open(path)?, limit)).and_then(parse).with_context(|| name(path))
}

/// The file or standard input, for a reader that keeps to a limit of its own.
pub fn open(path: &Path) -> std::io::Result<Box<dyn Read>> {
    Ok(if is_standard_input(path) {
        Box::new(std::io::stdin())
    } else {
        Box::new(File::open(path)?)
    })
}

/// Reads on this rank alone.
pub(super) fn bytes(file: impl Read, limit: Limit) -> Result<Vec<u8>> {
    let mebibytes = limit as u64;
    let (mut bytes, most) = (Vec::new(), mebibytes << 20);
    file.take(most + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= most, "it is larger than the limit of {mebibytes} MiB");
    Ok(bytes)
}
