//! `refraction check`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use gridsmith_puzzles::refraction::{self, judge, read_answers, write_dot};
use serde_json::json;

use super::task::TaskOptions;
use crate::files::input::{self, Limit};
use crate::options::Show;
use crate::report::Report;
use crate::verb::{Needs, Verb};

/// The text shows no more violations than this.
const MOST_SHOWN: usize = 20;

#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    task: TaskOptions,
    /// A file of atoms, clingo's output as text or JSON, or - for standard input
    #[arg(help_heading = "Arguments")]
    atoms: PathBuf,
    /// Write the layout for Graphviz's `neato`
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    dot: Option<PathBuf>,
    #[command(flatten)]
    show: Show,
}

impl Verb for Check {
    fn needs(&self) -> Needs<'_> {
        Needs::default()
            .input(&*self.task.mission)
            .input(&*self.atoms)
            .output(&self.dot)
            .show(&self.show)
    }

    fn run(&self) -> Result<Report> {
        let (task, answers) =
            (&self.task.read()?, input::read(&self.atoms, Limit::Bulk, read_answers)?);
        let mut layouts = (1..).zip(&answers).map(|(number, atoms)| (number, judge(task, atoms)));
        let first = layouts.next().context("there is no embedding")?;
        let (number, layout) = if first.1.violations.is_empty() {
            layouts.find(|it| !it.1.violations.is_empty()).unwrap_or(first)
        } else {
            first
        };

        let violations: Vec<String> = layout.violations.iter().map(ToString::to_string).collect();
        let mut scene = refraction::scene(task, &layout);
        scene.captions.push(match (violations.is_empty(), answers.len()) {
            (true, 1) => "The embedding is valid.".into(),
            (true, count) => format!("All {count} embeddings are valid."),
            (false, 1) => "The embedding is not valid:".into(),
            (false, count) => format!("Embedding {number} of {count} is not valid:"),
        });
        scene.captions.extend(violations.iter().take(MOST_SHOWN).cloned());
        scene.captions.extend(
            (violations.len() > MOST_SHOWN)
                .then(|| format!("… and {} more.", violations.len() - MOST_SHOWN)),
        );
        let json = json!({ "valid": violations.is_empty(), "violations": violations, "answers": answers.len(), "answer": number });
        let mut report = Report::new(violations.is_empty(), scene, json);
        report.attach(&self.dot, || write_dot(task, &layout));
        Ok(report)
    }
}
