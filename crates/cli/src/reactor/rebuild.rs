//! What an answer means for a player who has brought a save.

use std::path::PathBuf;

use gridsmith_puzzles::reactor::{self, Answer, Layout, PartSet, Save, Scenario, judge};
use serde_json::json;

use super::in_words;
use super::source::Player;
use crate::files::answer::{AnswerFile, Score, text_referee};
use crate::ranks;
use crate::report::Report;

/// Powers within this share of each other differ only by rounding.
const SAME: f64 = 1e-6;

pub struct Rebuild<'a> {
    pub player: &'a Player,
    /// The referee's word on the player's own layout.
    pub theirs: Result<reactor::Report, reactor::Illegal>,
    pub scenario: &'a Scenario,
    pub answer: &'a Answer,
}

impl Rebuild<'_> {
    /// Adds the gain, and the new save if there is a `path` for it.
    pub fn add_to(self, report: &mut Report, path: &Option<PathBuf>) {
        let Self { player, theirs, scenario, answer } = self;
        let before = theirs.as_ref().ok().and_then(|report| report.outcome.score());
        let gain =
            before.filter(|&before| before > 0.0).map(|before| answer.power() / before - 1.0);
        (report.json["previous_power"], report.json["gain"]) = (json!(before), json!(gain));
        report.scene.captions.push(comparison(&theirs, gain));
        report.scene.captions.extend(rebuild_advice(player, answer));
        let Some(path) = path.as_deref().filter(|_| ranks::is_leader()) else { return };
        let is_worse =
            gain.is_some_and(|gain| gain < -SAME) && scenario.check(&player.layout).is_ok();
        let save = if answer.power() == 0.0 || is_worse {
            report
                .scene
                .captions
                .push("The new save is a copy of yours, with nothing changed.".into());
            Ok(player.save.clone())
        } else {
            player.save.with_layout(player.map, scenario, answer.layout())
        };
        let referee =
            text_referee(|text| score(scenario, &Save::read(text).ok()?.layout(player.map).ok()?));
        match save {
            Ok(save) => AnswerFile::open(path, referee).finish(save.text().into(), report),
            Err(error) => report.failures.push(error.into()),
        }
    }
}

/// The power of a legal, stable layout, rounded so that sums in another order tie.
pub fn score(scenario: &Scenario, layout: &Layout) -> Option<Score> {
    let power = judge(scenario, layout).ok()?.outcome.score()?;
    Some([f64::from(power as f32), 0.0])
}

fn comparison(theirs: &Result<reactor::Report, reactor::Illegal>, gain: Option<f64>) -> String {
    let outcome = match theirs {
        Ok(report) => &report.outcome,
        Err(illegal) => return format!("Your layout cannot be compared: {illegal}."),
    };
    let gain = match gain {
        Some(gain) if gain > SAME => format!(": this one gains {:.1}%", 100.0 * gain),
        Some(gain) if gain < -SAME => ": yours is better, so keep it or search for longer".into(),
        Some(_) => ": this one is no better".into(),
        None => String::new(),
    };
    format!("Your layout {}{gain}.", in_words(outcome))
}

fn rebuild_advice(player: &Player, answer: &Answer) -> Option<String> {
    let parts: PartSet = answer.layout().values().iter().flatten().copied().collect();
    let manual = parts
        .iter()
        .filter(|&part| part.role().is_cell() && !player.save.rebuilds(player.map, part));
    let names: Vec<&str> = manual.map(|cell| cell.name()).collect();
    (!names.is_empty())
        .then(|| format!("This assumes auto-rebuild, which is not on for: {}.", names.join(", ")))
}
