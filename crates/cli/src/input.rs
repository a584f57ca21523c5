//! The one way in for text, however an editor or a shell has saved it.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};

/// The largest file that is read as a user's text.
const MAX_BYTES: u64 = 64 << 20;

/// How to call `path` in a message.
pub fn name(path: &Path) -> String {
    if is_standard_input(path) { "standard input".into() } else { path.display().to_string() }
}

pub fn is_standard_input(path: &Path) -> bool {
    path == Path::new("-")
}

/// Reads the file, or standard input for `-`, and parses it. Any error names the file.
pub fn read<T, E: Into<anyhow::Error>>(
    path: &Path,
    parse: impl FnOnce(&str) -> Result<T, E>,
) -> Result<T> {
    read_bytes(path, |bytes| parse(&tidy(&decode(bytes)?)).map_err(Into::into))
}

/// The same for a file that is not text.
pub fn read_bytes<T>(path: &Path, parse: impl FnOnce(Vec<u8>) -> Result<T>) -> Result<T> {
    crate::cluster::share(|| bytes(path)).and_then(parse).with_context(|| name(path))
}

fn bytes(path: &Path) -> Result<Vec<u8>> {
    let source: Box<dyn Read> = if is_standard_input(path) {
        Box::new(std::io::stdin())
    } else {
        Box::new(File::open(path)?)
    };
    let mut bytes = Vec::new();
    source.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(
        bytes.len() as u64 <= MAX_BYTES,
        "it is larger than the limit of {} MiB",
        MAX_BYTES >> 20
    );
    Ok(bytes)
}

/// UTF-8, or the UTF-16 that Windows shells write.
fn decode(bytes: Vec<u8>) -> Result<String> {
    let unit: fn([u8; 2]) -> u16 = match bytes[..] {
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, ..] => u16::from_le_bytes,
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, ..] => u16::from_be_bytes,
        _ => {
            return String::from_utf8(bytes).map_err(|error| {
                let before = &error.as_bytes()[..error.utf8_error().valid_up_to()];
                let line = 1 + before.iter().filter(|&&byte| byte == b'\n').count();
                anyhow!("line {line}: this is not UTF-8 or UTF-16 text; save the file as UTF-8")
            });
        }
    };
    let (pairs, rest) = bytes.as_chunks::<2>();
    match String::from_utf16(&pairs.iter().copied().map(unit).collect::<Vec<_>>()) {
        Ok(text) if rest.is_empty() => Ok(text),
        _ => bail!("it starts as UTF-16 text, but is damaged"),
    }
}

/// Undoes what copying and pasting does to text. Every line keeps its number.
pub fn tidy(text: &str) -> String {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let text = text.replace(['\u{feff}', '\u{200b}', '\u{1a}'], "").replace('\u{a0}', " ");
    let lines = text.split('\n').map(|line| match line.trim().strip_prefix("```") {
        Some(language) if language.len() < 12 && language.chars().all(char::is_alphabetic) => "",
        _ => line,
    });
    lines.collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_saving_gives_the_same_text() {
        let pasted = "\u{feff}```text\r\né\u{a0}=\r\n```";
        let wide = |order: fn(u16) -> [u8; 2]| pasted.encode_utf16().flat_map(order).collect();
        for bytes in [pasted.into(), wide(u16::to_le_bytes), wide(u16::to_be_bytes)] {
            assert_eq!(tidy(&decode(bytes).unwrap()), "\né =\n");
        }
        assert!(decode(b"a\nb\xe9".to_vec()).unwrap_err().to_string().starts_with("line 2:"));
    }
}
