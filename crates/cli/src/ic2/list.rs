//! `ic2 list`.

use anyhow::Result;
use clap::Args;
use gridsmith_puzzles::ic2::report;

use super::numbers::PackOptions;
use crate::report::Report;
use crate::verb::{Needs, Verb};

#[derive(Args)]
pub struct List {
    #[command(flatten)]
    pack: PackOptions,
    /// Print one JSON object, and nothing else
    #[arg(long)]
    json: bool,
}

impl Verb for List {
    fn needs(&self) -> Needs<'_> {
        Needs::default().input(self.pack.numbers.as_deref()).json(self.json)
    }

    fn run(&self) -> Result<Report> {
        Ok(report::parts(&self.pack.read()?, self.pack.rules()).into())
    }
}
