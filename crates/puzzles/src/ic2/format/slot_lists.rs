//! The lists that control scripts use: for each part its slots, counted from 1, nine to a row.
//!
//! An entry is a name, `:` or `=`, and numbers or ranges such as `4-8`. The brackets, quotes and comments of
//! Lua, JSON, TOML and YAML may stand round them. Or each entry is a table in braces, with the keys `name` and `slot`.

use super::{CodeError, Reading, item_ids};
use crate::ic2::rules::design::{Layout, SLOTS};
use crate::ic2::rules::{Pack, Part};
use crate::{InputError, UnknownName};

/// A name, and the words of its list, each with its line.
#[derive(Default)]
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

/// Each line's number, and its text before any comment.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let before = |text, mark| str::split(text, mark).next().unwrap_or("");
    (1..).zip(text.lines().map(move |line| ["--", "#", "//"].into_iter().fold(line, before)))
}

/// The entries that are written as `{ name = "…", slot = {…} }`, whatever other keys they have.
fn tables(text: &str) -> Vec<Entry<'_>> {
    let (mut open, mut closed) = (Vec::<Entry>::new(), Vec::new());
    // The latest word, and whether a list of slots is open.
    let (mut key, mut is_in_slots) = ("", false);
    for (line, mut rest) in lines(text) {
        let is_blank = |it: char| it.is_whitespace() || ",;:=".contains(it);
        while let Some(first) = rest.chars().next() {
            let length = match first {
                '"' | '\'' => rest[1..].find(first).map_or(rest.len(), |end| end + 2),
                _ => rest.find(|it| is_blank(it) || "{}[]".contains(it)).unwrap_or(rest.len()),
            };
            let word;
            (word, rest) = rest.split_at(length.max(first.len_utf8()));
            let is_slot_key = matches!(key, "slot" | "slots");
            match (word.trim_matches(['"', '\'']), open.last_mut()) {
                _ if is_blank(first) => {}
                ("{" | "[", _) if is_slot_key => (key, is_in_slots) = ("", true),
                ("}" | "]", _) if is_in_slots => is_in_slots = false,
                ("[" | "]", _) => {}
                ("{", _) => open.push(Entry { line, ..Entry::default() }),
                ("}", _) => closed.extend(open.pop()),
                (word, Some(entry)) if is_in_slots || is_slot_key => {
                    entry.words.push((line, word));
                    key = "";
                }
                (word, Some(entry)) if key == "name" => {
                    (entry.line, entry.name) = (line, word);
                    key = "";
                }
                (word, _) => key = word,
            }
        }
    }
    // A table that is cut short, or has no name, is kept, so that its slots are not lost in silence.
    closed.into_iter().chain(open).filter(|entry| !entry.words.is_empty()).collect()
}

fn named(name: &str) -> Result<Part, UnknownName> {
    item_ids::part(name).map_or_else(|| name.parse(), Ok)
}

/// The entries that are written as a name, `:` or `=`, and a list.
fn entries(text: &str) -> Vec<Entry<'_>> {
    let mut entries: Vec<Entry> = Vec::new();
    for (line, text) in lines(text) {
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
    let has_part = |entries: &Vec<Entry>| entries.iter().any(|entry| named(entry.name).is_ok());
    [tables(text), entries(text)].into_iter().find(has_part).map(|entries| {
        let (mut layout, mut is_listed) = (Layout::default(), [false; SLOTS]);
        for Entry { line, name, words } in entries {
            let part = named(name).map_err(|unknown| InputError::on_line(line, unknown))?;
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
