//! `refraction count`.

use std::time::Duration;

use anyhow::Result;
use clap::Args;
use gridsmith_puzzles::refraction::{count, count_beam_sets};
use serde_json::json;

use super::task::TaskOptions;
use crate::options::{Run, count_up_to, duration};
use crate::report::Report;
use crate::run::Session;
use crate::verb::{Needs, Verb};

#[derive(Args)]
pub struct Count {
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
    /// How many threads first look for one embedding [default: all that the machine offers]
    #[arg(long, value_name = "N", value_parser = count_up_to(1024))]
    threads: Option<usize>,
    /// Print one JSON object, and nothing else
    #[arg(long)]
    json: bool,
}

impl Verb for Count {
    fn needs(&self) -> Needs<'_> {
        Needs::default().input(&*self.task.mission).json(self.json)
    }

    fn run(&self) -> Result<Report> {
        let task = &self.task.read()?;
        let run = Run {
            time: Some(self.time),
            seed: self.seed,
            threads: self.threads,
            out: None,
            log: None,
        };
        let session = Session::start(&run, None, Box::new(|_| None))?;
        let count = if self.project { count_beam_sets } else { count }(task, &session)?
            .map(|it| it.to_string());
        let (status, verdict, result) = match count.as_deref() {
            None => (false, "UNKNOWN", "unknown"),
            Some("0") => (false, "UNSATISFIABLE", "unsat"),
            Some(_) => (true, "SATISFIABLE", "sat"),
        };
        let unknown = || {
            "The count was stopped before it was whole; try a longer --time or a smaller grid."
                .into()
        };
        let lines = [
            verdict.into(),
            String::new(),
            count.as_ref().map_or_else(unknown, |it| format!("Models       : {it}")),
        ];
        let report = Report::words(status, lines, json!({ "count": count, "result": result }));
        Ok(session.finish(report, None::<String>))
    }
}
