//! What an answer means for a player who has brought a save.

use std::sync::OnceLock;

use serde_json::json;

use super::Problem;
use crate::reactor::{
    Answer, Illegal, Layout, Map, Outcome, Part, PartSet, ReadError, Save, Scenario, judge,
};
use crate::report::{Figure, Report};

/// Powers within this share of each other differ only by rounding.
const SAME: f64 = 1e-6;

/// One map of a player's save.
#[derive(Clone, Debug)]
pub(super) struct Player {
    save: Save,
    map: Map,
    /// With all their parts and no locks, by which their own layout is judged.
    pub scenario: Scenario,
    pub layout: Layout,
    outcome: OnceLock<Result<Outcome, Illegal>>,
}

impl Player {
    pub fn new(save: Save, map: Map) -> Result<Self, ReadError> {
        let (scenario, layout) = (save.scenario(map)?, save.layout(map)?);
        Ok(Self { save, map, scenario, layout, outcome: OnceLock::new() })
    }

    fn outcome(&self) -> &Result<Outcome, Illegal> {
        self.outcome.get_or_init(|| judge(&self.scenario, &self.layout).map(|run| run.outcome))
    }

    fn power(&self) -> Option<f64> {
        self.outcome().as_ref().ok()?.score()
    }

    /// The share by which `answer` beats their layout, if that makes any power.
    fn gain(&self, answer: &Answer) -> Option<f64> {
        self.power().filter(|&power| power > 0.0).map(|power| answer.power() / power - 1.0)
    }

    /// Adds how `answer` compares with their layout.
    pub fn compare(&self, answer: Option<&Answer>, report: &mut Report) {
        let gain = answer.and_then(|answer| self.gain(answer));
        report.json["previous_power"] = json!(self.power());
        report.json["gain"] = json!(gain);
        report.figures.extend(gain.map(|gain| Figure::new("Gain", 100.0 * gain, "%")));
        let advice = match gain {
            Some(gain) if gain > SAME => format!(": this one gains {:.1}%", 100.0 * gain),
            Some(gain) if gain < -SAME => {
                ": yours is better, so keep it or search for longer".into()
            }
            Some(_) => ": this one is no better".into(),
            None => String::new(),
        };
        report.sentences.push(match self.outcome() {
            Ok(outcome) => format!("Your layout {outcome}{advice}."),
            Err(illegal) => format!("Your layout cannot be compared: {illegal}."),
        });
        report.sentences.extend(answer.and_then(|answer| self.rebuild_advice(answer)));
    }

    fn rebuild_advice(&self, answer: &Answer) -> Option<String> {
        let parts: PartSet = answer.layout().values().iter().flatten().copied().collect();
        let cells = parts.iter().filter(|part| part.role().is_cell());
        let manual = cells.filter(|&cell| !self.save.rebuilds(self.map, cell));
        let names = manual.map(Part::name).collect::<Vec<_>>().join(", ");
        (!names.is_empty())
            .then(|| format!("This assumes auto-rebuild, which is not on for: {names}."))
    }
}

impl Problem {
    /// The player's save with `answer` built, if the problem came from a save.
    ///
    /// It is a plain copy, and `report` says so, if the answer makes no power, or is no better than a layout of
    /// theirs that obeys the problem's locks and parts.
    pub fn new_save(
        &self,
        answer: Option<&Answer>,
        report: &mut Report,
    ) -> Option<Result<Save, ReadError>> {
        let player = self.player.as_ref()?;
        let theirs_is_allowed = self.scenario.check(&player.layout).is_ok();
        let is_worth_building = |answer: &&Answer| {
            let is_no_better = player.gain(answer).is_some_and(|gain| gain <= SAME);
            answer.power() > 0.0 && !(is_no_better && theirs_is_allowed)
        };
        let Some(answer) = answer.filter(is_worth_building) else {
            report.sentences.push("The new save is a copy of yours, with nothing changed.".into());
            return Some(Ok(player.save.clone()));
        };
        Some(player.save.with_layout(player.map, &self.scenario, answer.layout()))
    }
}
