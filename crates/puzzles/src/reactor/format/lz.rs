//! Unpacks lz-string's Base64 form, in which the game shows its saves.
//!
//! The `lz-str` crate packs our saves. It does not unpack them, because it has no limit on the
//! output, which can grow with the square of the input, and it does not say what is wrong.

use std::ops::Range;

/// Why a text cannot be unpacked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum LzError {
    #[error("{0:?} is not a character of a save")]
    Character(char, usize),
    #[error("it is cut short")]
    CutShort,
    #[error("it is garbled at about character {0}")]
    Garbled(usize),
    #[error("there is more text after its end")]
    Trailing,
    #[error("it unpacks to more than {0} characters")]
    TooLong(usize),
}

struct Bits {
    sextets: Vec<u8>,
    position: usize,
}

impl Bits {
    /// White space is skipped, since a pasted save is often wrapped.
    fn new(text: &str) -> Result<Self, LzError> {
        let text = text.trim_end_matches(|c: char| c == '=' || c.is_whitespace());
        let symbols = text.char_indices().filter(|(_, symbol)| !symbol.is_whitespace());
        let sextets = symbols.map(|(offset, symbol)| match symbol {
            'A'..='Z' => Ok(symbol as u8 - b'A'),
            'a'..='z' => Ok(symbol as u8 - b'a' + 26),
            '0'..='9' => Ok(symbol as u8 - b'0' + 52),
            '+' => Ok(62),
            '/' => Ok(63),
            _ => Err(LzError::Character(symbol, offset)),
        });
        Ok(Self { sextets: sextets.collect::<Result<_, _>>()?, position: 0 })
    }

    /// A character's bits come highest first, and a number's lowest first.
    fn read(&mut self, width: u32) -> Result<usize, LzError> {
        (0..width).try_fold(0, |number, place| {
            let sextet = self.sextets.get(self.position / 6).ok_or(LzError::CutShort)?;
            let bit = sextet >> (5 - self.position % 6) & 1;
            self.position += 1;
            Ok(number | usize::from(bit) << place)
        })
    }
}

const END: usize = 2;

/// Unpacks `text` to at most `limit` UTF-16 code units.
pub(super) fn unpack(text: &str, limit: usize) -> Result<Vec<u16>, LzError> {
    let mut bits = Bits::new(text)?;
    let mut output: Vec<u16> = Vec::new();
    // Every phrase has been written out already, so the table holds only where.
    let mut table: Vec<Range<usize>> = vec![0..0; END + 1];
    let mut previous: Option<Range<usize>> = None;
    loop {
        let start = output.len();
        let code = bits.read(table.len().ilog2() + 1)?;
        match (code, table.get(code), &previous) {
            (END, ..) => break,
            (0 | 1, ..) => {
                output.push(bits.read(8 << code)? as u16);
                table.push(start..start + 1);
            }
            (_, Some(phrase), _) => output.extend_from_within(phrase.clone()),
            (_, None, Some(previous)) if code == table.len() => {
                output.extend_from_within(previous.clone());
                output.push(output[previous.start]);
            }
            _ => return Err(LzError::Garbled(bits.position / 6)),
        }
        if output.len() > limit {
            return Err(LzError::TooLong(limit));
        }
        if let Some(previous) = previous.replace(start..output.len()) {
            table.push(previous.start..start + 1);
        }
    }
    let rest = &bits.sextets[bits.position.div_ceil(6)..];
    if rest.iter().any(|&sextet| sextet != 0) { Err(LzError::Trailing) } else { Ok(output) }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn text(packed: &str) -> Result<String, LzError> {
        unpack(packed, 1000).map(|units| String::from_utf16(&units).unwrap())
    }

    #[test]
    fn unpacks_known_texts_and_names_faults() {
        assert_eq!(text("NoRgNA\r\nDAukA=\n").unwrap(), "[1,0]");
        assert_eq!(text("IY0o").unwrap(), "aaaaaaaa");
        assert_eq!(text("JeGoIg==").unwrap(), "é€");
        assert_eq!(text("NoRgNAD"), Err(LzError::CutShort));
        assert_eq!(text("No!g"), Err(LzError::Character('!', 2)));
        assert_eq!(text("IY0oIY0o"), Err(LzError::Trailing));
        assert_eq!(
            text(&lz_str::compress_to_base64(&*"a".repeat(1001))),
            Err(LzError::TooLong(1000))
        );
    }

    #[test]
    fn undoes_packing_and_survives_noise() {
        let config = ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() };
        proptest!(config, |(plain in "[ab€\\[,0]{0,300}", noise in "[A-Za-z0-9+/]{0,40}")| {
            prop_assert_eq!(text(&lz_str::compress_to_base64(&*plain)), Ok(plain));
            prop_assert!(unpack(&noise, 50).map_or(true, |units| units.len() <= 50));
        });
    }
}
