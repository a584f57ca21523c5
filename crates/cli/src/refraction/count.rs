//! `refraction count`.

use std::time::Duration;

use anyhow::Result;
use clap::Args;
use gridsmith_puzzles::refraction::{count, count_beam_sets};
use gridsmith_puzzles::scene::Scene;
use serde_json::json;

use super::task::TaskOptions;
use crate::options::{Run, Show, count_up_to, duration};
use crate::report::{Report, Status};
use crate::session::Session;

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
    /// How many threads first look for one embedding [default: all that the machine offers]
    #[arg(long, value_name = "N", value_parser = count_up_to(1024))]
    threads: Option<usize>,
    /// Print one JSON object, and nothing else
    #[arg(long)]
    json: bool,
}

impl Count {
    pub fn run(self) -> Result<Status> {
        let task = &self.task.read()?;
        let run =
            Run { time: Some(self.time), seed: 1, threads: self.threads, out: None, log: None };
        let session = Session::start(&run, None)?;
        let count = if self.project { count_beam_sets } else { count }(task, &session)?
            .map(|it| it.to_string());
        let (status, verdict, result) = match count.as_deref() {
            None => (Status::No, "UNKNOWN", "unknown"),
            Some("0") => (Status::No, "UNSATISFIABLE", "unsat"),
            Some(_) => (Status::Yes, "SATISFIABLE", "sat"),
        };
        let unknown = || {
            "The count was stopped before it was whole; try a longer --time or a smaller grid."
                .into()
        };
        let mut scene = Scene::default();
        scene.captions = vec![
            verdict.into(),
            String::new(),
            count.as_ref().map_or_else(unknown, |it| format!("Models       : {it}")),
        ];
        let json = json!({ "count": count, "result": result, "seconds": session.seconds() });
        session.finish(Report { status, scene, json }, &Show { picture: None, json: self.json })
    }
}
