//! `reactor check`.

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use gridsmith_puzzles::reactor::{
    self, Estimate, Evaluator, Outcome, bound, judge, layout_rows, read_layout,
};
use serde_json::{Value, json};

use super::in_words;
use super::source::{SaveOptions, Source};
use crate::files::input::{self, Limit};
use crate::options::Show;
use crate::report::Report;
use crate::verb::{Needs, Verb};
use crate::words::figure;

#[derive(Args)]
pub struct Check {
    /// A built-in name, or a TOML or JSON file; leave it out with --save
    #[arg(required_unless_present = "save")]
    scenario: Option<PathBuf>,
    /// A file with the map's rows, or - for standard input; with --save, the save's own by default
    #[arg(required_unless_present = "save")]
    layout: Option<PathBuf>,
    #[command(flatten)]
    save: SaveOptions,
    #[command(flatten)]
    show: Show,
}

impl Verb for Check {
    fn needs(&self) -> Needs<'_> {
        Needs::default()
            .input(self.scenario.as_deref())
            .input(self.layout.as_deref())
            .input(self.save.save.as_deref())
            .show(&self.show)
    }

    fn run(&self) -> Result<Report> {
        let (first, second, save) =
            (self.scenario.as_deref(), self.layout.as_deref(), self.save.save.as_deref());
        let (scenario_path, layout_path) = match save {
            None => (first, second),
            Some(_) if second.is_none() => (None, first),
            Some(_) => bail!("--save takes the place of the scenario: give only the layout"),
        };
        let Source { title, scenario, player } = Source::read(scenario_path, &self.save)?;
        let layout = match (layout_path, player) {
            (Some(path), _) => {
                input::read(path, Limit::Pasted, |text| read_layout(&scenario, text))?
            }
            (None, Some(player)) => player.layout,
            (None, None) => bail!("give a layout"),
        };

        let judged = judge(&scenario, &layout);
        let mut scene = reactor::scene(&scenario, &layout, judged.as_ref().ok());
        let (verdict, mut json) = match &judged {
            Ok(report) => (in_words(&report.outcome), fields(report)),
            Err(illegal) => (
                format!("cannot be built: {illegal}"),
                json!({"outcome": "illegal", "stable": false, "reason": illegal.to_string(), "power": null, "explosion": null}),
            ),
        };
        let is_accepted =
            matches!(Evaluator::new(&scenario).evaluate(&layout), Estimate::Accept(_));
        json["one_step"] = json!(if is_accepted { "accept" } else { "reject" });
        json["grid"] = json!(layout_rows(&scenario, &layout));

        scene.captions.push(format!("{title}: the layout {verdict}."));
        let score = judged.ok().and_then(|report| report.outcome.score());
        if let Some(power) = score.filter(|&power| power > 0.0) {
            let bound = bound(&scenario);
            scene.captions.push(format!(
                "That is {:.1}% of the counting bound, {}.",
                100.0 * power / bound,
                figure(bound)
            ));
        }
        Ok(Report::new(score.is_some(), scene, json))
    }
}

fn fields(report: &reactor::Report) -> Value {
    let settling = report.outcome.settling();
    let explosion = report.outcome.explosion().map(|explosion| {
        json!({"tick": explosion.tick, "x": explosion.x, "y": explosion.y, "part": explosion.part.symbol()})
    });
    json!({
        "outcome": report.outcome.name(),
        "stable": matches!(report.outcome, Outcome::Stable(_)),
        "power": settling.map(|settling| settling.power),
        "explosion": explosion,
        "first_powers": report.first_powers,
        "energy": report.energy,
        "end_heat": report.end_heat,
        "end_water": report.end_water,
        "heat_drift": settling.map(|settling| settling.heat_drift),
        "water_drift": settling.map(|settling| settling.water_drift),
        "ticks": report.timing.ticks,
        "window": report.timing.window,
        "loads": report.loads.rows().collect::<Vec<_>>(),
    })
}
