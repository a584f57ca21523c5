//! The words of clingo's language.

use super::{Fault, MAX_TERMS, Read};
use crate::InputError;
use crate::text::is_unprintable;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    Name(&'a str),
    Number(i32),
    /// With its quotes and escapes, as clingo prints it.
    Text(&'a str),
    /// Punctuation, a comparison, or one of the `DIRECTIVES`.
    Mark(&'static str),
    End,
}

/// The longer come first.
const MARKS: [&str; 19] = [
    ":-", "..", "!=", "<>", "<=", ">=", "==", "(", ")", ",", ";", ".", "=", "<", ">", "-", "/",
    "[", "]",
];
const DIRECTIVES: [&str; 4] = ["#const", "#show", "#defined", "#program"];

/// The character and the length of an escape that [`printable`](crate::text::printable) writes, and clingo does not.
fn printed_escape(text: &str) -> Option<(char, usize)> {
    match text.get(..2)? {
        r"\t" => Some(('\t', 2)),
        r"\r" => Some(('\r', 2)),
        _ => {
            let rest = text.strip_prefix(r"\u{")?;
            let digits = &rest[..rest.bytes().take(7).position(|it| it == b'}')?];
            let character = char::from_u32(u32::from_str_radix(digits, 16).ok()?)?;
            (is_unprintable(character) && character != '\n')
                .then_some((character, digits.len() + 4))
        }
    }
}

/// A string token as clingo prints it: with its own three escapes, and no others.
pub fn unescape(mut text: &str) -> String {
    let mut plain = String::new();
    while let Some(at) = text.find('\\') {
        let escape = printed_escape(&text[at..]);
        plain += &text[..if escape.is_some() { at } else { at + 2 }];
        plain.extend(escape.map(|it| it.0));
        text = &text[at + escape.map_or(2, |it| it.1)..];
    }
    plain + text
}

pub struct Tokens<'a> {
    rest: &'a str,
    /// That of `next`.
    pub line: usize,
    pub next: Token<'a>,
    /// The terms and argument lists read so far, all of which may be held at once.
    pub terms: u64,
    /// Whether strings may have the escapes with which the command prints control characters.
    is_printed: bool,
}

impl<'a> Tokens<'a> {
    /// Those of a mission.
    pub fn new(text: &'a str) -> Read<Self> {
        Self::start(text, 1, false)
    }

    /// Those of atoms, from `line` on.
    pub fn of_atoms(text: &'a str, line: usize) -> Read<Self> {
        Self::start(text, line, true)
    }

    fn start(text: &'a str, line: usize, is_printed: bool) -> Read<Self> {
        let mut tokens = Self { rest: text, line, next: Token::End, terms: 0, is_printed };
        tokens.advance().map(|_| tokens)
    }

    pub fn fault(&self, fault: Fault) -> InputError<Fault> {
        InputError::on_line(self.line, fault)
    }

    pub fn count_term(&mut self) -> Read<()> {
        self.terms += 1;
        if self.terms <= MAX_TERMS { Ok(()) } else { Err(self.fault(Fault::TooLarge)) }
    }

    pub fn unexpected(&self, expected: &'static str) -> InputError<Fault> {
        let found = match self.next {
            Token::Name(text) | Token::Text(text) | Token::Mark(text) => format!("`{text:.40}`"),
            Token::Number(number) => format!("`{number}`"),
            Token::End => "the end of the text".into(),
        };
        self.fault(Fault::Syntax { expected, found })
    }

    /// Takes the next token if it is `mark`.
    pub fn take(&mut self, mark: &'static str) -> Read<bool> {
        Ok(self.next == Token::Mark(mark) && self.advance().map(|_| true)?)
    }

    pub fn expect(&mut self, mark: &'static str, expected: &'static str) -> Read<()> {
        if self.take(mark)? { Ok(()) } else { Err(self.unexpected(expected)) }
    }

    /// Takes the next token.
    pub fn advance(&mut self) -> Read<Token<'a>> {
        let line = self.line;
        self.skip_blanks()?;
        if self.rest.is_empty() {
            // What is missing at the end belongs to the last line that had something.
            self.line = line;
        }
        let token = self.read().map_err(|fault| self.fault(fault))?;
        Ok(std::mem::replace(&mut self.next, token))
    }

    fn cut(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        (self.rest, self.line) = (rest, self.line + taken.matches('\n').count());
        taken
    }

    fn skip_blanks(&mut self) -> Read<()> {
        let (mut depth, mut opened) = (0, self.line);
        while let Some(character) = self.rest.chars().next() {
            if self.rest.starts_with("%*") {
                opened = if depth == 0 { self.line } else { opened };
                depth += 1;
                self.cut(2);
            } else if depth > 0 && self.rest.starts_with("*%") {
                depth -= 1;
                self.cut(2);
            } else if character == '%' {
                self.cut(self.rest.find('\n').unwrap_or(self.rest.len()));
            } else if depth > 0 || character.is_whitespace() {
                self.cut(character.len_utf8());
            } else {
                break;
            }
        }
        if depth == 0 {
            Ok(())
        } else {
            Err(InputError::on_line(opened, Fault::Unclosed("comment")))
        }
    }

    fn read(&mut self) -> Result<Token<'a>, Fault> {
        let Some(first) = self.rest.chars().next() else { return Ok(Token::End) };
        let is_word = |it: char| it.is_ascii_alphanumeric() || it == '_' || it == '\'';
        if first == '"' {
            return self.read_text();
        } else if let Some(mark) =
            MARKS.into_iter().find(|mark| !is_word(first) && self.rest.starts_with(mark))
        {
            self.cut(mark.len());
            return Ok(Token::Mark(mark));
        } else if !is_word(first) && first != '#' {
            let what = if "+*\\^&|?~".contains(first) { "arithmetic, such as " } else { "" };
            return Err(Fault::Unsupported(format!("{what}`{first}`")));
        }
        let word =
            self.cut(1 + self.rest[1..].find(|it| !is_word(it)).unwrap_or(self.rest.len() - 1));
        let unsupported = |what: &str| Fault::Unsupported(format!("{what} `{word:.40}`"));
        if let Some(directive) = DIRECTIVES.into_iter().find(|&it| it == word) {
            return Ok(Token::Mark(directive));
        }
        match word.trim_start_matches('_').chars().next() {
            _ if word == "not" => Err(unsupported("negation with")),
            Some('#') => Err(unsupported("the directive")),
            Some('a'..='z') => Ok(Token::Name(word)),
            Some('0'..='9') => {
                let number = word.parse().ok().filter(|_| word == "0" || first != '0');
                number.map(Token::Number).ok_or_else(|| {
                    unsupported("a number other than plain digits in 32 bits, such as")
                })
            }
            _ => Err(unsupported("the variable")),
        }
    }

    fn read_text(&mut self) -> Result<Token<'a>, Fault> {
        let mut characters = self.rest.char_indices().skip(1);
        loop {
            match characters.next() {
                None | Some((_, '\n')) => return Err(Fault::Unclosed("string")),
                Some((at, '"')) => return Ok(Token::Text(self.cut(at + 1))),
                Some((at, '\\'))
                    if self.is_printed && printed_escape(&self.rest[at..]).is_some() => {}
                Some((_, '\\')) if !matches!(characters.next(), Some((_, '"' | '\\' | 'n'))) => {
                    return Err(Fault::Unsupported(
                        "an escape other than \\\", \\\\ and \\n".into(),
                    ));
                }
                Some(_) => {}
            }
        }
    }
}
