//! The one way out for a result: text or JSON, a picture, and the exit status.

use std::io::{ErrorKind, Write};

use anyhow::{Context, Result};
use gridsmith_puzzles::scene::Scene;

use crate::draw;
use crate::options::Show;

/// How the command ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Yes = 0,
    No = 1,
    /// Bad usage or unreadable input, of which the user has been told.
    Refused = 2,
    Interrupted = 130,
}

/// A result, in each form in which it may be shown.
pub struct Report {
    pub status: Status,
    /// Its captions are the result in words.
    pub scene: Scene,
    pub json: serde_json::Value,
}

impl Report {
    /// Prints it, and then draws it, so that a picture that cannot be written loses no result.
    pub fn deliver(self, show: &Show) -> Result<Status> {
        let terminal = console::Term::stdout();
        let text = if !crate::cluster::is_leader() {
            return Ok(self.status);
        } else if show.json {
            format!("{}\n", self.json)
        } else if terminal.is_term() && crate::cluster::exchange().is_none() {
            let mut scene = self.scene.clone();
            draw::fit(&mut scene, terminal.size().1.into(), usize::MAX);
            draw::terminal(&scene, draw::has_colour(&terminal)).join("\n") + "\n"
        } else {
            draw::terminal(&self.scene, false).join("\n") + "\n"
        };
        let printed = print(&text);
        if let Some(path) = &show.picture {
            draw::picture(path, &self.scene)?;
        }
        printed.map(|()| self.status)
    }
}

/// Writes to standard output. A reader that has stopped reading is no error.
pub fn print(text: &str) -> Result<()> {
    let mut out = std::io::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write to standard output"),
    }
}

/// A number to six figures, with an exponent if it is large.
pub fn figure(number: f64) -> String {
    if number.abs() >= 1e6 {
        format!("{number:.5e}")
    } else {
        let decimals = 5 - number.abs().max(1.0).log10() as usize;
        let text = format!("{number:.decimals$}");
        if decimals == 0 { text } else { text.trim_end_matches('0').trim_end_matches('.').into() }
    }
}

/// A whole number with commas between its thousands.
pub fn grouped(number: impl TryInto<u64>) -> String {
    indicatif::HumanCount(number.try_into().unwrap_or(u64::MAX)).to_string()
}

/// Such as "1 piece" or "2,000 pieces".
pub fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    let count = grouped(count);
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    #[test]
    fn figures_have_six_digits() {
        let figures = [0.0, 0.15, 500.5617977, 100.0, 250_000.0, 1_790_135.6].map(super::figure);
        assert_eq!(figures, ["0", "0.15", "500.562", "100", "250000", "1.79014e6"]);
    }
}
