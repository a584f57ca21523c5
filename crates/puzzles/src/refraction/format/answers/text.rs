//! Answers as text: under headings (`--outf=0` and `--outf=1`), one to a line (`-V0`), or bare.

use std::collections::HashSet;

use super::Visit;
use crate::InputError;
use crate::refraction::format::atoms::{Others, atoms_from};
use crate::refraction::format::{Fault, Read};
use crate::refraction::rules::Atom;

const FOUND: [&str; 2] = ["SATISFIABLE", "OPTIMUM FOUND"];
const NOT_FOUND: [&str; 3] = ["UNSATISFIABLE", "INCONSISTENT", "UNKNOWN"];

/// Whether a line is the solver's own: a verdict, a cost, an alert, or part of the table of `--verbose=2`.
fn is_report(line: &str) -> bool {
    let after_thread = line.trim_start_matches(|it: char| it.is_ascii_digit());
    line.starts_with(char::is_uppercase)
        || line.starts_with("--")
        || line.starts_with("***")
        || after_thread.starts_with(':') && line.ends_with('|')
}

/// The pairs of a piece and an axis that have a step.
fn coordinates(atoms: &[Atom]) -> HashSet<(&str, usize)> {
    let at = atoms.iter().filter_map(|atom| match atom {
        Atom::At(piece, axis, _) => Some((&**piece, *axis)),
        Atom::Port(..) => None,
    });
    at.collect()
}

/// Whether `lists` are several answers, and not the parts of one: each places most of what the first does.
fn are_separate(lists: &[&[Atom]], least: usize) -> bool {
    let [first, rest @ ..] = lists else { return false };
    let first = coordinates(first);
    let repeats = |list: &&[Atom]| 2 * coordinates(list).intersection(&first).count() > first.len();
    !rest.is_empty() && first.len() >= least && rest.iter().all(repeats)
}

/// Atoms without headings are one answer, unless each line is one.
fn visit_unheaded(lines: &[&str], has_verdict: bool, visit: Visit) -> Read<()> {
    let others = if has_verdict { Others::Terms } else { Others::Atoms };
    let all = atoms_from(&lines.join("\n"), 1, others)?;
    if lines.iter().filter(|line| !line.is_empty()).count() <= 1 {
        visit(all);
        return Ok(());
    }
    let by_line = lines.iter().map(|line| atoms_from(line, 1, others));
    let by_line = by_line.filter(|it| !it.as_ref().is_ok_and(Vec::is_empty));
    let by_line: Vec<Vec<Atom>> = by_line.collect::<Read<_>>().unwrap_or_default();
    let mut lists: Vec<&[Atom]> = by_line.iter().map(Vec::as_slice).collect();
    // Typed by hand, `at(a,0,1)` above `at(a,0,2)` is one wrong answer.
    let least = if has_verdict { 1 } else { 2 };
    if has_verdict && !are_separate(&lists, least) {
        // With `--out-ifs`, each atom has its own line. All answers have the same number of them.
        let steps = all.iter().filter(|atom| matches!(atom, Atom::At(..))).count();
        let answers = (steps / coordinates(&all).len().max(1)).max(1);
        lists = all.chunks((all.len() / answers).max(1)).collect();
    }
    if are_separate(&lists, least) {
        lists.into_iter().for_each(|list| visit(list.into()));
    } else {
        visit(all);
    }
    Ok(())
}

pub fn visit_answers(text: &str, visit: Visit) -> Read<()> {
    let mut lines: Vec<&str> = text.lines().map(str::trim).collect();
    let is_heading = |line: &str| line.starts_with("Answer:") || line == "ANSWER";
    let starts = Vec::from_iter((1..=lines.len()).filter(|&next| is_heading(lines[next - 1])));
    for &start in &starts {
        let body = Vec::from_iter(lines[start..].iter().copied().take_while(|it| !is_report(it)));
        visit(atoms_from(&body.join("\n"), start + 1, Others::Terms)?);
    }
    if !starts.is_empty() {
        return Ok(());
    }
    let first = lines.iter().find(|line| !line.is_empty());
    let has_banner = first.is_some_and(|line| line.contains("clingo version"));
    match lines.iter().position(|line| FOUND.contains(line) || NOT_FOUND.contains(line)) {
        Some(end @ 1..) if FOUND.contains(&lines[end]) && !has_banner => {
            lines.iter_mut().filter(|line| is_report(line)).for_each(|line| *line = "");
            visit_unheaded(&lines[..end], true, visit)
        }
        Some(end) => {
            let words = format!("the solver says only {}", lines[end]);
            Err(InputError::on_line(end + 1, Fault::NoAnswer(words)))
        }
        None if has_banner && atoms_from(text, 1, Others::Atoms).is_ok_and(|it| it.is_empty()) => {
            Err(InputError::whole(Fault::NoAnswer("clingo has printed none".into())))
        }
        None => {
            // Output that was cut short, as by `head`, has lost its verdict and kept its costs.
            lines.iter_mut().filter(|it| it.starts_with("Optimization:")).for_each(|it| *it = "");
            visit_unheaded(&lines, false, visit)
        }
    }
}
