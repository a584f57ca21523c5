//! A file of answers, such as `--out`, in which a better answer from an earlier run is never lost.
//!
//! Scripts read a run's own answer from the file that they named, so that is where it ends up. A better earlier
//! answer stays in the file while the search runs, and is copied beside it before the last write.

use std::path::{Path, PathBuf};

use anyhow::Result;
use gridsmith_puzzles::text;

use super::draft::Draft;
use super::input::{self, Limit};
use super::output;
use crate::report::{Report, warn};

/// An answer's score and a figure that breaks ties, each the greater the better.
pub type Score = [f64; 2];

/// Scores a file's contents, if they are an answer to the problem in hand.
pub type Referee<'a> = Box<dyn Fn(&[u8]) -> Option<Score> + Send + 'a>;

/// The same for a file that may be too large to hold.
type ScoreOf<'a> = &'a dyn Fn(&Path) -> Option<Score>;

/// A referee for answers that are text.
pub fn text_referee<'a>(score: impl Fn(&str) -> Option<Score> + Send + 'a) -> Referee<'a> {
    Box::new(move |bytes| score(&text::decode(bytes).ok()?))
}

pub struct AnswerFile<'a> {
    pub path: &'a Path,
    referee: Referee<'a>,
    /// What the file had at the start, if that was an answer.
    earlier: Option<(Vec<u8>, Score)>,
    /// Whether this run has matched the earlier answer, and so has written over it.
    is_overtaken: bool,
}

/// The contents of a plain file that has an answer, and its score.
fn read(path: &Path, referee: &Referee) -> Option<(Vec<u8>, Score)> {
    let path = Some(path).filter(|path| !output::is_stream(path))?;
    let contents = input::bytes(path, Limit::Bulk).ok()?;
    referee(&contents).map(|score| (contents, score))
}

impl<'a> AnswerFile<'a> {
    pub fn open(path: &'a Path, referee: Referee<'a>) -> Self {
        Self { path, earlier: read(path, &referee), referee, is_overtaken: false }
    }

    /// The earlier answer, if it is better than `answer`.
    fn better_than(&self, answer: &[u8]) -> Option<&(Vec<u8>, Score)> {
        let is_better = |score: Score| (self.referee)(answer).is_none_or(|new| score > new);
        self.earlier.as_ref().filter(|(contents, score)| contents != answer && is_better(*score))
    }

    /// Saves the best answer so far, unless the file has a better. A pipe or a device gets only the last.
    pub fn update(&mut self, answer: &[u8]) -> Result<()> {
        self.is_overtaken = self.is_overtaken || self.better_than(answer).is_none();
        if self.is_overtaken && !output::is_stream(self.path) {
            output::replace(self.path, answer)?;
        }
        Ok(())
    }

    /// Has `report` write the final answer, once any better one is safe.
    pub fn finish(&self, answer: Vec<u8>, report: &mut Report) {
        let score_of = |path: &Path| read(path, &self.referee).map(|(_, score)| score);
        let kept = self.better_than(&answer).map(|(contents, score)| {
            self.keep_beside(*score, &score_of, |path| output::replace(path, contents))
        });
        if self.is_safe(kept, report) {
            report.files.insert(0, (self.path.into(), answer));
        }
    }

    /// The same for an answer that is too large to hold, and has this `score`. `score_of` scores a file.
    pub fn finish_draft(&self, draft: Draft, score: Score, score_of: ScoreOf, report: &mut Report) {
        let may_replace = !output::is_stream(self.path) && !draft.has_failed();
        let earlier = may_replace.then(|| score_of(self.path)).flatten();
        let copy = |path: &Path| {
            let mut copy = Draft::new(path);
            std::io::copy(&mut std::fs::File::open(self.path)?, &mut copy)?;
            copy.commit()
        };
        let kept = earlier.filter(|&it| it > score).map(|it| self.keep_beside(it, score_of, copy));
        if self.is_safe(kept, report) {
            report.draft = Some(draft);
        }
    }

    /// Whether the file may be written over, given where a better answer was `kept` if it had one.
    fn is_safe(&self, kept: Option<Result<PathBuf>>, report: &mut Report) -> bool {
        match kept {
            None => {}
            Some(Ok(kept)) => self.announce(&kept, report),
            Some(Err(error)) => {
                let context = format!("{} keeps its better answer", self.path.display());
                report.failures.push(error.context(context));
                report.text += &std::mem::take(&mut report.if_unsaved);
                return false;
            }
        }
        true
    }

    /// Finds a file `NAME.kept`, `NAME.kept-2`, ... that is as good as `score`, or has `write` make the first
    /// that is missing. None is ever written over.
    fn keep_beside(
        &self,
        score: Score,
        score_of: ScoreOf,
        write: impl FnOnce(&Path) -> Result<()>,
    ) -> Result<PathBuf> {
        let mut number = 1;
        loop {
            let mut name = self.path.as_os_str().to_owned();
            name.push(if number == 1 { ".kept".into() } else { format!(".kept-{number}") });
            let path = PathBuf::from(name);
            if path.symlink_metadata().is_err() {
                return write(&path).map(|()| path);
            } else if !output::is_stream(&path) && score_of(&path).is_some_and(|kept| kept >= score)
            {
                return Ok(path);
            }
            number += 1;
        }
    }

    fn announce(&self, kept: &Path, report: &mut Report) {
        let (path, kept) = (self.path.display().to_string(), kept.display().to_string());
        warn(format!("{path} had a better answer than this run's; the best is kept in {kept}"));
        report.json["kept"][path] = kept.into();
    }
}
