//! A file of answers, such as `--out`, in which a better answer from an earlier run is never lost.
//!
//! Scripts read a run's own answer from the file that they named, so that is where it ends up. A better earlier
//! answer stays in the file while the search runs, and is copied beside it before the last write.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::Result;
use gridsmith_puzzles::report::Score;

use super::draft::Draft;
use super::input::{self, Limit};
use super::output;
use crate::report::{Report, warn};

/// Scores a file's contents, if they are an answer to the problem in hand.
pub type Referee<'a> = Box<dyn Fn(&mut dyn Read) -> Option<Score> + Send + 'a>;

/// A referee for answers that are small enough to hold.
pub fn referee<'a>(score: impl Fn(&[u8]) -> Option<Score> + Send + 'a) -> Referee<'a> {
    Box::new(move |file| score(&input::bytes(file, Limit::Bulk).ok()?))
}

pub struct AnswerFile<'a> {
    pub path: &'a Path,
    referee: Referee<'a>,
    /// The score of what the file had at the start, if that was an answer.
    earlier: Option<Score>,
    /// Whether this run has matched the earlier answer, and so has written over it.
    is_overtaken: bool,
}

fn score_of(path: &Path, referee: &Referee) -> Option<Score> {
    if output::is_stream(path) { None } else { referee(&mut File::open(path).ok()?) }
}

impl<'a> AnswerFile<'a> {
    pub fn open(path: &'a Path, referee: Referee<'a>) -> Self {
        Self { path, earlier: score_of(path, &referee), referee, is_overtaken: false }
    }

    /// The score of `answer`, if there is an earlier one to compare it with.
    fn score(&self, mut answer: &[u8]) -> Option<Score> {
        self.earlier.and_then(|_| (self.referee)(&mut answer))
    }

    /// Saves the best answer so far, unless the file has a better. A pipe or a device gets only the last.
    pub fn update(&mut self, answer: &[u8]) -> Result<()> {
        self.is_overtaken = self.is_overtaken || self.score(answer) >= self.earlier;
        if self.is_overtaken && !output::is_stream(self.path) {
            Draft::of(self.path, answer).commit()?;
        }
        Ok(())
    }

    /// Has `report` write the final answer, once any better one is safe.
    pub fn finish(&self, answer: &[u8], report: &mut Report) {
        self.finish_draft(Draft::of(self.path, answer), self.score(answer), report);
    }

    /// The same for an answer that is too large to hold, and has this `score`.
    pub fn finish_draft(&self, draft: Draft, score: Option<Score>, report: &mut Report) {
        let path = self.path.display().to_string();
        match (self.earlier > score && !draft.has_failed()).then(|| self.keep_beside()) {
            None => {}
            Some(Ok(kept)) => {
                let kept = kept.display().to_string();
                warn(format!(
                    "{path} had a better answer than this run's; the best is kept in {kept}"
                ));
                report.json["kept"][path] = kept.into();
            }
            Some(Err(error)) => {
                return report.fail(error.context(path + " keeps its better answer"));
            }
        }
        report.files.insert(0, draft);
    }

    /// Finds a file `NAME.kept`, `NAME.kept-2`, ... that is as good as the earlier answer, or copies that to the
    /// first that is missing. None is ever written over.
    fn keep_beside(&self) -> Result<PathBuf> {
        let mut number = 1;
        loop {
            let mut name = self.path.as_os_str().to_owned();
            name.push(if number == 1 { ".kept".into() } else { format!(".kept-{number}") });
            let path = PathBuf::from(name);
            if path.symlink_metadata().is_err() {
                let mut copy = Draft::new(&path);
                std::io::copy(&mut File::open(self.path)?, &mut copy)?;
                return copy.commit().map(|()| path);
            } else if score_of(&path, &self.referee) >= self.earlier {
                return Ok(path);
            }
            number += 1;
        }
    }
}
