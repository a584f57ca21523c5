//! The embeddings in a solver's output: clingo's in each of its forms, or the command's.

mod json;
mod text;

use std::io::{BufRead, BufReader, Cursor, Read as _};

use super::tidy::tidy;
use super::{Fault, MAX_ANSWER, Read};
use crate::InputError;
use crate::refraction::rules::Atom;
use crate::text::decode_verbatim;

type Visit<'a> = &'a mut dyn FnMut(Vec<Atom>);

fn unreadable(error: impl ToString) -> InputError<Fault> {
    InputError::whole(Fault::Unreadable(error.to_string()))
}

fn visit_text(text: &str, visit: Visit) -> Read<()> {
    let text = tidy(text);
    if text.trim_start().starts_with('{') {
        json::visit_answers(text.as_bytes(), visit)
    } else {
        text::visit_answers(&text, visit)
    }
}

fn visit_bytes(bytes: &[u8], visit: Visit) -> Read<()> {
    let text = decode_verbatim(bytes);
    visit_text(&text.map_err(|it| InputError { line: it.line, cause: it.cause.into() })?, visit)
}

/// Reads text that is too long to hold, from one line `Answer:` to the next.
fn visit_in_parts(mut reader: impl BufRead, visit: Visit) -> Read<()> {
    let (mut part, mut lines_before, mut has_answer) = (Vec::new(), 0, false);
    loop {
        let start = part.len();
        let room = MAX_ANSWER + 1 - start as u64;
        let is_over =
            (&mut reader).take(room).read_until(b'\n', &mut part).map_err(unreadable)? == 0;
        if part.len() as u64 > MAX_ANSWER {
            return Err(InputError::on_line(lines_before + 1, Fault::AnswerTooLarge));
        }
        let is_heading = part[start..].starts_with(b"Answer:");
        if is_over || is_heading && has_answer {
            visit_bytes(&part[..start], visit).map_err(|error| InputError {
                line: error.line.map(|line| lines_before + line),
                ..error
            })?;
            lines_before += part.drain(..start).filter(|&byte| byte == b'\n').count();
        }
        if is_over {
            return Ok(());
        }
        has_answer |= is_heading;
    }
}

/// Reads one embedding or more: bare atoms, or the output of clingo or of the command, as text or JSON.
pub fn read_answers(text: &str) -> Result<Vec<Vec<Atom>>, InputError<Fault>> {
    let mut answers = Vec::new();
    visit_text(text, &mut |atoms| answers.push(atoms)).map(|()| answers)
}

/// As [`read_answers`], but from bytes, and it hands the embeddings to `visit` one by one. So there may be any
/// number, of up to 64 MiB each, if they are in UTF-8, and in JSON or under lines `Answer:`.
pub fn for_each_answer(
    mut reader: impl std::io::Read,
    mut visit: impl FnMut(Vec<Atom>),
) -> Result<(), InputError<Fault>> {
    let mut start = Vec::new();
    (&mut reader).take(MAX_ANSWER + 1).read_to_end(&mut start).map_err(unreadable)?;
    if start.len() as u64 <= MAX_ANSWER {
        return visit_bytes(&start, &mut visit);
    }
    let is_json = start.trim_ascii_start().starts_with(b"{");
    let whole = BufReader::new(Cursor::new(start).chain(reader));
    if is_json { json::visit_answers(whole, &mut visit) } else { visit_in_parts(whole, &mut visit) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_limit_on_size_is_for_each_answer() {
        let read = |parts: [&str; 3]| {
            let (text, mut count) = (parts.join(&" ".repeat(MAX_ANSWER as usize * 2 / 3)), 0);
            for_each_answer(text.as_bytes(), |atoms| count += atoms.len()).map(|()| count)
        };
        assert_eq!(
            read(["Answer: 1\nat(a,0,1)", "\nAnswer: 2\nat(a,0,2)", "\nSATISFIABLE"]),
            Ok(2)
        );
        assert_eq!(
            read(["Answer: 1\nat(a,0,1)", "\nAnswer: 2\n", "\nat("]).unwrap_err().line,
            Some(5)
        );
        assert_eq!(read([r#"{"models":[["#, r#""at(a,0,1)"],["at(a,0,2)""#, "]]}"]), Ok(2));
        for parts in [["at(a,0,1)", "", ""], [r#"{"models":[["#, "", "]]}"]] {
            assert_eq!(read(parts).unwrap_err().cause, Fault::AnswerTooLarge);
        }
    }
}
