//! `refraction solve`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use gridsmith_puzzles::refraction::{
    self, Embedding, Options, Outcome, judge, read_answers, solve, write_dot,
};
use gridsmith_puzzles::scene::Scene;
use gridsmith_puzzles::text::printable;
use serde_json::json;

use super::task::TaskOptions;
use crate::files::answer::text_referee;
use crate::options::{Run, Show, count_up_to};
use crate::report::Report;
use crate::run::Session;
use crate::verb::{Needs, Verb};
use crate::words::counted;

#[derive(Args)]
pub struct Solve {
    #[command(flatten)]
    task: TaskOptions,
    /// List this many different embeddings; pictures show the first
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1, value_parser = count_up_to(1_000_000))]
    models: usize,
    #[command(flatten)]
    run: Run,
    /// Write the layout for Graphviz's `neato`
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    dot: Option<PathBuf>,
    #[command(flatten)]
    show: Show,
}

/// As clingo prints them.
fn answers(models: &[Vec<String>]) -> Vec<String> {
    (1..)
        .zip(models)
        .flat_map(|(number, atoms)| [format!("Answer: {number}"), atoms.join(" ")])
        .collect()
}

impl Verb for Solve {
    fn needs(&self) -> Needs<'_> {
        Needs::default()
            .input(&*self.task.mission)
            .output(&self.dot)
            .run(&self.run)
            .show(&self.show)
    }

    fn run(&self) -> Result<Report> {
        let task = &self.task.read()?;
        let options = Options::default().with_seed(self.run.seed).with_models(self.models);
        // Each embedding is as good as the next, so the better file is the one with more.
        let referee = text_referee(|text| {
            let answers = read_answers(text).ok()?;
            let valid = answers.iter().filter(|atoms| judge(task, atoms).violations.is_empty());
            Some([valid.count() as f64, 0.0])
        });
        let session = Session::start(&self.run, None, referee)?;
        let outcome = solve(task, options, &session)?;
        let (embeddings, result, verdict, is_all, reason): (&[Embedding], _, _, _, _) =
            match &outcome {
                Outcome::Satisfiable { embeddings, are_all, .. } => {
                    (embeddings, "sat", "SATISFIABLE", *are_all, None)
                }
                Outcome::Unsatisfiable(reason) => {
                    (&[], "unsat", "UNSATISFIABLE", true, Some(reason.to_string()))
                }
                Outcome::Unknown => (&[], "unknown", "UNKNOWN", false, None),
            };
        let models: Vec<Vec<String>> = embeddings
            .iter()
            .map(|it| it.atoms.iter().map(ToString::to_string).collect())
            .collect();

        let first = embeddings.first().map(|first| &first.layout);
        let shown = first.filter(|_| !self.show.json || self.show.picture.is_some());
        let mut scene = shown.map_or_else(Scene::default, |layout| refraction::scene(task, layout));
        let (pieces, edges, seconds) =
            (task.mission.pieces().len(), task.mission.edges().len(), session.seconds());
        let words = match &reason {
            Some(reason) => format!("There is no embedding: {reason}."),
            None if models.is_empty() => {
                "The search was stopped before it could tell; try a longer --time.".into()
            }
            None => {
                format!("Laid out: {} and {}.", counted(pieces, "piece"), counted(edges, "edge"))
            }
        };
        scene.captions.push(format!("{words} {seconds:.3} s."));
        let atoms = models.first().map_or(&[][..], Vec::as_slice);
        let json = json!({ "result": result, "atoms": atoms, "models": models, "reason": reason });
        let mut report = Report::new(!models.is_empty(), scene, json);
        let lines = answers(&models);
        report.text = lines.iter().map(|line| printable(line) + "\n").collect();
        let more = if is_all { "" } else { "+" };
        report.text += &format!("{verdict}\n\nModels       : {}{more}\n\n", models.len());
        if let Some(layout) = first {
            report.attach(&self.dot, || write_dot(task, layout));
        }
        let text = first.map(|_| lines[usize::from(models.len() == 1)..].join("\n") + "\n");
        Ok(session.finish(report, text))
    }
}
