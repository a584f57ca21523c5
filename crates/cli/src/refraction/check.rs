//! `refraction check`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use gridsmith_puzzles::refraction::{for_each_answer, report, write_dot};

use super::task::TaskOptions;
use crate::files::input;
use crate::options::Show;
use crate::report::Report;

#[derive(Args)]
#[command(override_usage = "gridsmith refraction check [OPTIONS] <MISSION>... <ATOMS>")]
pub struct Check {
    /// The mission's files, and last the atoms: bare, or the output of clingo or `solve`. One may be - for standard input
    #[arg(required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    task: TaskOptions,
    /// Write the layout for Graphviz's `neato`
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    dot: Option<PathBuf>,
    #[command(flatten)]
    _show: Show,
}

impl Check {
    pub fn run(&self) -> Result<Report> {
        let files = self.files.split_last().filter(|(_, mission)| !mission.is_empty());
        let (answers, mission) = files.context("give the mission, and then the file of atoms")?;
        let (task, mut check) = (&self.task.read(mission)?, None::<report::Check>);
        let name = || input::name(answers);
        for_each_answer(input::open(answers).with_context(name)?, |atoms| match &mut check {
            Some(check) => check.add(&atoms),
            None => check = Some(report::Check::new(task, &atoms)),
        })
        .with_context(name)?;
        let check = check.context("there is no embedding")?;
        let mut report = Report::from(check.report());
        report.attach(&self.dot, || write_dot(task, check.layout()));
        Ok(report)
    }
}
