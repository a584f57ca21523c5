//! `ic2 check`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use gridsmith_puzzles::ic2::report;

use super::limits::Problem;
use super::source;
use crate::options::Show;
use crate::report::Report;

#[derive(Args)]
pub struct Check {
    /// A code (erp=…, old hex or Talonius), a file with a code, a grid or slot lists, or - for standard input
    #[arg(value_name = "CODE-OR-FILE", allow_hyphen_values = true)]
    code: PathBuf,
    /// Start the hull at this heat, whatever the code says
    #[arg(long, value_name = "HEAT", value_parser = clap::value_parser!(u32).range(..=120_000))]
    hull_heat: Option<u32>,
    #[command(flatten)]
    problem: Problem,
    #[command(flatten)]
    _show: Show,
}

impl Check {
    pub fn run(&self) -> Result<Report> {
        let request = self.problem.request()?;
        let mut reading = source::read(&self.code, &request.pack)?;
        reading.design.hull_heat = self.hull_heat.unwrap_or(reading.design.hull_heat);
        Ok(report::check(reading, &request)?.into())
    }
}
