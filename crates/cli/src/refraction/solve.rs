//! `refraction solve`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use gridsmith_puzzles::refraction::{self, Embedding, Options, Outcome, solve, write_dot};
use gridsmith_puzzles::scene::Scene;
use gridsmith_run::{Control, Progress};
use serde_json::json;

use super::task::TaskOptions;
use crate::options::{Run, Show, count_up_to};
use crate::report::{Report, Status, counted, print};
use crate::session::Session;
use crate::{draw, output};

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

impl Solve {
    pub fn run(self) -> Result<Status> {
        let outputs =
            [&self.run.out, &self.run.log, &self.dot, &self.show.picture].map(Option::as_deref);
        output::prepare(&[Some(&self.task.mission)], &outputs)?;
        let (task, mut options) = (&self.task.read()?, Options::default());
        (options.seed, options.models) = (self.run.seed, self.models);

        let session = Session::start(&self.run, None)?;
        let outcome = solve(task, options, &session)?;
        let (embeddings, result, verdict, is_all, reason): (&[Embedding], _, _, _, _) =
            match &outcome {
                Outcome::Satisfiable { embeddings, are_all } => {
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
        let count = models.len() as f64;
        session.report(Progress::new(models.len() as u64, count, count));

        let mut scene = Scene::default();
        if let Some(first) = embeddings.first() {
            let text =
                if models.len() == 1 { models[0].join(" ") } else { answers(&models).join("\n") };
            session.improved(&(text + "\n"), Scene::default);
            self.dot.iter().for_each(|path| {
                session.note(output::replace(path, write_dot(task, &first.layout).as_bytes()))
            });
            if !self.show.json || self.show.picture.is_some() {
                scene = refraction::scene(task, &first.layout);
            }
        }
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
        if !self.show.json {
            let mut lines = answers(&models);
            let more = if is_all { "" } else { "+" };
            lines.extend([
                verdict.into(),
                String::new(),
                format!("Models       : {}{more}", models.len()),
                String::new(),
            ]);
            session.clear();
            session.note(print(
                &lines.iter().map(|line| draw::printable(line) + "\n").collect::<String>(),
            ));
        }
        let atoms = models.first().map_or(&[][..], Vec::as_slice);
        let json = json!({ "result": result, "atoms": atoms, "models": models, "reason": reason, "seconds": seconds });
        let status = if models.is_empty() { Status::No } else { Status::Yes };
        session.finish(Report { status, scene, json }, &self.show)
    }
}
