//! `reactor list`.

use anyhow::Result;
use clap::Args;
use clap::builder::PossibleValuesParser;
use gridsmith_puzzles::reactor::report::{TABLES, list};

use crate::report::Report;
use crate::verb::{Needs, Verb};

#[derive(Args)]
pub struct List {
    /// Show only this table
    #[arg(value_parser = PossibleValuesParser::new(TABLES), ignore_case = true)]
    only: Option<String>,
    /// Print one JSON object, and nothing else
    #[arg(long)]
    json: bool,
}

impl Verb for List {
    fn needs(&self) -> Needs<'_> {
        Needs::default().json(self.json)
    }

    fn run(&self) -> Result<Report> {
        Ok(list(|name| self.only.as_ref().is_none_or(|only| only.eq_ignore_ascii_case(name)))
            .into())
    }
}
