//! The report of a search.

use gridsmith_run::Budget;
use serde_json::{Value, json};

use crate::figures::figure;
use crate::game::format::ALTERNATIVE;
use crate::game::problem::Problem;
use crate::game::scene;
use crate::game::solve::Answer;
use crate::report::{Report, Score};

impl Problem {
    /// The best `answer` of a search that is under way, with one sentence. It does not run the referee.
    pub fn so_far(&self, answer: Option<&Answer>) -> Report {
        let Some(answer) = answer else {
            let mut report = self.report(&self.layout_of(&self.space().blank()), None, &[]);
            report.json["grid"] = Value::Null;
            report.sentences.push(format!("{}: no valid layout was found.", self.document().name));
            return report;
        };
        let mut report = self.report(answer.layout(), Some(answer.score()), answer.totals());
        report.answer = Some(answer.layout().to_string());
        report.sentences.push(self.headline(answer.score()) + ".");
        report
    }

    /// The `answers` of a search that has ended, the best first.
    pub fn solved<'a>(&self, answers: impl IntoIterator<Item = &'a Answer>) -> Report {
        let mut answers = answers.into_iter();
        let best = answers.next();
        let mut report = self.so_far(best);
        report.sentences.extend(self.numbers(best.map_or(&[], Answer::totals)));
        let mut alternatives = Vec::new();
        for (number, answer) in (2..).zip(answers) {
            let title = format!("{ALTERNATIVE}{number}");
            report.scene.panels.extend(scene::panels(
                self.document(),
                answer.layout(),
                &title,
                |_, it| it,
            ));
            report.sentences.push(format!(
                "{title} has {} {}.",
                self.model.goal.name,
                figure(answer.score())
            ));
            alternatives.push(self.fields(answer.layout(), Some(answer.score()), answer.totals()));
        }
        report.json["alternatives"] = alternatives.into();

        let judged = |parts: &[u8]| self.judge_parts(parts, &Budget::unlimited());
        if let Some(start) = self.space().start().and_then(judged) {
            report.json["previous_score"] = json!(start.score);
            report.sentences.push(match start.score {
                Some(score) => format!("The layout that it started from has {}.", figure(score)),
                None => "The layout that it started from is not valid.".into(),
            });
            report.sentences.extend(start.faults.iter().map(|it| self.sentence(it)));
        } else if let Some(blank) = best.is_none().then(|| judged(&self.space().blank())).flatten()
        {
            report
                .sentences
                .push("With nothing built but what is locked, this is what fails:".into());
            report.sentences.extend(blank.faults.iter().map(|it| self.sentence(it)));
        }
        report
    }

    /// The referee's score for the text of a layout, if it is valid here. It is rounded, so that sums in another order
    /// tie, and is negated if the goal is to be minimised.
    pub fn score(&self, text: &str) -> Option<Score> {
        let score = self.judge(&self.rules.read_layout(text).ok()?).ok()?.score?;
        Some([format!("{:.9e}", self.sign() * score).parse().ok()?, 0.0])
    }
}
