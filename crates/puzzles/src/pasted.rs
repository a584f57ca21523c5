//! What people put round a text when they paste it.

use std::borrow::Cow;

const QUOTES: [(char, char); 5] = [('"', '"'), ('\'', '\''), ('`', '`'), ('“', '”'), ('‘', '’')];

/// Blanks one pair of quotes round the whole of `text`, so that lines and columns keep their numbers.
pub fn unquote(text: &str) -> Cow<'_, str> {
    let inner = QUOTES
        .iter()
        .find_map(|&(open, close)| text.trim().strip_prefix(open)?.strip_suffix(close));
    let margin = &text[..text.len() - text.trim_start().len()];
    inner.map_or(text.into(), |inner| format!("{margin} {inner}").into())
}
