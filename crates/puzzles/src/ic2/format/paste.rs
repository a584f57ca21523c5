//! Finds the code in whatever was pasted: after a label, in quotes, wrapped, or in a web address.
//!
//! Where a code ends, and what a blank inside it stood for, is not always plain. The few readings that
//! are possible are tried, the longest first, as a wrong one is all but sure to be refused.

use super::{CodeError, Reading, erp, hex, talonius};
use crate::InputError;

/// A code with every setting on every slot has about 1,500 characters.
const LONGEST: usize = 4000;
/// The most pieces that a code may be wrapped into.
const MOST_PIECES: usize = 120;
/// A shorter word is a label, and no code without a prefix starts with one.
const SHORTEST_START: usize = 20;
/// What may start each line of a quotation or a comment.
const MARGIN: [char; 6] = [' ', '\t', '>', '-', '#', '*'];

/// A run of a code's characters.
struct Piece<'a> {
    text: &'a str,
    /// The blanks between it and the one before, or `None` if a line ends there.
    blanks: Option<usize>,
}

/// The runs at the start of `text` that are separated only by blanks, line ends and margins.
fn pieces(mut text: &str, is_code: fn(char) -> bool) -> Vec<Piece<'_>> {
    let mut pieces = Vec::new();
    while pieces.len() < MOST_PIECES {
        let mut start = text.trim_start();
        let gap = &text[..text.len() - start.len()];
        let blanks = (!gap.contains('\n')).then(|| gap.chars().count());
        if blanks.is_none() {
            start = start.trim_start_matches(MARGIN);
        }
        let (run, rest) = start.split_at(start.find(|it| !is_code(it)).unwrap_or(start.len()));
        if run.is_empty() {
            break;
        }
        pieces.push(Piece { text: run, blanks });
        text = rest;
    }
    pieces
}

/// The first success among the readings of `pieces`, or else the error of the likeliest.
fn first_reading(
    pieces: &[Piece],
    read: impl Fn(&str) -> Result<Reading, CodeError>,
) -> Result<Reading, CodeError> {
    let attempt = |count: usize, blank: &str| {
        let mut code = String::new();
        for (index, piece) in pieces[..count].iter().enumerate() {
            code += &blank.repeat(piece.blanks.filter(|_| index > 0).unwrap_or(0).min(LONGEST));
            code += piece.text;
        }
        if code.len() > LONGEST {
            Err(CodeError::Damaged("it is far too long"))
        } else {
            read(&code)
        }
    };
    let readings = (1..=pieces.len()).rev().flat_map(|count| [(count, ""), (count, "+")]);
    let found = readings.map(|(count, blank)| attempt(count, blank)).find(Result::is_ok);
    found.unwrap_or_else(|| attempt(unbroken(pieces), ""))
}

/// How many pieces are separated only by the ends of lines.
fn unbroken(pieces: &[Piece]) -> usize {
    pieces.len().min(1 + pieces.iter().skip(1).take_while(|piece| piece.blanks.is_none()).count())
}

fn read_erp(text: &str) -> Result<Reading, CodeError> {
    first_reading(&pieces(text, |it| it.is_ascii_alphanumeric() || "+/".contains(it)), erp::read)
}

fn read_hex(text: &str) -> Result<Reading, CodeError> {
    let mut pieces = pieces(text, |it| it.is_ascii_alphanumeric() || "(),|".contains(it));
    // Any word would read as more digits of the last setting, so only one with a bar goes on after a bar.
    if let Some(last) = pieces.iter().rposition(|piece| piece.text.contains('|')) {
        let is_wrapped = last > 0 && pieces[last].text.len() >= pieces[last - 1].text.len();
        let goes_on =
            |next: &Piece| next.blanks.is_none() && !next.text.contains(char::is_uppercase);
        pieces.truncate(
            last + 1 + usize::from(is_wrapped && pieces.get(last + 1).is_some_and(goes_on)),
        );
    }
    let read = |code: &str| {
        let code = code.trim_end_matches(',');
        let is_enclosed = code.matches(')').count() > code.matches('(').count();
        hex::read(code.strip_suffix(')').filter(|_| is_enclosed).unwrap_or(code))
    };
    if pieces.iter().any(|piece| piece.text.contains('|')) {
        read(&pieces.iter().map(|piece| piece.text).collect::<String>())
    } else {
        first_reading(&pieces, read)
    }
}

/// Nothing shows where such a code ends, so it goes on only in lines that hold nothing else.
fn read_talonius(text: &str) -> Result<Reading, CodeError> {
    let pieces = pieces(text, |it| it.is_ascii_alphanumeric());
    let mut count = unbroken(&pieces);
    count -= usize::from(count > 1 && count < pieces.len());
    let is_lower_case = |piece: &&Piece| !piece.text.contains(char::is_uppercase);
    let code: String = pieces[..count].iter().take_while(is_lower_case).map(|it| it.text).collect();
    if code.len() > LONGEST {
        Err(CodeError::Damaged("it is far too long"))
    } else {
        talonius::read(&code)
    }
}

/// Where a code without a prefix starts, and its reading.
fn read_bare(text: &str) -> Option<(usize, Result<Reading, CodeError>)> {
    let is_word = |it: char| it.is_ascii_alphanumeric() || "+/".contains(it);
    let starts = text.match_indices(is_word).map(|found| found.0);
    let mut starts = starts.filter(|&at| !text[..at].ends_with(is_word)).take(MOST_PIECES);
    starts.find_map(|at| {
        let rest = &text[at..];
        let word = rest.split(|it| !is_word(it)).next().unwrap_or("");
        let joined = rest.chars().filter(|it| !it.is_whitespace());
        let digits = joined.take(SHORTEST_START).take_while(char::is_ascii_hexdigit).count();
        let is_hex = word.chars().all(|it| it.is_ascii_hexdigit())
            && word.starts_with(|it| ('0'..='4').contains(&it))
            && (digits == SHORTEST_START
                || ["(h", "(a", "(p"].iter().any(|it| rest[word.len()..].starts_with(it)));
        let reading = match word.len() {
            _ if is_hex => read_hex(rest),
            ..SHORTEST_START => read_erp(rest).ok().map(Ok)?,
            _ if word.chars().all(|it| it.is_ascii_digit() || it.is_ascii_lowercase()) => {
                read_talonius(rest)
            }
            _ => read_erp(rest),
        };
        Some((at, reading))
    })
}

/// Reads an `erp=` code of revision 0 to 4, with or without its prefix, an old hex code or a Talonius
/// code, from the text around it. A code that shows signs of being cut or damaged is refused.
pub fn read_code(text: &str) -> Result<Reading, InputError<CodeError>> {
    let text = &*percent_encoding::percent_decode_str(text).decode_utf8_lossy();
    let lower = text.to_ascii_lowercase();
    let after =
        |marker: &'static str| lower.match_indices(marker).map(move |(at, _)| at + marker.len());
    let erp = after("erp=").map(|at| (at, read_erp(&text[at..])));
    let addresses = after("reactorplanner.html?").filter(|&at| !lower[at..].starts_with("erp="));
    let mut found =
        erp.chain(addresses.map(|at| (at, read_talonius(&text[at..])))).take(MOST_PIECES);
    let (at, first) =
        found.next().or_else(|| read_bare(text)).ok_or(InputError::whole(CodeError::Missing))?;
    match found.find(|(_, other)| *other != first) {
        Some((at, _)) if first.is_ok() => Err(InputError::at_offset(text, at, CodeError::Several)),
        _ => first.map_err(|cause| InputError::at_offset(text, at, cause)),
    }
}
