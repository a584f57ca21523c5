//! The one way out for a result: files, text or JSON, a picture, and the exit status.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result};
use gridsmith_puzzles::report::{self, Verdict};
use gridsmith_puzzles::scene::Scene;
use gridsmith_puzzles::text::{is_unprintable, printable};
use serde_json::Value;

use crate::files::draft::Draft;
use crate::files::output;
use crate::run::release_signals;
use crate::{draw, ranks};

/// How the command ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Yes = 0,
    No = 1,
    /// Bad usage or unreadable input, of which the user has been told.
    Refused = 2,
    Interrupted = 130,
}

impl From<bool> for Status {
    fn from(is_yes: bool) -> Self {
        if is_yes { Self::Yes } else { Self::No }
    }
}

/// A result, in each form in which it may be shown.
pub struct Report {
    pub status: Status,
    /// What is printed before the scene, as it is.
    pub text: String,
    /// What is printed after that if a file cannot be written, as it is the only other copy of the answer.
    pub if_unsaved: String,
    /// Its captions are the result in words.
    pub scene: Scene,
    pub json: Value,
    /// What to write, and where.
    pub files: Vec<(PathBuf, Vec<u8>)>,
    /// One more, which is written but for its last step.
    pub draft: Option<Draft>,
    /// Whether `text` leads up to a key of the JSON object, whose start is printed already.
    pub is_continued: bool,
    /// What has gone wrong without costing the result.
    pub failures: Vec<Error>,
}

/// Prints the warnings, and takes the rest to deliver. A search's `answer` is for `finish`: take it first.
impl From<report::Report> for Report {
    fn from(mut report: report::Report) -> Self {
        report.warnings.iter().for_each(warn);
        let (is_yes, json) = (report.verdict == Verdict::Yes, report.json.take());
        Self::new(is_yes, report.into_picture(), json)
    }
}

impl Report {
    pub fn new(status: impl Into<Status>, scene: Scene, json: Value) -> Self {
        Self {
            status: status.into(),
            text: String::new(),
            if_unsaved: String::new(),
            scene,
            json,
            files: Vec::new(),
            draft: None,
            is_continued: false,
            failures: Vec::new(),
        }
    }

    /// A result that has nothing to draw.
    pub fn words(
        status: impl Into<Status>,
        captions: impl IntoIterator<Item = String>,
        json: Value,
    ) -> Self {
        let mut scene = Scene::default();
        scene.captions.extend(captions);
        Self::new(status, scene, json)
    }

    /// A success that is only some text.
    pub fn text(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::words(true, [], Value::Null) }
    }

    /// Makes it the rest of what a [`Stream`](crate::run::Stream) has printed, which `text` ends.
    pub fn continuing(self, text: String) -> Self {
        Self { text, is_continued: true, ..self }
    }

    /// Has `contents` written if there is a `path`.
    pub fn attach<C: Into<Vec<u8>>>(
        &mut self,
        path: &Option<PathBuf>,
        contents: impl FnOnce() -> C,
    ) {
        self.files.extend(path.clone().map(|path| (path, contents().into())));
    }

    /// Saves, prints and draws it, and only then gives any failure, so that one failure costs nothing else.
    pub fn deliver(mut self, is_json: bool, picture: Option<&Path>) -> Result<Status> {
        let (streams, files) = std::mem::take(&mut self.files)
            .into_iter()
            .partition(|(path, _)| output::is_stream(path));
        let draft = self.draft.take_if(|draft| !output::is_stream(&draft.path));
        self.failures.extend(draft.and_then(|draft| draft.commit().err()));
        self.save(files);
        let printed = print(&if is_json { self.as_json() } else { self.as_text() });
        let drawn = picture.map_or(Ok(()), |path| draw::picture(path, &self.scene));
        self.failures.extend([printed, drawn].into_iter().filter_map(Result::err));
        // A pipe may wait for ever for its reader, so it comes last.
        release_signals();
        self.text.clear();
        self.failures.extend(self.draft.take().and_then(|draft| draft.commit().err()));
        self.save(streams);
        self.failures.extend((!is_json).then(|| print(&self.text).err()).flatten());
        let Some(last) = self.failures.pop() else { return Ok(self.status) };
        self.failures.iter().for_each(|failure| tell("error", &format!("{failure:#}")));
        Err(last)
    }

    fn save(&mut self, files: Vec<(PathBuf, Vec<u8>)>) {
        for failure in files.iter().filter_map(|(path, it)| output::replace(path, it).err()) {
            self.failures.push(failure);
            self.text += &std::mem::take(&mut self.if_unsaved);
        }
    }

    fn as_json(&self) -> String {
        let mut json = self.json.to_string();
        if self.is_continued {
            json.replace_range(..1, &self.text);
        }
        // JSON itself escapes only the first 32 characters.
        let escaped = json.split_inclusive(is_unprintable).map(|piece| {
            match piece.char_indices().next_back().filter(|(_, last)| is_unprintable(*last)) {
                Some((at, last)) => format!("{}\\u{:04x}", &piece[..at], u32::from(last)),
                None => piece.into(),
            }
        });
        escaped.collect::<String>() + "\n"
    }

    fn as_text(&self) -> String {
        let terminal = console::Term::stdout();
        // A rank's terminal is its launcher's pipe in disguise.
        let lines = if terminal.is_term() && ranks::exchange().is_none() {
            let mut scene = self.scene.clone();
            scene.shrink_to(terminal.size().1.into(), usize::MAX);
            scene.to_lines(draw::has_colour(&terminal))
        } else {
            self.scene.to_lines(false)
        };
        lines.iter().fold(self.text.clone(), |text, line| text + line + "\n")
    }
}

/// Writes to standard output.
pub fn print(text: &str) -> Result<()> {
    let mut out = std::io::stdout().lock();
    let written = out.write_all(text.as_bytes()).and_then(|()| out.flush());
    output::unless_closed(written).context("cannot write to standard output")
}

/// Writes a message to standard error. If that is closed, there is nobody left to tell.
pub fn tell(kind: &str, message: &str) {
    let _ = writeln!(std::io::stderr(), "{kind}: {}", printable(message));
}

/// Says that something in the input is passed over, or in doubt.
pub fn warn(message: impl std::fmt::Display) {
    if ranks::is_leader() {
        tell("warning", &message.to_string());
    }
}
