//! Answers that are printed and saved as a search finds them, since there may be too many to hold.

use std::path::Path;

use anyhow::Result;
use gridsmith_puzzles::report::Score;

use super::session::Session;
use crate::files::draft::Draft;
use crate::report::Report;
use crate::terminal::print;

pub struct Stream {
    /// Whether standard output still has a reader.
    is_read: Result<bool>,
    /// The next contents of `--out`.
    draft: Option<Draft>,
}

impl Stream {
    pub fn new(out: Option<&Path>) -> Self {
        Self { is_read: Ok(true), draft: out.map(Draft::new) }
    }

    /// Prints `text`, and says whether more would still reach anybody.
    pub fn print(&mut self, session: &Session, text: &str) -> bool {
        if let Ok(true) = self.is_read {
            self.is_read = session.live.suspend(|| print(text));
        }
        matches!(self.is_read, Ok(true)) || self.draft.as_ref().is_some_and(|it| !it.has_failed())
    }

    /// Adds to `--out`, if there is one.
    pub fn save(&mut self, text: impl FnOnce() -> String) {
        if let Some(draft) = &mut self.draft {
            draft.append(text().as_bytes());
        }
    }

    /// As [`Session::finish`]. What was saved has this `score`, or none if it is no answer.
    pub fn finish(self, mut session: Session, mut report: Report, score: Option<Score>) -> Report {
        report.failures.extend(self.is_read.err());
        if let Some(draft) = self.draft.filter(|_| score.is_some())
            && let Some(out) = session.take_out()
        {
            out.finish_draft(draft, score, &mut report);
        }
        session.finish(report)
    }
}
