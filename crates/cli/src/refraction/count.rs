//! `refraction count`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use gridsmith_puzzles::refraction::report;

use super::task::TaskOptions;
use crate::options::{Json, Run, count_up_to, duration};
use crate::report::Report;
use crate::run::Session;

#[derive(Args)]
pub struct Count {
    /// One or more files of clingo facts, or - for standard input
    #[arg(required = true)]
    mission: Vec<PathBuf>,
    #[command(flatten)]
    task: TaskOptions,
    /// Count the different sets of beams, extra ones included
    #[arg(long)]
    project: bool,
    /// Give up after this long: 90, 30s, 5m or 2h
    #[arg(long, value_parser = duration, default_value = "60s")]
    time: Duration,
    /// Taken as for `solve`; the count does not depend on it
    #[arg(long, value_name = "N", default_value_t = 1, hide = true)]
    seed: u64,
    /// Taken as by clingo, where 0 asks for all
    #[arg(short = 'n', long, value_parser = ["0"], hide = true)]
    models: Option<String>,
    /// How many threads first look for one embedding [default: all that the machine offers]
    #[arg(long, value_name = "N", value_parser = count_up_to(1024))]
    threads: Option<usize>,
    #[command(flatten)]
    _json: Json,
}

impl Count {
    pub fn run(&self) -> Result<Report> {
        let task = &self.task.read(&self.mission)?;
        let Self { time, seed, threads, .. } = *self;
        let run = Run { time: Some(time), seed, threads, ..Run::default() };
        let session = Session::start(&run, None, Box::new(|_| None))?;
        let count = if self.project { report::count_beam_sets } else { report::count };
        let report = count(task, &session)?;
        Ok(session.finish(report))
    }
}
