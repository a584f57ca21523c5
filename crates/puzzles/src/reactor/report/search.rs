//! The report of a search.

use gridsmith_run::StopReason;
use serde_json::json;

use super::{Problem, power_and_bound};
use crate::figures::figure;
use crate::reactor::{Answer, bound, judge, layout_rows, read_layout, scene};
use crate::report::{Report, Score};

impl Problem {
    /// The best `answer` of a search that is under way, with one sentence. It does not run the referee.
    pub fn so_far(&self, answer: Option<&Answer>) -> Report {
        let Self { title, scenario, .. } = self;
        let (bound, power) = (bound(scenario), answer.map_or(0.0, Answer::power));
        let rows = answer.map(|answer| layout_rows(scenario, answer.layout()));
        let json = json!({"grid": rows, "power": answer.map(Answer::power), "bound": bound});
        let layout = answer.map_or(scenario.kept(), Answer::layout);
        let mut report = Report::new(power > 0.0, scene(scenario, layout, None), json);
        report.figures = power_and_bound(power, bound);
        report.answer = rows.filter(|_| power > 0.0).map(|rows| rows.join("\n") + "\n");
        report.sentences.push(if power > 0.0 {
            let (share, power, bound) = (100.0 * power / bound, figure(power), figure(bound));
            format!("{title}: {power} power a tick, stable; {share:.1}% of the bound, {bound}.")
        } else if bound == 0.0 && !self.is_all_locked() {
            format!("{title}: these parts cannot make any power on this map.")
        } else {
            format!("{title}: no stable layout that makes power was found.")
        });
        report
    }

    /// The best `answer` of a search that has ended for `reason`: why there is none, or how it compares with the
    /// player's own layout.
    pub fn solved(&self, answer: Option<&Answer>, reason: StopReason) -> Report {
        let mut report = self.so_far(answer);
        report.warnings.clone_from(&self.warnings);
        let can_make_power = bound(&self.scenario) > 0.0;
        if reason == StopReason::Finished && can_make_power {
            let why = "no free tile, or no cell that these levels can cool";
            report.sentences.push(format!("There was nothing to search: {why}."));
        }
        if report.answer.is_none() {
            report.sentences.extend(self.blame_locks(can_make_power));
        }
        self.player.iter().for_each(|player| player.compare(answer, &mut report));
        report
    }

    /// The referee's score for a layout or a save, if it is stable here. It is rounded, so that sums in another order
    /// tie.
    pub fn score(&self, text: &str) -> Option<Score> {
        let layout = read_layout(&self.scenario, text).ok()?;
        let power = judge(&self.scenario, &layout).ok()?.outcome.score()?;
        Some([f64::from(power as f32), 0.0])
    }

    fn is_all_locked(&self) -> bool {
        self.scenario.free_tiles().next().is_none() && !self.scenario.locked().is_empty()
    }

    /// What part the locks have in a search that found nothing.
    fn blame_locks(&self, can_make_power: bool) -> Option<String> {
        let scenario = &self.scenario;
        let (locked, grass) = (scenario.locked().len(), scenario.grass().len());
        let alone = judge(scenario, scenario.kept()).ok()?.outcome;
        if alone.score().is_none() {
            Some(format!(
                "The locks are what fails: with only the locked parts, the layout {alone}."
            ))
        } else if self.is_all_locked() {
            Some("The locks are what fails: they leave no tile to build on.".into())
        } else {
            (locked > 0 && can_make_power).then(|| {
                format!("The locks may be why: they hold {locked} of the {grass} grass tiles.")
            })
        }
    }
}
