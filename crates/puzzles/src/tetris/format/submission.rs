//! A record as players keep it: in the contest's JavaScript, in JSON, or with a score after it.
//!
//! What surrounds the record is blanked and not cut out, so that a fault keeps its line and column.

use std::fmt;
use std::ops::Range;

use super::record::{InvalidRecord, Record, unwrap_record};
use crate::InputError;
use crate::tetris::rules::WIDTH;
use crate::text::{self, INVISIBLE, TextError};

const QUOTES: [char; 7] = ['\'', '"', '`', '‘', '’', '“', '”'];

/// A record, with what its file says about it.
///
/// It may stand alone; in `game.playRecord(…)`, as a string or an array; under the key `record` of the upload form
/// or of JSON; or before a score, which may follow a picture of the board.
///
/// ```
/// let upload = gridsmith_puzzles::tetris::Submission::read("{record: 'N,D19', score: 30}");
/// assert_eq!((upload.record?.to_string(), upload.claimed), ("N,D19".into(), Some(30)));
/// # Ok::<(), gridsmith_puzzles::tetris::InvalidRecord>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Submission {
    /// The record, or why the game would refuse it.
    pub record: Result<Record, InvalidRecord>,
    /// The score that the file states.
    pub claimed: Option<u64>,
    /// What had to be corrected or left out.
    pub warnings: Vec<Warning>,
}

/// Something in a record's file that was read past.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Warning {
    /// Line breaks have cut some tokens.
    Wrapped,
    /// The first character that cannot be seen, and that the game does not take for white space.
    #[non_exhaustive]
    InvisibleMark {
        /// The character.
        mark: char,
        /// Its line, from 1.
        line: usize,
        /// Its place in that line, from 1.
        column: usize,
    },
    /// A different record follows the one that was read.
    MoreRecords,
}

impl fmt::Display for Warning {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Wrapped => {
                out.write_str("wrapping has cut some tokens; the game needs the lines joined")
            }
            Self::InvisibleMark { mark, line, column } => write!(
                out,
                "line {line}, column {column}: the game refuses the invisible mark U+{:04X}; \
                 take out all such marks before you paste the record",
                u32::from(mark)
            ),
            Self::MoreRecords => out.write_str("there is more than one record; the first is read"),
        }
    }
}

impl Submission {
    /// Reads a file, in any encoding that [`text::decode`] knows.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, InputError<TextError>> {
        text::decode_verbatim(bytes).map(|pasted| Self::read(&pasted))
    }

    /// Reads text as it was pasted. Do not [tidy](text::tidy) it first, as that hides the marks to warn of.
    pub fn read(pasted: &str) -> Self {
        let text = text::tidy(pasted);
        let mut found = Self::find(&text);
        // After several lines of one width, a last short one is the end of a token sooner than a score.
        let may_be_cut = text.trim().lines().count() > 2;
        let joined = (found.record.is_err() || may_be_cut).then(|| unwrap_record(&text)).flatten();
        if let Some(joined) = joined.map(|text| Self::find(&text))
            && joined.record.is_ok()
        {
            if joined.record == found.record {
                // Only the score can have been cut.
                found.claimed = joined.claimed.or(found.claimed);
            } else {
                found = joined;
                found.warnings.push(Warning::Wrapped);
            }
        }
        found.warnings.extend(invisible_mark(pasted));
        found
    }

    fn find(text: &str) -> Self {
        let mut quoted = quoted_records(text);
        let (bare, claimed, has_more) = if let Some(first) = quoted.next() {
            let tokens =
                |range: Range<usize>| text[range].chars().filter(char::is_ascii_alphanumeric);
            let has_more = quoted.any(|other| !tokens(other).eq(tokens(first.clone())));
            let claimed = stated_score(&text[first.end..]).or(stated_score(&text[..first.start]));
            let blanks = text[..first.start].chars().map(|it| if it == '\n' { it } else { ' ' });
            (blanks.collect::<String>() + &text[first].replace(QUOTES, " "), claimed, has_more)
        } else {
            let (record, rest) = text.split_at(end_of_record(text));
            let claimed = stated_score(rest).or(leading_number(rest.trim_start()));
            (record.into(), claimed, rest.contains("N,"))
        };
        let mut warnings = Vec::from_iter(has_more.then_some(Warning::MoreRecords));
        let record = bare.parse().or_else(|fault| {
            let joined = unwrap_record(&bare).and_then(|text| text.parse().ok());
            joined.inspect(|_| warnings.push(Warning::Wrapped)).ok_or(fault)
        });
        Self { record, claimed, warnings }
    }
}

