//! Undoes copying and pasting, but not inside strings: `"a b"` with a no-break space names another piece.

use std::ops::Range;

use crate::text::tidy_around;

/// The length of the string at the start of `text`, if it ends on its line.
fn string_length(text: &[u8]) -> Option<usize> {
    let mut at = 1;
    loop {
        match text.get(at)? {
            b'"' => return Some(at + 1),
            b'\n' => return None,
            b'\\' if text.get(at + 1) != Some(&b'\n') => at += 2,
            _ => at += 1,
        }
    }
}

/// Whether one pair of quotes stands round the whole text, and so is no string.
fn is_in_quotes(text: &str) -> bool {
    let is_margin = |part: &str| !part.contains(|it: char| it.is_ascii_alphanumeric());
    matches!(Vec::from_iter(text.splitn(3, '"'))[..], [before, _, after] if is_margin(before) && is_margin(after))
}

/// The bytes of each string outside comments, in clingo's language or in JSON.
fn strings(text: &str) -> impl Iterator<Item = Range<usize>> {
    let (bytes, mut depth) = (text.as_bytes(), 0_usize);
    let mut at = if is_in_quotes(text) { bytes.len() } else { 0 };
    std::iter::from_fn(move || {
        loop {
            let rest = bytes.get(at..).filter(|rest| !rest.is_empty())?;
            let rest_of_line =
                || rest.iter().position(|it| b"\r\n".contains(it)).unwrap_or(rest.len());
            match rest {
                [b'%', b'*', ..] => (at, depth) = (at + 2, depth + 1),
                [b'*', b'%', ..] if depth > 0 => (at, depth) = (at + 2, depth - 1),
                [b'%', ..] => at += rest_of_line(),
                [b'"', ..] if depth == 0 => match string_length(rest) {
                    Some(length) => {
                        at += length;
                        return Some(at - length..at);
                    }
                    // The reader refuses it there, so what follows does not matter.
                    None => return None,
                },
                _ => at += 1,
            }
        }
    })
}

pub fn tidy(text: &str) -> String {
    tidy_around(text, strings(text))
}
