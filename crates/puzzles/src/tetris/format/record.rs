//! The contest's record: `N,C1,L1,D18,N,…`, read exactly as strictly as the game reads it.

use std::fmt;
use std::str::FromStr;

use serde::Serialize;

use crate::as_text::serde_as_text;
use crate::tetris::rules::{MAX_STEPS, Step};

/// Lines shorter than this are taken for the author's own, and not for wrapping.
const NARROWEST_WRAP: usize = 19;

/// A valid record: for each piece, its steps.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// Runs of one step, piece after piece.
    runs: Vec<(Step, u8)>,
    /// Where each piece's runs begin.
    starts: Vec<usize>,
}

/// A rule of the record's format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Rule {
    /// The first token is not `N`.
    #[error("a record starts with N")]
    FirstNotN,
    /// An `N` has digits.
    #[error("N takes no count")]
    NWithCount,
    /// A token is not `N` or a counted step.
    #[error("a token is N, or one of the capitals L, R, D and C with a count of 1 or more")]
    BadToken,
    /// A piece has too few steps, or too many.
    #[error("the counts of each piece must add up to between 1 and {MAX_STEPS}")]
    StepCount,
}

impl Rule {
    /// Its name in JSON, such as `bad_token`.
    pub fn name(self) -> &'static str {
        match self {
            Self::FirstNotN => "first_not_n",
            Self::NWithCount => "n_with_count",
            Self::BadToken => "bad_token",
            Self::StepCount => "step_count",
        }
    }
}

/// The first fault of a record that the game would refuse.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, Serialize)]
#[error("line {line}, column {column}: token {number}, {token:?}, breaks a rule: {rule}")]
#[non_exhaustive]
pub struct InvalidRecord {
    /// The rule that it breaks.
    pub rule: Rule,
    /// The token, cut short if it is long. For a piece without steps, it is the piece's `N`.
    pub token: String,
    /// The token's place among all tokens, from 1.
    pub number: usize,
    /// Its line, from 1.
    pub line: usize,
    /// Its place in that line, from 1.
    pub column: usize,
}

/// What JavaScript's `trim` takes off.
fn is_blank(character: char) -> bool {
    character == '\u{feff}' || character != '\u{85}' && character.is_whitespace()
}

#[derive(Clone, Copy)]
struct Token<'a> {
    text: &'a str,
    number: usize,
    offset: usize,
}

impl Token<'_> {
    /// A step and its count, or `None` for an `N`.
    fn meaning(self) -> Result<Option<(Step, u32)>, Rule> {
        let mut characters = self.text.chars();
        let (letter, digits) = (characters.next(), characters.as_str());
        let count = digits.chars().try_fold(0_u32, |count, digit| {
            Some(count.saturating_mul(10).saturating_add(digit.to_digit(10)?))
        });
        let step = Step::ALL.into_iter().find(|step| Some(step.letter()) == letter);
        match (letter, step, count) {
            (Some('N'), _, Some(_)) if digits.is_empty() => Ok(None),
            (Some('N'), _, Some(_)) => Err(Rule::NWithCount),
            _ if self.number == 1 => Err(Rule::FirstNotN),
            (_, Some(step), Some(count @ 1..)) => Ok(Some((step, count))),
            _ => Err(Rule::BadToken),
        }
    }

    fn breaks(self, rule: Rule, whole: &str) -> InvalidRecord {
        let before = &whole[..self.offset];
        InvalidRecord {
            rule,
            token: self.text.chars().take(40).collect(),
            number: self.number,
            line: 1 + before.matches('\n').count(),
            column: 1 + before.chars().rev().take_while(|&character| character != '\n').count(),
        }
    }
}

fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> {
    (1..).zip(text.split(',')).scan(0, |next, (number, padded)| {
        let offset = *next + padded.len() - padded.trim_start_matches(is_blank).len();
        *next += padded.len() + 1;
        Some(Token { text: padded.trim_matches(is_blank), number, offset })
    })
}

/// `text` on one line, if it has been wrapped at a fixed width, as by a mail program or a terminal. The game
/// refuses a record in which that has cut a token.
pub fn unwrap_record(text: &str) -> Option<String> {
    let (mut lines, length) = (text.trim().lines(), |line: &str| line.chars().count());
    let (last, first) = (length(lines.next_back()?), length(lines.next()?));
    let longest = lines.clone().map(length).max().unwrap_or(first);
    // The script round a record has blanks, and one at the end of a line is gone.
    let fills = |line: &str, width: usize| {
        length(line) == width || length(line) + 1 == width && line.contains(['\'', '"', ':'])
    };
    // The first line is shorter if it had a quote, or a prompt.
    let is_wrapped_at =
        |width| first.max(last) <= width && lines.clone().all(|line| fills(line, width));
    let is_wrapped = first >= NARROWEST_WRAP && (longest..=longest + 1).any(is_wrapped_at);
    is_wrapped.then(|| text.lines().collect())
}

impl FromStr for Record {
    type Err = InvalidRecord;

    fn from_str(text: &str) -> Result<Self, InvalidRecord> {
        let mut record = Self::empty();
        // Counts are judged only once every token has passed.
        let (mut miscounted, mut bare, mut steps) = (None, None, 0_u32);
        for token in tokens(text) {
            match token.meaning().map_err(|rule| token.breaks(rule, text))? {
                None => {
                    miscounted = miscounted.or(bare);
                    (bare, steps) = (Some(token), 0);
                    record.starts.push(record.runs.len());
                }
                Some((step, count)) => {
                    (bare, steps) = (None, steps.saturating_add(count));
                    miscounted = miscounted.or((steps > MAX_STEPS).then_some(token));
                    record.runs.push((step, count as u8));
                }
            }
        }
        match miscounted.or(bare.filter(|last| last.number == 1)) {
            Some(token) => Err(token.breaks(Rule::StepCount, text)),
            None => Ok(record),
        }
    }
}

impl Record {
    /// A record of no piece, which is not valid until one is added.
    pub(crate) fn empty() -> Self {
        Self { runs: Vec::new(), starts: Vec::new() }
    }

    pub(crate) fn push_piece(&mut self, steps: &[Step]) {
        self.starts.push(self.runs.len());
        self.runs.extend(steps.chunk_by(|a, b| a == b).map(|run| (run[0], run.len() as u8)));
    }

    /// How many pieces it plays.
    pub fn pieces(&self) -> usize {
        self.starts.len()
    }

    fn runs_of(&self, piece: usize) -> &[(Step, u8)] {
        let bound = |piece: usize| self.starts.get(piece).copied().unwrap_or(self.runs.len());
        &self.runs[bound(piece)..bound(piece.saturating_add(1))]
    }

    /// The single steps of the piece with this number, from 0. A piece past the last has none.
    pub fn steps(&self, piece: usize) -> impl Iterator<Item = Step> {
        self.runs_of(piece)
            .iter()
            .flat_map(|&(step, count)| std::iter::repeat_n(step, count.into()))
    }
}

impl fmt::Display for Record {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        (0..self.pieces()).try_for_each(|piece| {
            out.write_str(if piece == 0 { "N" } else { ",N" })?;
            let mut runs = self.runs_of(piece).iter();
            runs.try_for_each(|(step, count)| write!(out, ",{}{count}", step.letter()))
        })
    }
}

serde_as_text!(Record);
