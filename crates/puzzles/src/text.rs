//! The one way in for text, however an editor, a shell or a paste has left it, and the one way to show it safely.
//!
//! Pass what a user gives through [`decode`] or [`tidy`], and then to a puzzle's reader. Every line keeps its
//! number, and both take linear time.
//!
//! ```
//! let pasted = b"\xEF\xBB\xBF```\r\n\"erp=AbC\"\xC2\xA0\r\n```";
//! assert_eq!(gridsmith_puzzles::text::decode(pasted)?, "\n erp=AbC\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::borrow::Cow;
use std::ops::Range;

use crate::InputError;

const QUOTES: [(&str, &str); 9] = [
    ("```", "```"),
    ("`", "`"),
    ("\"", "\""),
    ("'", "'"),
    ("“", "”"),
    ("„", "“"),
    ("”", "”"),
    ("‘", "’"),
    ("«", "»"),
];
/// Byte-order marks, the marks that web pages put where a long word may break, and DOS's end of file.
pub(crate) const INVISIBLE: [char; 7] =
    ['\u{feff}', '\u{200b}', '\u{200e}', '\u{200f}', '\u{2060}', '\u{ad}', '\u{1a}'];

/// Why some bytes are no text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TextError {
    /// They are in some other encoding, or are not text at all.
    #[error("this is not UTF-8 or UTF-16 text; save the file as UTF-8")]
    Encoding,
    /// They are UTF-16 only in part, as when two shells have written to one file.
    #[error("the text starts as UTF-16, but is damaged")]
    Utf16,
}

/// Reads UTF-8, or the UTF-16 that Windows shells write, and [tidies](tidy) it.
pub fn decode(bytes: &[u8]) -> Result<String, InputError<TextError>> {
    decode_verbatim(bytes).map(|text| tidy(&text))
}

/// The same without tidying, for a reader that tidies by itself, as Refraction's do to keep strings as they are.
pub fn decode_verbatim(bytes: &[u8]) -> Result<Cow<'_, str>, InputError<TextError>> {
    let unit: fn([u8; 2]) -> u16 = match bytes {
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, ..] => u16::from_le_bytes,
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, ..] => u16::from_be_bytes,
        _ => {
            return str::from_utf8(bytes).map(Cow::from).map_err(|error| {
                InputError::at_offset(bytes, error.valid_up_to(), TextError::Encoding)
            });
        }
    };
    let (pairs, rest) = bytes.as_chunks::<2>();
    match char::decode_utf16(pairs.iter().copied().map(unit)).collect::<Result<String, _>>() {
        // UTF-32 starts in the same way.
        Ok(text) if text.contains('\0') => Err(InputError::whole(TextError::Encoding)),
        Ok(text) if rest.is_empty() => Ok(text.into()),
        _ => Err(InputError::whole(TextError::Utf16)),
    }
}

/// Undoes what copying and pasting does: other line endings, invisible marks, no-break spaces and blanks at the
/// ends of lines, a code fence, and one pair of quotes round the whole.
pub fn tidy(text: &str) -> String {
    tidy_around(text, std::iter::empty())
}

/// The same, but the characters within `strings`, which are ranges of bytes in order, stay as they are.
pub(crate) fn tidy_around(text: &str, strings: impl Iterator<Item = Range<usize>>) -> String {
    let mut strings = strings.peekable();
    let mut plain = String::with_capacity(text.len());
    let mut after_return = false;
    for (at, character) in text.char_indices() {
        strings.next_if(|string| string.end <= at);
        match character {
            _ if strings.peek().is_some_and(|string| string.start <= at) => plain.push(character),
            _ if INVISIBLE.contains(&character) => continue,
            '\n' if after_return => {}
            '\r' | '\u{2028}' | '\u{2029}' => plain.push('\n'),
            '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{3000}' => plain.push(' '),
            _ => plain.push(character),
        }
        after_return = character == '\r';
    }
    let mut tidied = String::with_capacity(plain.len() + 1);
    for line in plain.split('\n') {
        tidied += if is_fence(line) { "" } else { line.trim_end_matches([' ', '\t']) };
        tidied.push('\n');
    }
    tidied.pop();
    unquote(&tidied).unwrap_or(tidied)
}

/// Backticks, and perhaps the name of a language.
fn is_fence(line: &str) -> bool {
    let rest = line.trim().strip_prefix("```").map(|rest| rest.trim_start_matches(['`', ' ']));
    rest.is_some_and(|name| name.len() < 12 && name.bytes().all(|it| it.is_ascii_lowercase()))
}

/// Blanks a pair of quotes that has no other inside it, so that columns keep their numbers too.
fn unquote(text: &str) -> Option<String> {
    let (margin, rest) = text.split_at(text.len() - text.trim_start().len());
    QUOTES.iter().find_map(|&(open, close)| {
        let (inner, after) = rest.strip_prefix(open)?.split_once(close)?;
        let blanks = " ".repeat(open.chars().count());
        after.trim().is_empty().then(|| format!("{margin}{blanks}{inner}{after}"))
    })
}

/// Whether a character could steer a terminal, reorder a line or break XML.
pub fn is_unprintable(character: char) -> bool {
    gridsmith_draw::is_unprintable(character)
}

/// Spells out such characters, so that a user's text stays text.
pub fn printable(text: &str) -> String {
    gridsmith_draw::printable(text)
}

/// The same for JSON on one line, which by itself escapes only the first 32 characters. Its meaning stays.
pub fn printable_json(json: &str) -> String {
    let mut escaped = String::with_capacity(json.len());
    for character in json.chars() {
        if is_unprintable(character) {
            escaped += &format!("\\u{:04x}", u32::from(character));
        } else {
            escaped.push(character);
        }
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_saving_gives_the_same_text() {
        let pasted = "\u{feff}```text\r\né\u{a0}=\u{202f}1\u{ad}2 \t\r\r\n```";
        let wide = |order: fn(u16) -> [u8; 2]| pasted.encode_utf16().flat_map(order).collect();
        for bytes in [Vec::from(pasted), wide(u16::to_le_bytes), wide(u16::to_be_bytes)] {
            assert_eq!(decode(&bytes).unwrap(), "\né = 12\n\n");
        }
        assert_eq!(decode(b"a\nb\xe9"), Err(InputError::on_line(2, TextError::Encoding)));
        assert_eq!(decode(b"\xff\xfea\0b").unwrap_err().cause, TextError::Utf16);
        assert_eq!(decode(b"\xff\xfe\0\0a\0\0\0").unwrap_err().cause, TextError::Encoding);
    }

    #[test]
    fn only_quotes_round_the_whole_are_taken_off() {
        assert_eq!(tidy("\n“a\nb”\n"), "\n a\nb\n");
        assert_eq!(tidy("```ILJ```"), "   ILJ");
        for kept in ["\"map\" = \"Island\"", "'a' b", "\"", "~~~\n..."] {
            assert_eq!(tidy(kept), kept);
        }
    }
}
