//! The file in which a search is saved: a line of JSON that says what follows, and a line with the search.
//!
//! ```
//! use gridsmith_puzzles::checkpoint;
//!
//! let mut file = Vec::new();
//! checkpoint::write(&mut file, "sums", &[1, 2])?;
//! assert_eq!(checkpoint::read::<Vec<u8>>(&file[..], "sums")?, [1, 2]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! For a puzzle's `Search`, the name is its `PUZZLE` and the value its `checkpoint()`.

use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::checksum::Checksum;

/// The format that is written. Each puzzle reads the searches of all earlier ones too.
const FORMAT: u32 = 2;
const LONGEST_HEAD: u64 = 1024;

/// Why a file cannot be read as a checkpoint.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CheckpointError {
    /// The reader failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It does not start as a checkpoint does.
    #[error("the file is damaged, or is no checkpoint")]
    NoCheckpoint,
    /// It is of a later release.
    #[error("the checkpoint is in format {0}, and this release reads formats up to {FORMAT}")]
    Format(u32),
    /// It is of this other puzzle.
    #[error("the checkpoint is for another puzzle, {0:?}")]
    OtherPuzzle(String),
    /// It is not as long as its first line says.
    #[error("the checkpoint is damaged: it is cut short, or has been added to")]
    Length,
    /// It has been changed.
    #[error("the checkpoint is damaged: it does not match its checksum")]
    Checksum,
    /// It is whole, but does not hold a search.
    #[error("the checkpoint is damaged: its second line holds no search")]
    Contents,
}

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
    fn new(puzzle: &str, body: Checksum) -> Self {
        let (bytes, checksum) = (body.bytes, format!("{:016x}", body.hash));
        Self { gridsmith_checkpoint: FORMAT, puzzle: puzzle.into(), bytes, checksum }
    }
}

fn write_line(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    out.write_all(b"\n")
}

/// Writes `search` as a checkpoint of `puzzle`. It serialises twice, first for the checksum, and so needs no
/// memory for the text.
pub fn write(out: impl Write, puzzle: &str, search: &impl Serialize) -> io::Result<()> {
    let (mut out, mut body) = (BufWriter::new(out), Checksum::new());
    write_line(&mut body, search)?;
    write_line(&mut out, &Head::new(puzzle, body))?;
    write_line(&mut out, search)?;
    out.flush()
}

/// Reads a checkpoint of `puzzle`, for that puzzle's `Search::resume`.
pub fn read<C: DeserializeOwned>(file: impl Read, puzzle: &str) -> Result<C, CheckpointError> {
    parse_body(&read_body(file, puzzle)?)
}

/// The first half of [`read`]: the second line, checked against the first, for a caller who passes it on.
pub fn read_body(file: impl Read, puzzle: &str) -> Result<Vec<u8>, CheckpointError> {
    let (mut reader, mut line, mut body) = (BufReader::new(file), Vec::new(), Vec::new());
    reader.by_ref().take(LONGEST_HEAD).read_until(b'\n', &mut line)?;
    let Format { gridsmith_checkpoint: format } =
        serde_json::from_slice(&line).or(Err(CheckpointError::NoCheckpoint))?;
    if !(1..=FORMAT).contains(&format) {
        return Err(CheckpointError::Format(format));
    }
    let head: Head = serde_json::from_slice(&line).or(Err(CheckpointError::NoCheckpoint))?;
    if head.puzzle != puzzle {
        return Err(CheckpointError::OtherPuzzle(head.puzzle));
    }
    reader.take(head.bytes.saturating_add(1)).read_to_end(&mut body)?;
    let found = Head::new(puzzle, Checksum::of(&body));
    if found.bytes != head.bytes {
        Err(CheckpointError::Length)
    } else if found.checksum != head.checksum {
        Err(CheckpointError::Checksum)
    } else {
        Ok(body)
    }
}

/// The second half of [`read`].
pub fn parse_body<C: DeserializeOwned>(body: &[u8]) -> Result<C, CheckpointError> {
    serde_json::from_slice(body).or(Err(CheckpointError::Contents))
}
