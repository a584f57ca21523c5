//! The pieces and the record that a player brings.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use gridsmith_puzzles::report::Report;
use gridsmith_puzzles::tetris::{Pieces, Submission, read_pieces, report};

use crate::files::input::{self, Limit};

#[derive(Args)]
pub struct Sequence {
    /// Another sequence of pieces, as letters; the last ends the game [default: the contest's]
    #[arg(long, value_name = "FILE")]
    pieces: Option<PathBuf>,
}

impl Sequence {
    pub fn read(&self) -> Result<Pieces> {
        let read = |path| input::read(path, Limit::Pasted, read_pieces);
        self.pieces.as_deref().map_or_else(|| Ok(Pieces::contest()), read)
    }
}

#[derive(Args)]
pub struct Game {
    /// A file of tokens such as N,C1,L1,D18, or - for standard input
    record: PathBuf,
    #[command(flatten)]
    pieces: Sequence,
}

impl Game {
    /// Gives what it has read, and the verdict.
    pub fn check(&self) -> Result<(Pieces, Submission, Report)> {
        let (pieces, path) = (self.pieces.read()?, &self.record);
        let record = input::read_bytes(path, Limit::Bulk, |it| Ok(Submission::from_bytes(&it)?))?;
        let report = report::check(&pieces, &record, &input::name(path));
        Ok((pieces, record, report))
    }
}
