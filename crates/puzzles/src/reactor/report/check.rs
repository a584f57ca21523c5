//! The report of a layout that a player brings.

use serde_json::{Value, json};

use super::{Problem, power_and_bound};
use crate::figures::figure;
use crate::reactor::{self, Estimate, Evaluator, Layout, bound, judge, layout_rows, scene};
use crate::report::Report;

impl Problem {
    /// Runs `layout` past the referee, and says how much it makes, or where and when it fails.
    pub fn check(&self, layout: &Layout) -> Report {
        let Self { title, scenario, .. } = self;
        let judged = judge(scenario, layout);
        let (ending, mut json) = match &judged {
            Ok(run) => (run.outcome.to_string(), fields(run)),
            Err(illegal) => (
                format!("cannot be built: {illegal}"),
                json!({
                    "outcome": "illegal",
                    "stable": false,
                    "reason": illegal.to_string(),
                    "power": null,
                    "explosion": null,
                }),
            ),
        };
        json["grid"] = json!(layout_rows(scenario, layout));
        json["one_step"] = match Evaluator::new(scenario).evaluate(layout) {
            Estimate::Accept(_) => json!("accept"),
            Estimate::Reject(_) => json!("reject"),
        };

        let run = judged.as_ref().ok();
        let score = run.and_then(|run| run.outcome.score());
        let mut report = Report::new(score.is_some(), scene(scenario, layout, run), json);
        report.warnings.clone_from(&self.warnings);
        report.sentences.push(format!("{title}: the layout {ending}."));
        if let Some(power) = score.filter(|&power| power > 0.0) {
            let bound = bound(scenario);
            report.figures = power_and_bound(power, bound);
            let (share, bound) = (100.0 * power / bound, figure(bound));
            report.sentences.push(format!("That is {share:.1}% of the counting bound, {bound}."));
        }
        report
    }
}

fn fields(run: &reactor::Report) -> Value {
    let settling = run.outcome.settling();
    let explosion = run.outcome.explosion();
    json!({
        "outcome": run.outcome.name(),
        "stable": run.outcome.score().is_some(),
        "power": settling.map(|settling| settling.power),
        "explosion": explosion
            .map(|it| json!({"tick": it.tick, "x": it.x, "y": it.y, "part": it.part.symbol()})),
        "first_powers": run.first_powers,
        "energy": run.energy,
        "end_heat": run.end_heat,
        "end_water": run.end_water,
        "heat_drift": settling.map(|settling| settling.heat_drift),
        "water_drift": settling.map(|settling| settling.water_drift),
        "ticks": run.timing.ticks,
        "window": run.timing.window,
        "loads": run.loads.rows().collect::<Vec<_>>(),
    })
}
