//! The library's reports as the page has them.

use gridsmith_puzzles::figures::figure;
use gridsmith_puzzles::report::{self, Verdict};
use serde::Serialize;
use serde_json::Value;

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
        Self { verdict, figures: figures(report.figures), sentences, warnings, answer, json }
    }
}
