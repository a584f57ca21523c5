//! Answers that are printed and saved as a search finds them, since there may be too many to hold.

use std::io::Write;
use std::path::Path;

use anyhow::Context;

use super::Session;
use crate::files::answer::Score;
use crate::files::draft::Draft;
use crate::files::output;
use crate::report::Report;

pub struct Stream {
    /// The first failure ends the printing.
    printed: std::io::Result<()>,
    /// The next contents of `--out`.
    draft: Option<Draft>,
}

impl Stream {
    pub fn new(out: Option<&Path>) -> Self {
        Self { printed: Ok(()), draft: out.map(Draft::new) }
    }

    pub fn print(&mut self, session: &Session, text: &str) {
        if self.printed.is_ok() {
            let mut out = std::io::stdout().lock();
            self.printed =
                session.live.suspend(|| out.write_all(text.as_bytes()).and_then(|()| out.flush()));
        }
    }

    /// Adds to `--out`, if there is one.
    pub fn save(&mut self, text: impl FnOnce() -> String) {
        if let Some(draft) = &mut self.draft {
            draft.append(text().as_bytes());
        }
    }

    /// Whether more would still reach anybody.
    pub fn is_open(&self) -> bool {
        self.printed.is_ok() || self.draft.as_ref().is_some_and(|draft| !draft.has_failed())
    }

    /// As [`Session::finish`]. What was saved has this `score`, or none if it is no answer. `score_of` scores
    /// an earlier file.
    pub fn finish(
        self,
        mut session: Session,
        mut report: Report,
        score: Option<Score>,
        score_of: impl Fn(&Path) -> Option<Score>,
    ) -> Report {
        let printed = output::unless_closed(self.printed);
        report.failures.extend(printed.context("cannot write to standard output").err());
        if let Some((draft, score)) = self.draft.zip(score)
            && let Some(out) = session.take_out()
        {
            out.finish_draft(draft, score, &score_of, &mut report);
        }
        session.finish(report, None::<String>)
    }
}
