//! Games from rules files, through the public interface.
#![cfg(feature = "game")]

mod built_in;
mod evaluator;
mod formats;
mod language;
mod mistakes;
mod random;
mod reference;
mod search;

use gridsmith_puzzles::game::{BuiltIn, Judgement, Layout, Problem, Request, Rules};

fn built_in(name: &str) -> Rules {
    name.parse::<BuiltIn>().unwrap().rules()
}

fn set(pairs: &[(&str, &str)]) -> Request {
    let mut request = Request::default();
    request.set = pairs.iter().map(|&(name, value)| (name.into(), value.into())).collect();
    request
}

/// The problem that `check` makes for a layout. A `/` ends a row.
fn under(rules: &Rules, rows: &str, mut request: Request) -> (Problem, Layout) {
    let layout = rules.read_layout(&rows.replace('/', "\n")).unwrap();
    request.start = Some(layout.clone());
    (Problem::new(rules, &request).unwrap(), layout)
}

fn judge(rules: &Rules, rows: &str, request: Request) -> Judgement {
    let (problem, layout) = under(rules, rows, request);
    problem.judge(&layout).unwrap()
}

fn total(judged: &Judgement, name: &str) -> f64 {
    judged.totals.iter().find(|it| it.0 == name).unwrap().1
}

fn is_close(a: f64, b: f64) -> bool {
    (a - b).abs() <= 1e-9 * a.abs().max(1.0)
}
