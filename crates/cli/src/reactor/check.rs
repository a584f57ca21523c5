//! `reactor check`.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use clap::Args;
use gridsmith_puzzles::reactor::read_layout;

use super::source::Source;
use crate::files::input::{self, Limit};
use crate::options::Show;
use crate::report::Report;

#[derive(Args)]
pub struct Check {
    /// A built-in name, or a TOML or JSON file; leave it out with --save
    #[arg(required_unless_present = "save")]
    scenario: Option<PathBuf>,
    /// A file with the map's rows, or with what `solve` printed or wrote, or - for standard input; with
    /// --save, the save's own by default
    #[arg(required_unless_present = "save")]
    layout: Option<PathBuf>,
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    _show: Show,
}

impl Check {
    pub fn run(&self) -> Result<Report> {
        let (scenario, layout) = match (&self.source.save, &self.layout) {
            (None, layout) => (self.scenario.as_deref(), layout),
            (Some(_), None) => (None, &self.scenario),
            _ => bail!("--save takes the place of the scenario: give only the layout"),
        };
        let problem = self.source.read(scenario)?;
        let layout = match layout {
            Some(path) => {
                input::read(path, Limit::Pasted, |it| read_layout(problem.scenario(), it))?
            }
            None => problem.own_layout().context("give a layout")?.clone(),
        };
        Ok(self.source.restrict(problem, Some(&layout))?.check(&layout).into())
    }
}
