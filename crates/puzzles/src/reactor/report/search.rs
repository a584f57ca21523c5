//! The report of a search.

use gridsmith_run::StopReason;
use serde_json::json;

use super::{Problem, money, power_and_bound};
use crate::figures::figure;
use crate::reactor::{self, Answer, Goal, Selling, bound, judge, layout_rows, read_layout, scene};
use crate::report::{Report, Score};

impl Problem {
    /// The best `answer` of a search that is under way, with one sentence. It does not run the referee.
    pub fn so_far(&self, answer: Option<&Answer>) -> Report {
        let Self { title, scenario, .. } = self;
        let (bound, power) = (bound(scenario), answer.map_or(0.0, Answer::power));
        let rows = answer.map(|answer| layout_rows(scenario, answer.layout()));
        let mut json = json!({
            "grid": rows,
            "power": answer.map(Answer::power),
            "bound": bound,
            "goal": scenario.goal(),
        });
        money::add_keys(&mut json, answer.map(|it| (it.money(), Some(it.power()))));
        let layout = answer.map_or(scenario.kept(), Answer::layout);
        let found = answer.filter(|answer| answer.worth() > 0.0);
        let mut report = Report::new(found.is_some(), scene(scenario, layout, None), json);
        report.figures = power_and_bound(power, bound);
        report.figures.extend(answer.into_iter().flat_map(|it| money::figures(it.money())));
        let goal = scenario.goal().to_string();
        report.figures.sort_by_key(|figure| !figure.name.eq_ignore_ascii_case(&goal));
        report.answer = rows.filter(|_| found.is_some()).map(|rows| rows.join("\n") + "\n");
        report.sentences.push(format!("{title}: {}.", self.headline(found, bound)));
        report
    }

    fn headline(&self, found: Option<&Answer>, bound: f64) -> String {
        let goal = self.scenario.goal();
        let Some(answer) = found else {
            return match goal {
                Goal::Research => "no layout was found that makes research and pays its way",
                _ if bound == 0.0 && !self.is_all_locked() => {
                    "these parts cannot make any power on this map"
                }
                Goal::Power => "no stable layout that makes power was found",
                Goal::Profit => "no stable layout that makes a profit was found",
            }
            .into();
        };
        let (worth, power) = (answer.worth(), figure(answer.power()));
        match goal {
            Goal::Power => {
                let (share, bound) = (100.0 * worth / bound, figure(bound));
                format!("{power} power a tick, stable; {share:.1}% of the bound, {bound}")
            }
            Goal::Profit => format!("{} a tick from {power} power, stable", money::earnings(worth)),
            Goal::Research => format!("{} research points a tick, stable", figure(worth)),
        }
    }

    /// The best `answer` of a search that has ended for `reason`: why there is none, or what it costs and earns, how
    /// it compares with the player's own layout, and how to get there from that.
    pub fn solved(&self, answer: Option<&Answer>, reason: StopReason) -> Report {
        let mut report = self.so_far(answer);
        report.warnings.clone_from(&self.warnings);
        let can_make_power = bound(&self.scenario) > 0.0;
        if reason == StopReason::Finished && can_make_power {
            let why = "no free tile, or no cell that these levels can cool";
            report.sentences.push(format!("There was nothing to search: {why}."));
        }
        let found = answer.filter(|_| report.answer.is_some());
        report.sentences.extend(match found {
            Some(it) => money::sentences(&self.scenario, it.power(), it.money()),
            None => Vec::from_iter(self.blame_terms().or_else(|| self.blame_locks(can_make_power))),
        });
        self.compare(answer, &mut report);
        self.add_changes(answer.map(Answer::layout), &mut report);
        if let Some(layout) = found.map(Answer::layout) {
            report.sentences.extend(self.rebuild_advice(layout));
            self.add_steps(layout, &mut report);
        }
        report
    }

    /// What a run is worth as an answer: nothing unless it is stable, and for research pays for its cells.
    pub(super) fn worth_of(&self, run: &reactor::Report) -> Option<f64> {
        let goal = self.scenario.goal();
        run.worth(goal).filter(|_| goal != Goal::Research || run.money.profit >= 0.0)
    }

    /// The referee's score for a layout or a save, if it is an answer here. It is rounded, so that sums in another
    /// order tie.
    pub fn score(&self, text: &str) -> Option<Score> {
        let layout = read_layout(&self.scenario, text).ok()?;
        self.scenario.is_within_limits(&layout).then_some(())?;
        let worth = self.worth_of(&judge(&self.scenario, &layout).ok()?)?;
        Some([f64::from(worth as f32), 0.0])
    }

    /// What part the goal and the limits have in a search that found nothing.
    fn blame_terms(&self) -> Option<String> {
        let scenario = &self.scenario;
        let locked = scenario.kept().values().iter().flatten().copied();
        let mut parts = scenario.parts().iter().chain(locked);
        let cause = match scenario.goal() {
            Goal::Research if parts.all(|part| scenario.researches(part) == 0.0) => {
                "No research centre may be built here."
            }
            Goal::Profit
                if scenario.selling() == Selling::Offices
                    && parts.all(|part| scenario.sells(part) == 0.0) =>
            {
                "No office may be built here: try --sell hand."
            }
            _ if scenario.max_changes().is_some() || scenario.budget().is_some() => {
                "--max-changes or --budget may be too small."
            }
            _ => return None,
        };
        Some(cause.into())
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
