//! `tetris tune`.

use std::time::Duration;

use anyhow::Result;
use clap::Args;
use gridsmith_puzzles::scene::Scene;
use gridsmith_puzzles::tetris::tune;
use serde_json::json;

use crate::options::Run;
use crate::report::Report;
use crate::run::{Chore, Session};
use crate::verb::{Needs, Verb};

#[derive(Args)]
#[command(mut_arg("out", |out| out.help("Keep the weights in this file").required(true)))]
pub struct Tune {
    /// Stop after this many games of 500 pieces; such a run repeats exactly
    #[arg(long, value_name = "N", help_heading = "Search")]
    lessons: Option<u64>,
    #[command(flatten)]
    run: Run,
    /// Print one JSON object, and nothing else
    #[arg(long, help_heading = "Output")]
    json: bool,
}

impl Verb for Tune {
    fn needs(&self) -> Needs<'_> {
        Needs::default().run(&self.run).json(self.json)
    }

    fn run(&self) -> Result<Report> {
        let session = Session::start(&self.run, self.lessons)?;
        let mut saving = Chore::every(Duration::from_secs(3));
        let weights = tune(self.run.seed, &session, |weights| {
            saving.if_due(|| session.improved(weights.to_bytes(), Scene::default));
        })?;
        let words = format!("Learned for {:.1} s.", session.seconds());
        Ok(session.finish(Report::words(true, [words], json!({})), Some(weights.to_bytes())))
    }
}
