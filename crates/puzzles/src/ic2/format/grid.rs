//! The grid of tags that the command prints, plain or as copied from a coloured terminal.

use super::{CodeError, Reading, Warning};
use crate::ic2::rules::Part;
use crate::ic2::rules::design::{COLUMNS, Layout, ROWS};
use crate::{InputError, UnknownName};

/// The characters that a slot takes on a terminal: its tag, and a gauge or a blank.
const WIDTH: usize = 3;

/// A word of a line, with the number of characters before it.
type Word = (usize, String);

/// Blanks, gauges, the mark of a part that breaks, and what a table or a quotation puts round tags.
fn is_separator(character: char) -> bool {
    character.is_whitespace()
        || matches!(character, '▁'..='█' | '!' | ',' | ';' | '|' | '>' | '"' | '`')
}

fn tagged(tag: &str) -> Option<Part> {
    Part::all().find(|part| part.tag().eq_ignore_ascii_case(tag))
}

/// The words of `line`, if it looks like a row: all have two characters, and at least half are tags.
fn row(line: &str) -> Option<Vec<Word>> {
    let (mut words, mut at) = (Vec::new(), 0);
    for word in line.split(is_separator) {
        match word.chars().count() {
            0 => at += 1,
            2 => {
                words.push((at, word.to_owned()));
                at += WIDTH;
            }
            _ => return None,
        }
    }
    let tags = words.iter().filter(|word| tagged(&word.1).is_some()).count();
    (tags > 0 && 2 * tags >= words.len()).then_some(words)
}

/// The grid in `text`, if there is one. Lines that look like no row are skipped.
pub fn read(text: &str) -> Option<Result<Reading, InputError<CodeError>>> {
    let rows = (1..).zip(text.lines()).filter_map(|(number, line)| Some((number, row(line)?)));
    let rows: Vec<(usize, Vec<Word>)> = rows.collect();
    // One line of short words is more likely to be prose.
    (rows.len() > 1).then(|| read_rows(&rows))
}

fn read_rows(rows: &[(usize, Vec<Word>)]) -> Result<Reading, InputError<CodeError>> {
    if rows.len() != ROWS {
        return Err(InputError::on_line(rows[0].0, CodeError::Rows(rows.len())));
    }
    // In colour an empty slot is blank, so a tag's column shows only in where it stands.
    let words = || rows.iter().flat_map(|row| &row.1);
    let margin = words().map(|word| word.0).min().unwrap_or(0);
    let is_aligned = words().all(|(at, tag)| {
        (at - margin) % WIDTH == 0 && (at - margin) / WIDTH < COLUMNS && tag != Part::EMPTY.tag()
    });
    let mut layout = Layout::default();
    for ((line, words), parts) in rows.iter().zip(&mut layout.0) {
        if !is_aligned && (words.len() > COLUMNS || words.len() != rows[0].1.len()) {
            return Err(InputError::on_line(*line, CodeError::Columns(words.len())));
        }
        for (index, (at, tag)) in words.iter().enumerate() {
            let unknown = || InputError::on_line(*line, UnknownName::new("tag", tag, [""; 0]));
            let column = if is_aligned { (at - margin) / WIDTH } else { index };
            parts[column] = tagged(tag).ok_or_else(unknown)?;
        }
    }
    let mut reading = Reading::of_parts(layout);
    let width = words().map(|word| (word.0 - margin) / WIDTH + 1).max().unwrap_or(0);
    reading
        .warnings
        .extend((is_aligned && words().count() < ROWS * width).then_some(Warning::Blanks));
    Ok(reading)
}
