//! The one way out for a result: files, text or JSON, a picture, and the exit status.

use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result};
use gridsmith_puzzles::report::{self, Verdict};
use gridsmith_puzzles::scene::Scene;
use gridsmith_puzzles::text::printable_json;
use serde_json::Value;

use crate::files::draft::Draft;
use crate::files::output;
use crate::terminal::{Status, has_colour, print, tell};
use crate::{ranks, signals};

/// A result, with the files that go with it.
#[derive(Default)]
pub struct Report {
    pub status: Status,
    /// What is printed before the scene, as it is.
    pub text: String,
    /// What is printed after that if a file cannot be written, as it is the only other copy of the answer.
    pub if_unsaved: String,
    /// Whether `text` leads up to a key of the JSON object, whose start is printed already.
    pub is_continued: bool,
    /// Its captions are the result in words.
    pub scene: Scene,
    pub json: Value,
    /// What a search has found, which its session saves in `--out`.
    pub answer: Option<Vec<u8>>,
    /// They are written but for their last step.
    pub files: Vec<Draft>,
    /// What has gone wrong without costing the result.
    pub failures: Vec<Error>,
}

/// Prints the warnings, and takes the rest to deliver.
impl From<report::Report> for Report {
    fn from(mut report: report::Report) -> Self {
        report.warnings.iter().for_each(warn);
        Self {
            status: if report.verdict == Verdict::Yes { Status::Yes } else { Status::No },
            json: report.json.take(),
            answer: report.answer.take().map(String::into_bytes),
            scene: report.into_picture(),
            ..Self::default()
        }
    }
}

impl Report {
    /// A success that is only some text.
    pub fn text(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    /// Has `contents` written if there is a `path`.
    pub fn attach(&mut self, path: &Option<PathBuf>, contents: impl FnOnce() -> String) {
        self.files.extend(path.as_ref().map(|path| Draft::of(path, contents().as_bytes())));
    }

    /// Notes a file that could not be written.
    pub fn fail(&mut self, failure: Error) {
        self.failures.push(failure);
        self.text += &std::mem::take(&mut self.if_unsaved);
    }

    /// Saves, prints and draws it, and only then gives any failure, so that one failure costs nothing else.
    pub fn deliver(mut self, is_json: bool, picture: Option<&Path>) -> Result<Status> {
        let (streams, files): (Vec<_>, _) =
            self.files.drain(..).partition(|it| output::is_stream(&it.path));
        files.into_iter().filter_map(|it| it.commit().err()).for_each(|it| self.fail(it));
        self.failures.extend(print(&if is_json { self.as_json() } else { self.as_text() }).err());
        self.failures.extend(picture.and_then(|path| draw(path, &self.scene).err()));
        // A pipe may wait for ever for its reader, so it comes last.
        signals::release_signals();
        self.text.clear();
        streams.into_iter().filter_map(|it| it.commit().err()).for_each(|it| self.fail(it));
        self.failures.extend((!is_json).then(|| print(&self.text).err()).flatten());
        let Some(last) = self.failures.pop() else { return Ok(self.status) };
        self.failures.iter().for_each(|failure| tell("error", &format!("{failure:#}")));
        Err(last)
    }

    fn as_json(&self) -> String {
        let mut json = self.json.to_string();
        if self.is_continued {
            json.replace_range(..1, &self.text);
        }
        printable_json(&json) + "\n"
    }

    fn as_text(&self) -> String {
        let terminal = console::Term::stdout();
        // A rank's terminal is its launcher's pipe in disguise.
        let lines = if terminal.is_term() && ranks::exchange().is_none() {
            let mut scene = self.scene.clone();
            scene.shrink_to(terminal.size().1.into(), usize::MAX);
            scene.to_lines(has_colour(&terminal))
        } else {
            self.scene.to_lines(false)
        };
        lines.iter().fold(self.text.clone(), |text, line| text + line + "\n")
    }
}

/// Draws `scene` as PNG or SVG, as the file's name asks.
pub fn draw(path: &Path, scene: &Scene) -> Result<()> {
    let is_png = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("png"));
    let bytes = if is_png { scene.to_png() } else { Ok(scene.to_svg().into_bytes()) };
    Draft::of(path, &bytes.with_context(|| output::cannot_write(path))?).commit()
}

/// Says that something in the input is skipped, or in doubt.
pub fn warn(message: impl std::fmt::Display) {
    if ranks::is_leader() {
        tell("warning", &message.to_string());
    }
}
