//! The referee's verdict on one answer or several.

use serde_json::json;

use crate::figures::grouped;
use crate::refraction::{Atom, Layout, Task, judge, scene};
use crate::report::{Figure, Report};

/// The sentences name no more violations than this.
const MOST_SHOWN: usize = 20;

/// Judges answers one by one, and keeps the first that is not valid, or else the first.
#[derive(Clone, Debug)]
pub struct Check<'a> {
    task: &'a Task,
    answers: usize,
    /// The answer that is kept, from 1.
    number: usize,
    layout: Layout,
}

impl<'a> Check<'a> {
    /// Starts with the `first` answer.
    pub fn new(task: &'a Task, first: &[Atom]) -> Self {
        Self { task, answers: 1, number: 1, layout: judge(task, first) }
    }

    /// Takes a further answer.
    pub fn add(&mut self, atoms: &[Atom]) {
        self.answers += 1;
        if self.layout.violations.is_empty() {
            let layout = judge(self.task, atoms);
            if !layout.violations.is_empty() {
                (self.number, self.layout) = (self.answers, layout);
            }
        }
    }

    /// The answer that the report draws.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// Whether all are valid, and if not, the rules that the first invalid one breaks.
    pub fn report(&self) -> Report {
        let Self { task, answers, number, ref layout } = *self;
        let violations: Vec<String> = layout.violations.iter().map(ToString::to_string).collect();
        let is_valid = violations.is_empty();
        let json = json!({
            "valid": is_valid, "violations": violations, "answers": answers, "answer": number,
        });
        let mut report = Report::new(is_valid, scene(task, layout), json);
        report.figures = vec![
            Figure::new("Violations", violations.len() as f64, ""),
            Figure::new("Embeddings", answers as f64, ""),
        ];
        report.sentences.push(match (is_valid, answers) {
            (true, 1) => "The embedding is valid.".into(),
            (true, _) => format!("All {} embeddings are valid.", grouped(answers)),
            (false, 1) => "The embedding is not valid:".into(),
            (false, _) => format!("Embedding {number} of {} is not valid:", grouped(answers)),
        });
        let unshown = violations.len().saturating_sub(MOST_SHOWN);
        report.sentences.extend(violations.into_iter().take(MOST_SHOWN));
        report.sentences.extend((unshown > 0).then(|| format!("… and {} more.", grouped(unshown))));
        report
    }
}
