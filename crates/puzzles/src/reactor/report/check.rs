//! The report of a layout that a player brings.

use serde_json::{Value, json};

use super::compare::Standing;
use super::{Problem, money, power_and_bound};
use crate::figures::figure;
use crate::reactor::{
    self, Estimate, Evaluator, Goal, Illegal, Layout, bound, judge, layout_rows, scene,
};
use crate::report::Report;

impl Problem {
    /// Runs `layout` past the referee, and says how much it makes and earns, or where and when it fails.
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
        money::add_keys(
            &mut json,
            run.map(|run| (&run.money, run.outcome.settling().map(|it| it.power))),
        );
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
        let standing = run.zip(score).map(|(run, power)| Standing { power, money: run.money });
        if let Some(standing) = &standing {
            report.figures.extend(money::figures(&standing.money));
            report.sentences.extend(money::sentences(scenario, standing.power, &standing.money));
        }
        if let Err(Illegal::Forbidden(_, _, part)) = judged
            && scenario.clone().with_goal(Goal::Profit).parts().contains(part)
        {
            report.sentences.push("With --goal profit that building is allowed.".into());
        }
        self.add_changes(Some(layout), &mut report);
        if self.previous_layout() == Some(layout) {
            report.json["previous_profit"] = json!(standing.map(|it| it.money.profit));
        } else {
            self.compare_profit(standing.as_ref(), &mut report);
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
