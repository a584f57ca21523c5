//! `tetris check`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use gridsmith_puzzles::tetris::report;

use super::{Sequence, read_record};
use crate::files::input;
use crate::options::Show;
use crate::report::Report;
use crate::verb::{Needs, Verb};

#[derive(Args)]
pub struct Check {
    /// A file of tokens such as N,C1,L1,D18, or - for standard input
    record: PathBuf,
    #[command(flatten)]
    pieces: Sequence,
    #[command(flatten)]
    show: Show,
}

impl Verb for Check {
    fn needs(&self) -> Needs<'_> {
        Needs::default().input(&*self.record).input(self.pieces.path.as_deref()).show(&self.show)
    }

    fn run(&self) -> Result<Report> {
        let (pieces, record) = (self.pieces.read()?, read_record(&self.record)?);
        Ok(report::check(&pieces, &record, &input::name(&self.record)).into())
    }
}
