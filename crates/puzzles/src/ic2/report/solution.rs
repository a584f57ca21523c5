//! The answers of a search.

use serde_json::{Value, json};

use super::materials;
use super::trial::Trial;
use crate::figures::figure;
use crate::ic2::{Answer, Brief, Goal, Rules, bound, scene};
use crate::report::Report;
use crate::scene::Scene;

/// The best of the `answers` of a search for `brief` and its alternatives, or why there is none. The report's
/// answer is a line with the best design's code.
pub fn solution(brief: &Brief, answers: &[Answer]) -> Report {
    let mut report = answers.first().map_or_else(|| no_answer(brief), |it| best(brief, it));
    let others = answers.iter().skip(1);
    for (rank, other) in (2..).zip(others.clone()) {
        report.sentences.push(format!("{rank}. {}:", summary(brief, other)));
        report.sentences.push(other.design().to_string());
    }
    report.json["bound"] = json!(bound(brief));
    report.json["alternatives"] = others.map(|it| Proposal::new(brief, it).json()).collect();
    report
}

/// An answer's grid with one caption, which is quick enough to show while a search runs.
pub fn headline(brief: &Brief, answer: &Answer) -> Scene {
    let mut scene = scene(answer.design(), brief.columns, answer.run());
    scene.captions.push(verdict(brief, answer));
    scene
}

fn no_answer(brief: &Brief) -> Report {
    let json = json!({ "code": null, "grid": null, "rate": null });
    let mut report = Report::new(false, Scene::default(), json);
    if let Err(reason) = brief.check() {
        report.sentences.push(format!("Nothing can meet these limits: {reason}."));
        report.json["reason"] = json!(reason.to_string());
    } else {
        let advice = "There may be none; try a longer --time, or looser limits.";
        report.sentences.push(format!("No stable design within these limits was found. {advice}"));
    }
    report
}

fn best(brief: &Brief, answer: &Answer) -> Report {
    let (proposal, design) = (Proposal::new(brief, answer), answer.design());
    let Proposal { trial, by_other_rules, .. } = &proposal;
    let mut sentences = vec![verdict(brief, answer)];
    sentences.extend(by_other_rules.as_ref().and_then(|other| other.disagreement(trial)));
    sentences.extend(trial.details(brief.swapping.stop));
    sentences.extend(materials::sentences(design, &brief.pack));
    if let Some(start) = &brief.start {
        let verdict = Trial::new(start, &brief.pack, trial.rules, trial.regime).verdict();
        let remark = if start.layout == design.layout { " Nothing better was found." } else { "" };
        sentences.push(format!("Your own design is {verdict}.{remark}"));
    }
    sentences.push(design.to_string());

    let mut report = Report::new(true, trial.scene(brief.columns), proposal.json());
    report.figures = trial.figures();
    report.sentences = sentences;
    report.answer = Some(format!("{design}\n"));
    report
}

fn verdict(brief: &Brief, answer: &Answer) -> String {
    let rules = match brief.rule_sets() {
        [only] => format!("the {only}'s rules"),
        _ => "the planner's rules and the game's".into(),
    };
    format!("{}, stable by {rules}.", summary(brief, answer))
}

fn summary(brief: &Brief, answer: &Answer) -> String {
    let rate = format!("{} {}", figure(answer.rate()), answer.design().unit());
    let score = figure(answer.score());
    match brief.goal {
        Goal::Efficiency => format!("Efficiency {score} at {rate}"),
        Goal::Cheapest => format!("Cost {score} for {rate}"),
        Goal::FuelBurnt => format!("{score} cells burnt, at {rate}"),
        Goal::Breeding => format!("{score} breeder rods an hour, at {rate}"),
        Goal::Output => {
            let bound = bound(brief);
            format!(
                "{rate} ({:.1}% of the bound, {})",
                100.0 * answer.rate() / bound,
                figure(bound)
            )
        }
    }
}

/// An answer with the runs that describe it.
struct Proposal<'a> {
    answer: &'a Answer,
    cost: f64,
    trial: Trial,
    /// Only where no rules are asked for, and the two have different numbers.
    by_other_rules: Option<Trial>,
}

impl<'a> Proposal<'a> {
    fn new(brief: &Brief, answer: &'a Answer) -> Self {
        let (design, pack) = (answer.design(), &brief.pack);
        let (rules, regime) = (brief.rule_sets()[0], brief.regime);
        let run = answer.run().clone();
        let may_differ = brief.rules.is_none() && pack.under(Rules::Game) != pack;
        Self {
            answer,
            cost: brief.cost(&design.layout),
            trial: Trial { design: design.clone(), pack: pack.clone(), rules, regime, run },
            by_other_rules: may_differ.then(|| Trial::new(design, pack, rules.other(), regime)),
        }
    }

    fn json(&self) -> Value {
        let mut json = self.trial.description();
        json["code"] = json!(self.answer.design().to_string());
        json["rate"] = json!(self.answer.rate());
        json["score"] = json!(self.answer.score());
        json["cost"] = json!(self.cost);
        json["endless"] = self.trial.verdict_json();
        // As in a check, `endless` is the planner's unless other rules are asked for.
        for trial in self.by_other_rules.iter().flat_map(|other| [other, &self.trial]) {
            let key = if trial.rules == Rules::Game { "game" } else { "endless" };
            json[key] = trial.verdict_json();
        }
        json
    }
}
