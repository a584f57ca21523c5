//! Standard output, standard error and the exit status.

use std::io::{ErrorKind, Write};

use anyhow::{Context, Result};
use console::Term;
use gridsmith_puzzles::text::printable;

/// How the command ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Status {
    #[default]
    Yes = 0,
    No = 1,
    /// Bad usage or unreadable input, of which the user has been told.
    Refused = 2,
    Interrupted = 130,
}

/// Writes to standard output, and says whether anybody still reads it.
pub fn print(text: &str) -> Result<bool> {
    let mut out = std::io::stdout().lock();
    let written = out.write_all(text.as_bytes()).and_then(|()| out.flush());
    let is_read = written.is_ok();
    unless_closed(written).map(|()| is_read).context("cannot write to standard output")
}

/// A reader that has stopped reading is no error.
pub fn unless_closed(written: std::io::Result<()>) -> std::io::Result<()> {
    written.or_else(|error| if error.kind() == ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })
}

/// Writes a message to standard error. If that is closed, there is nobody left to tell.
pub fn tell(kind: &str, message: &str) {
    let _ = writeln!(std::io::stderr(), "{kind}: {}", printable(message));
}

pub fn has_colour(terminal: &Term) -> bool {
    let is_set = |name, to: fn(&str) -> bool| std::env::var(name).is_ok_and(|value| to(&value));
    terminal.is_term()
        && !is_set("NO_COLOR", |value| !value.is_empty())
        && !is_set("TERM", |value| value == "dumb")
}
