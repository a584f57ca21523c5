//! How a layout compares with the one that the player has.

use serde_json::json;

use super::Problem;
use super::money::earnings;
use crate::figures::figure;
use crate::reactor::{self, Answer, Goal, Money};
use crate::report::{Figure, Report};

/// Amounts within this share of each other differ only by rounding.
const SAME: f64 = 1e-6;

/// Whether `amount` is above `other` by more than rounding.
pub fn exceeds(amount: f64, other: f64) -> bool {
    amount - other > SAME * other.abs()
}

/// What a stable layout makes and earns.
pub struct Standing {
    pub power: f64,
    pub money: Money,
}

impl From<&Answer> for Standing {
    fn from(answer: &Answer) -> Self {
        Self { power: answer.power(), money: *answer.money() }
    }
}

impl Problem {
    fn previous_stable_run(&self) -> Option<&reactor::Report> {
        self.previous_run()?.as_ref().ok().filter(|run| run.outcome.score().is_some())
    }

    /// Adds the previous profit, and says before all else if the player's own layout earns more.
    pub(super) fn compare_profit(&self, new: Option<&Standing>, report: &mut Report) {
        if self.previous_layout().is_none() {
            return;
        }
        let previous = self.previous_stable_run().map(|run| run.money.profit);
        report.json["previous_profit"] = json!(previous);
        let own = self.own_run().and_then(|run| run.worth(Goal::Profit));
        if let Some((own, new)) = own.into_iter().chain(previous).reduce(f64::max).zip(new)
            && exceeds(own, new.money.profit)
        {
            let remedy = match self.scenario.goal() {
                Goal::Profit => "Give --goal profit more time, or fewer limits",
                _ => "Use --goal profit for the layout that earns the most",
            };
            let [new, own] = [new.money.profit, own].map(earnings);
            let warning = format!(
                "This layout would earn less than yours: {new} a tick, against {own}. {remedy}."
            );
            report.sentences.insert(0, warning);
        }
    }

    /// Adds how `answer` compares with the previous layout, by the goal.
    pub(super) fn compare(&self, answer: Option<&Answer>, report: &mut Report) {
        let Some(run) = self.previous_run() else { return };
        let (goal, stable) = (self.scenario.goal(), self.previous_stable_run());
        let worths = answer.map(Answer::worth).zip(stable.and_then(|run| run.worth(goal)));
        let gain = worths.filter(|&(_, old)| old > 0.0).map(|(new, old)| new / old - 1.0);
        report.json["previous_power"] = json!(stable.and_then(|run| run.outcome.score()));
        report.json["gain"] = json!(gain);
        report.figures.extend(gain.map(|gain| Figure::new("Gain", 100.0 * gain, "%")));
        let verdict = match worths.zip(gain) {
            Some(((new, old), gain)) if exceeds(new, old) => {
                format!(": this one gains {:.1}% in {goal}", 100.0 * gain)
            }
            Some(((new, old), _)) if exceeds(old, new) => {
                ": yours is better, so keep it or search for longer".into()
            }
            Some(_) => ": this one is no better".into(),
            None => String::new(),
        };
        let takings = stable.map_or(String::new(), |run| match goal {
            Goal::Research => format!(", with {} research points", figure(run.money.research)),
            _ => format!(", at {}", earnings(run.money.profit)),
        });
        let opening = if self.levels.is_empty() { "Your" } else { "At these levels your" };
        report.sentences.push(match run {
            Ok(run) => format!("{opening} layout {}{takings}{verdict}.", run.outcome),
            Err(illegal) => format!("Your layout cannot be compared: {illegal}."),
        });
        self.compare_profit(answer.map(Standing::from).as_ref(), report);
    }
}
