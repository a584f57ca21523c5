//! `--log`: the progress as CSV.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use gridsmith_run::Progress;

use super::throttle::Throttle;
use crate::files::draft::Draft;
use crate::files::output;
use crate::terminal::unless_closed;

const HEADER: &str = "seconds,work,best,mean\n";
const INTERVAL: Duration = Duration::from_millis(50);

pub struct Log<'a> {
    pub path: &'a Path,
    file: File,
    /// That of its whole lines.
    length: u64,
    /// The seconds at which the earlier part of a resumed run ended.
    offset: f64,
    throttle: Throttle,
    unwritten: Option<String>,
}

/// The length of a log's whole lines, and the last seconds in them, if `path` is a log.
fn earlier_part(path: &Path) -> Option<(u64, f64)> {
    let (mut reader, mut line) = (BufReader::new(File::open(path).ok()?), Vec::new());
    reader
        .by_ref()
        .take(HEADER.len() as u64)
        .read_to_end(&mut line)
        .ok()
        .filter(|_| line == HEADER.as_bytes())?;
    let (mut length, mut seconds) = (0, 0.0);
    while line.ends_with(b"\n") {
        let first = String::from_utf8_lossy(&line).split(',').next().and_then(|it| it.parse().ok());
        (length, seconds) = (length + line.len() as u64, first.unwrap_or(seconds));
        line.clear();
        reader.read_until(b'\n', &mut line).ok()?;
    }
    Some((length, seconds))
}

impl<'a> Log<'a> {
    /// A run that `is_resumed` adds to the log that it has.
    pub fn open(path: &'a Path, is_resumed: bool) -> Result<Self> {
        let is_stream = output::is_stream(path);
        let earlier = (is_resumed && !is_stream).then(|| earlier_part(path)).flatten();
        if earlier.is_none() && !is_stream {
            Draft::of(path, HEADER.as_bytes()).commit()?;
        }
        // Windows does not let a file that is open only for appending be cut.
        let file = File::options().write(true).append(is_stream).open(path);
        let file = file.with_context(|| output::cannot_write(path))?;
        let (length, offset) = earlier.unwrap_or((HEADER.len() as u64, 0.0));
        let unwritten = is_stream.then(|| HEADER.into());
        let mut log =
            Self { path, file, length, offset, throttle: Throttle::every(INTERVAL), unwritten };
        log.cut_to_whole_lines();
        log.flush().map(|()| log)
    }

    /// Drops half a line, and goes to the end. A stream cannot be cut, and has no need to be.
    fn cut_to_whole_lines(&mut self) {
        if !output::is_stream(self.path) {
            let _ = self.file.set_len(self.length);
            let _ = self.file.seek(SeekFrom::Start(self.length));
        }
    }

    /// Writes a line, unless one has just been written.
    pub fn add(&mut self, seconds: f64, Progress { work, best, mean, .. }: Progress) -> Result<()> {
        self.unwritten = Some(format!("{:.3},{work},{best},{mean}\n", self.offset + seconds));
        if self.throttle.take_turn() { self.flush() } else { Ok(()) }
    }

    /// Writes the latest line, if it was held back.
    pub fn flush(&mut self) -> Result<()> {
        let line = self.unwritten.take().unwrap_or_default();
        let written = unless_closed(self.file.write_all(line.as_bytes()));
        match written {
            Ok(()) => self.length += line.len() as u64,
            Err(_) => self.cut_to_whole_lines(),
        }
        written.with_context(|| output::cannot_write(self.path))
    }
}
