//! `--log`: the progress as CSV.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use gridsmith_run::Progress;

use super::Chore;
use crate::files::output;

const HEADER: &str = "seconds,work,best,mean\n";
const INTERVAL: Duration = Duration::from_millis(50);

pub struct Log<'a> {
    pub path: &'a Path,
    file: File,
    /// The seconds at which the earlier part of a resumed run ended.
    offset: f64,
    chore: Chore,
    unwritten: Option<String>,
}

/// The length of a log's whole lines, and the seconds on the last, if `path` is a log.
fn earlier_part(path: &Path) -> Option<(u64, f64)> {
    fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
    let (mut reader, mut line) = (BufReader::new(File::open(path).ok()?), String::new());
    let mut part = None;
    while reader.read_line(&mut line).is_ok() && line.ends_with('\n') {
        part = Some(match part {
            None => (line == HEADER).then_some((line.len() as u64, 0.0))?,
            Some((length, _)) => {
                (length + line.len() as u64, line.split(',').next()?.parse().ok()?)
            }
        });
        line.clear();
    }
    part
}

impl<'a> Log<'a> {
    /// A run that `is_resumed` adds to the log that it has.
    pub fn open(path: &'a Path, is_resumed: bool) -> Result<Self> {
        let open = || match is_resumed.then(|| earlier_part(path)).flatten() {
            Some((length, seconds)) => {
                let file = File::options().append(true).open(path)?;
                file.set_len(length).map(|()| (file, seconds))
            }
            None => {
                let mut file = File::create(path)?;
                file.write_all(HEADER.as_bytes()).map(|()| (file, 0.0))
            }
        };
        let (file, offset) = open().with_context(|| output::cannot_write(path))?;
        Ok(Self { path, file, offset, chore: Chore::every(INTERVAL), unwritten: None })
    }

    /// Writes a line, unless one has just been written.
    pub fn add(&mut self, seconds: f64, Progress { work, best, mean, .. }: Progress) -> Result<()> {
        self.unwritten = Some(format!("{:.3},{work},{best},{mean}\n", self.offset + seconds));
        let mut is_due = false;
        self.chore.if_due(|| is_due = true);
        if is_due { self.flush() } else { Ok(()) }
    }

    /// Writes the latest line, if it was held back.
    pub fn flush(&mut self) -> Result<()> {
        let line = self.unwritten.take().unwrap_or_default();
        self.file.write_all(line.as_bytes()).with_context(|| output::cannot_write(self.path))
    }
}