/// What follows each `word`, in either case, and any quote that closes it.
fn after_each<'a>(text: &'a str, word: &'a str) -> impl Iterator<Item = &'a str> {
    let windows = text.as_bytes().windows(word.len()).enumerate();
    windows
        .filter(|(_, window)| window.eq_ignore_ascii_case(word.as_bytes()))
        .map(|(start, _)| text[start + word.len()..].trim_start_matches(QUOTES).trim_start())
}

/// The insides of each string or array that follows `playRecord(`, `record:` or `record =`.
fn quoted_records(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut done = 0;
    after_each(text, "record").filter_map(move |rest| {
        let value = rest.strip_prefix(['(', ':', '='])?.trim_start();
        let inside = value.strip_prefix(QUOTES).or(value.strip_prefix('['))?;
        let start = Some(text.len() - inside.len()).filter(|&start| start >= done)?;
        let end = if value.starts_with('[') { inside.find(']') } else { inside.find(QUOTES) };
        // Without its end it is cut short, and the fault is reported from the start of the text.
        done = end.map_or(usize::MAX, |end| start + end);
        end.map(|end| start..start + end)
    })
}

/// Digits, with or without commas between their thousands.
fn leading_number(text: &str) -> Option<u64> {
    let mut groups = text.split(|it: char| !it.is_ascii_digit() && it != ',').next()?.split(',');
    let first = groups.next()?;
    groups
        .take_while(|group| group.len() == 3)
        .fold(first.to_owned(), |all, it| all + it)
        .parse()
        .ok()
}

/// The number in `score: 120`, `"score":120` or `Score 1,200`.
fn stated_score(text: &str) -> Option<u64> {
    after_each(text, "score").find_map(|rest| {
        let value = rest.strip_prefix([':', '：', '=']).unwrap_or(rest);
        leading_number(value.trim_start().trim_start_matches(QUOTES))
    })
}

/// Where a record that is not in quotes gives way to a board or a score.
fn end_of_record(text: &str) -> usize {
    let starts_trailer = |rest: &str| {
        let line = rest.lines().next().unwrap_or("");
        let is_row = line.len() == WIDTH && line.bytes().all(|it| matches!(it, b'.' | b'#'));
        let remark = line.trim_start_matches(['#', '/', '(', ' ']);
        let is_named = remark.get(..5).is_some_and(|word| word.eq_ignore_ascii_case("score"));
        // No clear is worth under 10, so a lone digit other than 0 has been cut from a count.
        let is_number = line.bytes().all(|it| it.is_ascii_digit() || it == b',')
            && leading_number(line).is_some_and(|score| !(1..10).contains(&score));
        is_row || is_number || is_named && stated_score(line).is_some()
    };
    // A record ends in `N` or in a count, and nothing longer than a line of text is looked at after it.
    let gaps = text.as_bytes().windows(2).enumerate().filter(|(_, pair)| {
        (pair[0] == b'N' || pair[0].is_ascii_digit()) && pair[1].is_ascii_whitespace()
    });
    let is_end = |&gap: &usize| {
        starts_trailer(&text[gap..].trim_start().chars().take(80).collect::<String>())
    };
    gaps.map(|(before, _)| before + 1).find(is_end).unwrap_or(text.len())
}

fn invisible_mark(text: &str) -> Option<Warning> {
    let in_token = |neighbour: Option<char>| neighbour.is_some_and(|it| it.is_ascii_alphanumeric());
    let (offset, mark) = text.char_indices().find(|&(offset, mark)| match mark {
        // The game trims this one from both ends of a token.
        '\u{feff}' => {
            in_token(text[..offset].chars().next_back())
                && in_token(text[offset..].chars().find(|&it| it != mark))
        }
        _ => INVISIBLE.contains(&mark),
    })?;
    let before = &text[..offset];
    let line = 1 + before.matches('\n').count();
    let column = 1 + before.chars().rev().take_while(|&it| it != '\n').count();
    Some(Warning::InvisibleMark { mark, line, column })
}
