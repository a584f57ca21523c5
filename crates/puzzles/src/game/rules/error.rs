//! What can be wrong with a rules file.

use std::fmt;

use crate::UnknownName;
use crate::figures::grouped;

/// The kinds of [`RulesError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RulesErrorKind {
    /// The text is not TOML, or a formula is not well formed.
    Syntax,
    /// A name stands for nothing.
    UnknownName,
    /// Something is used where it has no meaning.
    Misuse,
    /// Values depend on one another.
    Circle,
    /// The file is past one of the limits.
    Limit,
}

/// A mistake in a rules file, and where it is. The caller knows the file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RulesError {
    /// Counted from 1.
    pub line: usize,
    /// In characters, counted from 1.
    pub column: usize,
    /// What kind of mistake it is.
    pub kind: RulesErrorKind,
    /// What is wrong, for the file's author.
    pub message: String,
}

impl fmt::Display for RulesError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "line {}, column {}: {}", self.line, self.column, self.message)
    }
}

impl std::error::Error for RulesError {}

/// A [`RulesError`] that is still at a byte offset.
#[derive(Debug)]
pub struct Mistake {
    at: usize,
    kind: RulesErrorKind,
    message: String,
}

pub type Checked<T> = Result<T, Mistake>;

impl Mistake {
    pub fn syntax(at: usize, message: impl Into<String>) -> Self {
        Self { at, kind: RulesErrorKind::Syntax, message: message.into() }
    }

    pub fn misuse(at: usize, message: impl Into<String>) -> Self {
        Self { at, kind: RulesErrorKind::Misuse, message: message.into() }
    }

    pub fn unknown(
        at: usize,
        what: &'static str,
        name: &str,
        valid: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Self {
        let message = UnknownName::new(what, name, valid).to_string();
        Self { at, kind: RulesErrorKind::UnknownName, message }
    }

    /// Each of `names` needs the next, and the last needs the first.
    pub fn circle(at: usize, names: &[String]) -> Self {
        let needed: Vec<&str> = names[1..].iter().chain(&names[..1]).map(String::as_str).collect();
        let message =
            format!("these form a circle: {} needs {}", names[0], needed.join(", which needs "));
        Self { at, kind: RulesErrorKind::Circle, message }
    }

    /// Refuses a `count` of something that is above `most`.
    pub fn limit(at: usize, count: usize, most: usize, what: &str) -> Checked<()> {
        if count <= most {
            return Ok(());
        }
        let message = format!("too many {what}: the limit is {}", grouped(most));
        Err(Self { at, kind: RulesErrorKind::Limit, message })
    }

    pub fn with_hint(mut self, hint: &str) -> Self {
        self.message += if self.message.ends_with('?') { " " } else { ". " };
        self.message += hint;
        self
    }

    pub fn locate(self, text: &str) -> RulesError {
        let (line, column) = line_and_column(text, self.at);
        RulesError { line, column, kind: self.kind, message: self.message }
    }
}

/// Those of byte `at`, counted from 1.
pub fn line_and_column(text: &str, at: usize) -> (usize, usize) {
    let before = text.char_indices().take_while(|&(offset, _)| offset < at);
    before.fold((1, 1), |(line, column), (_, character)| match character {
        '\n' => (line + 1, 1),
        _ => (line, column + 1),
    })
}
