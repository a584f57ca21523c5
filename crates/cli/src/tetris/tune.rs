//! `tetris tune`.

use anyhow::{Context, Result};
use clap::Args;
use gridsmith_puzzles::scene::Scene;
use gridsmith_puzzles::tetris::{Weights, tune};
use serde_json::json;

use crate::options::{Run, Show};
use crate::output;
use crate::report::{Report, Status};
use crate::session::Session;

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

impl Tune {
    pub fn run(self) -> Result<Status> {
        let path = self.run.out.as_deref().context("--out is needed")?;
        output::prepare(&[], &[Some(path), self.run.log.as_deref()])?;
        let session = Session::start(&self.run, self.lessons)?;
        let save = |weights: &Weights| output::replace(path, &weights.to_bytes());
        let weights = tune(self.run.seed, &session, |weights| {
            session.checkpoint_if_due(path, |_| save(weights));
        })?;
        save(&weights)?;
        let (mut scene, seconds) = (Scene::default(), session.seconds());
        scene.captions.push(format!("{seconds:.1} s. The weights are in {}.", path.display()));
        let report = Report { status: Status::Yes, scene, json: json!({ "seconds": seconds }) };
        session.finish(report, &Show { picture: None, json: self.json })
    }
}
