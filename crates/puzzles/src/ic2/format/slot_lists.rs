//! The lists that control scripts use: for each part its slots, counted from 1, nine to a row.
//!
//! An entry is a name, `:` or `=`, and numbers or ranges such as `4-8`. The brackets, quotes and comments of
//! Lua, JSON, TOML and YAML may stand round them.

use super::{CodeError, Reading};
use crate::InputError;
use crate::ic2::rules::design::{Layout, SLOTS};
use crate::ic2::rules::{Pack, Part};

/// The text before a `:` or `=`, and the words that follow it, each with its line.
struct Entry<'a> {
    line: usize,
    name: &'a str,
    words: Vec<(usize, &'a str)>,
}

fn is_punctuation(character: char) -> bool {
    character.is_whitespace() || ",;{}[]()\"'`>".contains(character)
}

fn is_numeric(word: &str) -> bool {
    word.trim_start_matches('-').starts_with(|it: char| it.is_ascii_digit())
}

fn entries(text: &str) -> Vec<Entry<'_>> {
    let mut entries: Vec<Entry> = Vec::new();
    for (line, text) in (1..).zip(text.lines()) {
        let text =
            ["--", "#", "//"].iter().fold(text, |text, mark| text.split(mark).next().unwrap_or(""));
        for piece in text.split_inclusive([':', '=']) {
            // A piece has the end of one list, and then the name of the next if it ends in a sign.
            let (list, name) = match piece.strip_suffix([':', '=']) {
                Some(before) => {
                    let (list, name) =
                        before.split_at(before.rfind([',', ';', '{', '}']).unwrap_or(0));
                    (list, Some(name))
                }
                None => (piece, None),
            };
            let words = list.split(is_punctuation).filter(|word| !matches!(*word, "" | "-"));
            if let Some(last) = entries.last_mut() {
                last.words.extend(words.map(|word| (line, word)));
            }
            entries.extend(name.map(|name| {
                let name = name.trim_matches(|it| it == '-' || is_punctuation(it));
                Entry { line, name: name.trim_start_matches("local "), words: Vec::new() }
            }));
        }
    }
    for entry in &mut entries {
        // What follows the last line with a number is prose, or more of a script.
        let numbered = entry.words.iter().filter(|word| is_numeric(word.1));
        let last_line = numbered.map(|word| word.0).max().unwrap_or(0);
        entry.words.retain(|word| word.0 <= last_line);
    }
    // A label before some prose is no list.
    entries.retain(|entry| {
        entry
            .words
            .first()
            .is_some_and(|word| is_numeric(word.1) || entry.name.parse::<Part>().is_ok())
    });
    entries
}

fn slots(word: &str) -> Option<std::ops::RangeInclusive<usize>> {
    let word = word.trim_end_matches('.');
    let (first, last) = word.split_once('-').unwrap_or((word, word));
    let (first, last) = (first.parse().ok()?, last.parse().ok()?);
    (1 <= first && first <= last && last <= SLOTS).then_some(first..=last)
}

/// The lists in `text`, if at least one is of a known part.
pub fn read(text: &str, pack: &Pack) -> Option<Result<Reading, InputError<CodeError>>> {
    let entries = entries(text);
    entries.iter().any(|entry| entry.name.parse::<Part>().is_ok()).then(|| {
        let (mut layout, mut is_listed) = (Layout::default(), [false; SLOTS]);
        for Entry { line, name, words } in entries {
            let part: Part = name.parse().map_err(|unknown| InputError::on_line(line, unknown))?;
            for (line, word) in words {
                let no_slot = || CodeError::NoSlot(word.chars().take(20).collect());
                for slot in slots(word).ok_or_else(|| InputError::on_line(line, no_slot()))? {
                    if std::mem::replace(&mut is_listed[slot - 1], true) {
                        return Err(InputError::on_line(line, CodeError::SlotTwice(slot)));
                    }
                    layout[slot - 1] = pack.namesake(part);
                }
            }
        }
        Ok(Reading::of_parts(layout))
    })
}
