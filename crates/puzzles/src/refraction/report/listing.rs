//! Embeddings as text, one at a time, so that any number can be written out.

use std::fmt::{self, Write};
use std::io::{BufRead, Read};

use super::{verdict_of, verdict_words};
use crate::refraction::format::MAX_ANSWER;
use crate::refraction::{Embedding, Summary, Task, judge, read_atoms};
use crate::text::{printable, printable_json};

/// How a [`Listing`] is written. [`read_answers`](crate::refraction::read_answers) reads each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Form {
    /// As clingo prints answers and its verdict, but with control characters spelt out.
    #[default]
    Text,
    /// The atoms alone if there is one embedding, and otherwise each under a line `Answer: N`.
    File,
    /// The start of a JSON object, with `atoms` and `models`, up to the comma before its next key.
    Json,
}

/// Shows `visit` the text of each atom, and of each beam if the mission has `#show grid_edge/3`.
pub(super) fn for_each_atom(task: &Task, embedding: &Embedding, mut visit: impl FnMut(&str)) {
    let mut text = String::new();
    let mut show = |atom: fmt::Arguments| {
        text.clear();
        let _ = text.write_fmt(atom);
        visit(&text);
    };
    embedding.atoms.iter().for_each(|atom| show(format_args!("{atom}")));
    for &(from, to, side) in embedding.layout.beams.iter().filter(|_| task.mission.shows_beams) {
        let [from, to] = [from, to].map(|piece| &task.mission.pieces[piece].name);
        show(format_args!("grid_edge({from},{to},{side})"));
    }
}

/// An atom as it stands between quotes in JSON.
fn json_escaped(atom: &str) -> String {
    printable_json(&atom.replace('\\', r"\\").replace('"', r#"\""#))
}

/// Turns a search's embeddings into pieces of text, which are to be written one after another.
#[derive(Clone, Debug)]
pub struct Listing<'a> {
    task: &'a Task,
    form: Form,
    count: usize,
    /// A file's first line, until it is known whether that needs a heading.
    held: String,
}

impl<'a> Listing<'a> {
    /// One that has no embedding yet.
    pub fn new(task: &'a Task, form: Form) -> Self {
        Self { task, form, count: 0, held: String::new() }
    }

    /// How many embeddings a listing in [`Form::File`] has, or 0 if the first is not valid for `task`. It judges
    /// no others, and so is quick on a file of any size.
    pub fn count_saved(task: &Task, mut file: impl BufRead) -> usize {
        let mut next_line = || {
            let mut line = String::new();
            (&mut file).take(MAX_ANSWER).read_line(&mut line).ok().map(|_| line)
        };
        let line = next_line()
            .and_then(|it| if it.starts_with("Answer:") { next_line() } else { Some(it) });
        let first = line.and_then(|line| read_atoms(&line).ok());
        if !first.is_some_and(|atoms| judge(task, &atoms).violations.is_empty()) {
            return 0;
        }
        // Each further one has a heading and a line of atoms.
        1 + std::iter::from_fn(|| file.skip_until(b'\n').ok().filter(|&bytes| bytes > 0)).count()
            / 2
    }

    /// The next piece of text.
    #[must_use]
    pub fn add(&mut self, embedding: &Embedding) -> String {
        self.count += 1;
        let atoms = self.joined(embedding);
        match (self.form, self.count) {
            (Form::File, 1) => {
                self.held = atoms + "\n";
                String::new()
            }
            (Form::File, 2) => {
                format!("Answer: 1\n{}Answer: 2\n{atoms}\n", std::mem::take(&mut self.held))
            }
            (Form::Text | Form::File, count) => format!("Answer: {count}\n{atoms}\n"),
            (Form::Json, 1) => format!(r#"{{"atoms":[{atoms}],"models":[[{atoms}]"#),
            (Form::Json, _) => format!(",[{atoms}]"),
        }
    }

    fn joined(&self, embedding: &Embedding) -> String {
        let (mut line, is_json) = (String::new(), self.form == Form::Json);
        let (quote, separator) = if is_json { ("\"", ",") } else { ("", " ") };
        for_each_atom(self.task, embedding, |atom| {
            // Only strings can have a character that needs escaping.
            let atom = match self.form {
                Form::Text if atom.contains('"') => &printable(atom),
                Form::Json if atom.contains('"') => &json_escaped(atom),
                _ => atom,
            };
            line.extend([quote, atom, quote, separator]);
        });
        line.pop();
        line
    }

    /// The last piece.
    #[must_use]
    pub fn end(self, summary: &Summary) -> String {
        match self.form {
            Form::Text => {
                let is_whole = matches!(
                    summary,
                    Summary::Satisfiable { are_all: true, .. } | Summary::Unsatisfiable(_)
                );
                let (verdict, more) =
                    (verdict_words(verdict_of(summary)).0, if is_whole { "" } else { "+" });
                format!("{verdict}\n\nModels       : {}{more}\n\n", self.count)
            }
            Form::File => self.held,
            Form::Json if self.count == 0 => r#"{"atoms":[],"models":[],"#.into(),
            Form::Json => "],".into(),
        }
    }
}
