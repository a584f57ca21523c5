//! What a player is told of a search, a count or a check.
//!
//! ```
//! use gridsmith_puzzles::refraction::{Options, Overrides, read_task, report, solve};
//! use gridsmith_run::Budget;
//!
//! let files = [("level.lp", "type(s,source; t,target). graph_edge(s,t).")];
//! let (task, _warnings) = read_task(&files, &Overrides::default())?;
//! let outcome = solve(&task, Options::default(), &Budget::unlimited())?;
//! let solved = report::solved(&task, &outcome, None);
//! assert_eq!(solved.sentences, ["Laid out: 2 pieces and 1 edge."]);
//! assert!(solved.picture().to_svg().starts_with("<svg"));
//! assert_eq!(report::count(&task, &Budget::unlimited())?.json["count"], "1800");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod check;
mod listing;

use gridsmith_run::Control;
use num_bigint::BigUint;
use serde_json::json;

pub use self::check::Check;
use self::listing::for_each_atom;
pub use self::listing::{Form, Listing};
use super::count::decimal;
use super::{Embedding, Outcome, Summary, Task, TaskError, scene};
use crate::figures::counted;
use crate::report::{Figure, Report, Verdict};
use crate::scene::Scene;

/// A verdict as clingo prints it, and as the JSON's `result`.
fn verdict_words(verdict: Verdict) -> (&'static str, &'static str) {
    match verdict {
        Verdict::Yes => ("SATISFIABLE", "sat"),
        Verdict::No => ("UNSATISFIABLE", "unsat"),
        Verdict::Unknown => ("UNKNOWN", "unknown"),
    }
}

fn verdict_of(summary: &Summary) -> Verdict {
    match summary {
        Summary::Satisfiable { .. } => Verdict::Yes,
        Summary::Unsatisfiable(_) => Verdict::No,
        Summary::Unknown => Verdict::Unknown,
    }
}

/// The report of [`solve`](super::solve), which draws the first embedding. It names the `seconds` if it is told them.
pub fn solved(task: &Task, outcome: &Outcome, seconds: Option<f64>) -> Report {
    let (summary, embeddings) = match outcome {
        Outcome::Satisfiable { embeddings, are_all } => {
            (Summary::Satisfiable { models: embeddings.len(), are_all: *are_all }, &embeddings[..])
        }
        Outcome::Unsatisfiable(reason) => (Summary::Unsatisfiable(reason.clone()), &[][..]),
        Outcome::Unknown => (Summary::Unknown, &[][..]),
    };
    let mut report = streamed(task, &summary, embeddings.first(), seconds);
    let mut models = vec![Vec::new(); embeddings.len()];
    for (model, embedding) in models.iter_mut().zip(embeddings) {
        for_each_atom(task, embedding, |atom| model.push(atom.to_owned()));
    }
    report.json["atoms"] = models.first().cloned().unwrap_or_default().into();
    report.json["models"] = models.into();
    let mut listing = Listing::new(task, Form::File);
    let text: String = embeddings.iter().map(|embedding| listing.add(embedding)).collect();
    report.answer = embeddings.first().map(|_| text + &listing.end(&summary));
    report
}

/// The report of [`solve_each`](super::solve_each), which draws the `first` embedding. It has no `answer`, and
/// its JSON no `atoms` or `models`: a [`Listing`] gives those as they come.
pub fn streamed(
    task: &Task,
    summary: &Summary,
    first: Option<&Embedding>,
    seconds: Option<f64>,
) -> Report {
    let (pieces, edges) = (task.mission.pieces().len(), task.mission.edges().len());
    let (reason, sentence) = match summary {
        Summary::Satisfiable { .. } => {
            let parts = format!("{} and {}", counted(pieces, "piece"), counted(edges, "edge"));
            (None, format!("Laid out: {parts}."))
        }
        Summary::Unsatisfiable(reason) => {
            (Some(reason.to_string()), format!("There is no embedding: {reason}."))
        }
        Summary::Unknown => {
            (None, "The search was stopped before it could tell; try a longer --time.".into())
        }
    };
    let verdict = verdict_of(summary);
    let scene = first.map_or_else(Scene::default, |first| scene(task, &first.layout));
    let json = json!({ "result": verdict_words(verdict).1, "reason": reason });
    let mut report = Report::new(verdict, scene, json);
    let figures = [("Embeddings", summary.models()), ("Pieces", pieces), ("Edges", edges)];
    report.figures = figures.map(|(name, count)| Figure::new(name, count as f64, "")).into();
    let time = seconds.map(|seconds| format!(" {seconds:.3} s.")).unwrap_or_default();
    report.sentences.push(sentence + &time);
    report
}

/// Runs [`count`](super::count()), and reports it.
pub fn count(task: &Task, control: &dyn Control) -> Result<Report, TaskError> {
    super::count(task, control).map(|count| of_count("Embeddings", count, control))
}

/// Runs [`count_beam_sets`](super::count_beam_sets), and reports it.
pub fn count_beam_sets(task: &Task, control: &dyn Control) -> Result<Report, TaskError> {
    super::count_beam_sets(task, control).map(|count| of_count("Sets of beams", count, control))
}

fn of_count(name: &str, count: Option<BigUint>, control: &dyn Control) -> Report {
    const STOPPED: &str =
        "The count was stopped before it was whole; try a longer --time or a smaller grid.";
    let digits = count.and_then(|count| decimal(count, control));
    let verdict = digits.as_ref().map_or(Verdict::Unknown, |digits| (digits != "0").into());
    let (heading, result) = verdict_words(verdict);
    let json = json!({ "count": digits, "result": result });
    let mut report = Report::new(verdict, Scene::default(), json);
    let value = digits.as_ref().and_then(|it| it.parse().ok()).filter(|it: &f64| it.is_finite());
    report.figures.extend(value.map(|value| Figure::new(name, value, "")));
    let models = digits.map_or(STOPPED.into(), |digits| format!("Models       : {digits}"));
    report.sentences = vec![heading.into(), String::new(), models];
    report
}
