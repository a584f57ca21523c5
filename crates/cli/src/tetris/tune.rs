//! `tetris tune`.

use std::time::Duration;

use anyhow::Result;
use clap::Args;
use gridsmith_puzzles::scene::Scene;
use gridsmith_puzzles::tetris::{report, tune};

use crate::files::answer::referee;
use crate::options::{Json, Run};
use crate::report::Report;
use crate::run::{Session, Throttle};

#[derive(Args)]
#[command(mut_arg("out", |out| out.help("Keep the weights in this file").required(true)))]
pub struct Tune {
    /// Stop after this many games of 500 pieces; such a run repeats exactly
    #[arg(long, alias = "lessons", value_name = "N", help_heading = "Search")]
    episodes: Option<u64>,
    #[command(flatten)]
    run: Run,
    #[command(flatten)]
    _json: Json,
}

impl Tune {
    pub fn run(&self) -> Result<Report> {
        let session = Session::start(&self.run, self.episodes, referee(report::score_weights))?;
        let mut saving = Throttle::every(Duration::from_secs(3));
        let weights = tune(self.run.seed, &session, |weights| {
            saving.if_due(|| session.improved(weights.to_bytes(), Scene::default));
        })?;
        let mut report = Report { answer: Some(weights.to_bytes()), ..Report::default() };
        report.scene.captions.push(format!("Learned for {:.1} s.", session.seconds()));
        Ok(session.finish(report))
    }
}
