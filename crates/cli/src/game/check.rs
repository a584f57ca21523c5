//! `game check`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::source::{Source, read_layout};
use crate::options::Show;
use crate::report::Report;

#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    source: Source,
    /// A file with rows of symbols, with what `solve` printed or wrote, or with a planner's JSON; or - for standard input
    layout: PathBuf,
    /// Show this value of the rules on every tile. May be repeated
    #[arg(long = "show", value_name = "VALUE", value_delimiter = ',')]
    values: Vec<String>,
    #[command(flatten)]
    _show: Show,
}

impl Check {
    pub fn run(&self) -> Result<Report> {
        let rules = self.source.rules()?;
        let layout = read_layout(&rules, &self.layout)?;
        let problem = self.source.problem(&rules, Some(&layout))?;
        let mut report = Report::from(problem.check(&layout, &self.values)?);
        report.attach(&self.source.planner, || problem.planner_file(&layout));
        Ok(report)
    }
}
