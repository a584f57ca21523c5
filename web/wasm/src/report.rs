//! The library's reports as the page has them.

use gridsmith_puzzles::figures::figure;
use gridsmith_puzzles::report::{self, Verdict};
use serde::Serialize;
use serde_json::Value;

/// Where a sentence names one of the command's options, the page has other words.
const WITHOUT_FLAGS: [(&str, &str); 6] = [
    ("--time", "time"),
    ("--sell hand", "selling by hand"),
    ("--max-changes or --budget", "The limit on changes or the budget"),
    ("see --budget", "set a budget"),
    ("Give --goal profit", "Give the search"),
    ("--goal profit", "the goal of profit"),
];
/// It says which command shows the other layouts. The page has them all.
const ONLY_FOR_THE_COMMAND: &str = "The layout shown is the first's.";

fn reworded(sentences: Vec<String>) -> Vec<String> {
    let reword = |text: String| {
        WITHOUT_FLAGS.iter().fold(text, |text, (flag, words)| text.replace(flag, words))
    };
    sentences.into_iter().filter(|it| !it.starts_with(ONLY_FOR_THE_COMMAND)).map(reword).collect()
}

#[derive(Serialize)]
pub struct Figure {
    name: String,
    value: f64,
    text: String,
    unit: String,
}

impl From<report::Figure> for Figure {
    fn from(report::Figure { name, value, unit, .. }: report::Figure) -> Self {
        Self { name, value, text: figure(value), unit }
    }
}

pub fn figures(figures: impl IntoIterator<Item = report::Figure>) -> Vec<Figure> {
    figures.into_iter().map(Figure::from).collect()
}

#[derive(Serialize)]
pub struct Report {
    verdict: Verdict,
    figures: Vec<Figure>,
    sentences: Vec<String>,
    warnings: Vec<String>,
    answer: Option<String>,
    json: Value,
}

impl From<report::Report> for Report {
    fn from(report: report::Report) -> Self {
        let report::Report { verdict, sentences, warnings, answer, json, .. } = report;
        Self {
            verdict,
            figures: figures(report.figures),
            sentences: reworded(sentences),
            warnings,
            answer,
            json,
        }
    }
}
