//! `tetris tune`.

use std::time::Duration;

use anyhow::Result;
use clap::Args;
use gridsmith_puzzles::scene::Scene;
use gridsmith_puzzles::tetris::{Options, Pieces, Weights, solve, tune};
use gridsmith_run::Budget;
use serde_json::json;

use crate::files::answer::Score;
use crate::options::Run;
use crate::report::Report;
use crate::run::{Session, Throttle};
use crate::verb::{Needs, Verb};

#[derive(Args)]
#[command(mut_arg("out", |out| out.help("Keep the weights in this file").required(true)))]
pub struct Tune {
    /// Stop after this many games of 500 pieces; such a run repeats exactly
    #[arg(long, alias = "lessons", value_name = "N", help_heading = "Search")]
    episodes: Option<u64>,
    #[command(flatten)]
    run: Run,
    /// Print one JSON object, and nothing else
    #[arg(long, help_heading = "Output")]
    json: bool,
}

/// What a file of weights scores in the contest's game, with a beam narrow enough to take under a second.
fn score(file: &[u8]) -> Option<Score> {
    let weights = Weights::from_bytes(file).ok()?;
    let options = Options::default().with_weights(&weights).with_effort(8);
    let game = solve(&Pieces::contest(), options, &Budget::unlimited()).ok()?.report;
    Some([game.score as f64, game.locked as f64])
}

impl Verb for Tune {
    fn needs(&self) -> Needs<'_> {
        Needs::default().run(&self.run).json(self.json)
    }

    fn run(&self) -> Result<Report> {
        let session = Session::start(&self.run, self.episodes, Box::new(score))?;
        let mut saving = Throttle::every(Duration::from_secs(3));
        let weights = tune(self.run.seed, &session, |weights| {
            saving.if_due(|| session.improved(weights.to_bytes(), Scene::default));
        })?;
        let words = format!("Learned for {:.1} s.", session.seconds());
        Ok(session.finish(Report::words(true, [words], json!({})), Some(weights.to_bytes())))
    }
}
