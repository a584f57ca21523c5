//! The text of a formula as a tree, by precedence climbing. Its names mean nothing yet.

use gridsmith_grid::Offset3;

use super::arithmetic::{Binary, LARGEST, Unary};
use super::error::{Checked, Mistake};
use super::limits::NESTING;

#[derive(Clone, Debug)]
pub struct Syntax {
    /// The byte of the file at which its name or operator stands.
    pub at: usize,
    pub form: Form,
    depth: usize,
}

#[derive(Clone, Debug)]
pub enum Form {
    Number(f64),
    Name(String),
    /// `here.name`.
    Here(String),
    /// The function's name is in small letters.
    Call(String, Vec<Syntax>),
    Unary(Unary, Box<Syntax>),
    Binary(Binary, Box<Syntax>, Box<Syntax>),
    /// A shape that the file gives as a list or a drawing.
    Offsets(Vec<Offset3>),
}

/// How tightly operators bind.
const NOT: u8 = 3;
const COMPARISON: u8 = 4;
const SIGN: u8 = 7;

/// A minus as it is typed, and as it is copied from a page.
const MINUSES: [&str; 3] = ["-", "−", "–"];
/// One that starts another comes after it.
const OPERATORS: [(&str, Binary, u8); 22] = [
    ("or", Binary::Or, 1),
    ("and", Binary::And, 2),
    ("<=", Binary::AtMost, COMPARISON),
    (">=", Binary::AtLeast, COMPARISON),
    ("<>", Binary::Unequal, COMPARISON),
    ("!=", Binary::Unequal, COMPARISON),
    ("==", Binary::Equal, COMPARISON),
    ("=", Binary::Equal, COMPARISON),
    ("<", Binary::Less, COMPARISON),
    (">", Binary::Greater, COMPARISON),
    ("+", Binary::Add, 5),
    ("-", Binary::Subtract, 5),
    ("*", Binary::Multiply, 6),
    ("/", Binary::Divide, 6),
    ("^", Binary::Power, 8),
    ("≤", Binary::AtMost, COMPARISON),
    ("≥", Binary::AtLeast, COMPARISON),
    ("≠", Binary::Unequal, COMPARISON),
    (MINUSES[1], Binary::Subtract, 5),
    (MINUSES[2], Binary::Subtract, 5),
    ("×", Binary::Multiply, 6),
    ("÷", Binary::Divide, 6),
];
const KEYWORDS: [&str; 6] = ["and", "or", "not", "true", "false", "here"];

fn is_letter(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// Refuses a name that no formula could use.
pub fn check_name(name: &str, at: usize) -> Checked<()> {
    if KEYWORDS.iter().any(|it| it.eq_ignore_ascii_case(name)) {
        return Err(Mistake::misuse(at, format!("{name:?} is a word of the language, not a name")));
    }
    if name.chars().all(is_letter) && name.starts_with(|it: char| !it.is_ascii_digit()) {
        return Ok(());
    }
    let rule = "a name has only letters, digits and _, and starts with no digit";
    Err(Mistake::misuse(at, format!("{name:?} cannot be used in a formula: {rule}")))
}

impl Syntax {
    pub fn new(at: usize, form: Form) -> Checked<Self> {
        let depth = 1 + match &form {
            Form::Call(_, arguments) => arguments.iter().map(|it| it.depth).max().unwrap_or(0),
            Form::Unary(_, a) => a.depth,
            Form::Binary(_, a, b) => a.depth.max(b.depth),
            _ => 0,
        };
        Mistake::limit(at, depth, NESTING, "operators inside one another")?;
        Ok(Self { at, form, depth })
    }

    pub fn number(at: usize, number: f64) -> Checked<Self> {
        if number.abs() <= LARGEST {
            return Self::new(at, Form::Number(number));
        }
        Err(Mistake::misuse(at, "a number must be between -1e300 and 1e300"))
    }

    /// How many operators, names, numbers and offsets it has.
    pub fn size(&self) -> usize {
        1 + match &self.form {
            Form::Call(_, arguments) => arguments.iter().map(Self::size).sum(),
            Form::Unary(_, a) => a.size(),
            Form::Binary(_, a, b) => a.size() + b.size(),
            Form::Offsets(offsets) => offsets.len(),
            Form::Number(_) | Form::Name(_) | Form::Here(_) => 0,
        }
    }

    /// Reads a formula that starts at byte `start` of its file.
    pub fn parse(text: &str, start: usize) -> Checked<Self> {
        let mut parser = Parser { rest: text, end: start + text.len(), depth: 0 };
        let formula = parser.formula(0)?;
        if parser.next().is_empty() { Ok(formula) } else { Err(parser.expected("an operator")) }
    }
}

struct Parser<'a> {
    rest: &'a str,
    end: usize,
    depth: usize,
}

impl<'a> Parser<'a> {
    fn at(&mut self) -> usize {
        self.rest = self.rest.trim_start();
        self.end - self.rest.len()
    }

    /// The next word, number or sign, which is not taken.
    fn next(&mut self) -> &'a str {
        self.at();
        let rest = self.rest;
        let span = |is_in: &dyn Fn(usize, char) -> bool| {
            rest.char_indices().find(|&(at, it)| !is_in(at, it)).map_or(rest.len(), |it| it.0)
        };
        let is_exponent_sign =
            |at: usize, it| "+-".contains(it) && rest[..at].ends_with(['e', 'E']);
        let length = match rest.chars().next() {
            None => 0,
            Some('0'..='9') => {
                span(&|at, it| is_letter(it) || it == '.' || is_exponent_sign(at, it))
            }
            Some(first) if is_letter(first) => span(&|_, it| is_letter(it)),
            Some(first) => {
                let operator = OPERATORS.iter().find(|it| rest.starts_with(it.0));
                operator.map_or(first.len_utf8(), |it| it.0.len())
            }
        };
        &rest[..length]
    }

    fn take(&mut self, token: &str) -> bool {
        let next = self.next();
        let is_there = next.eq_ignore_ascii_case(token);
        if is_there {
            self.rest = &self.rest[next.len()..];
        }
        is_there
    }

    fn expected(&mut self, what: &str) -> Mistake {
        let next = self.next();
        let found =
            if next.is_empty() { "the formula ends".into() } else { format!("found {next:?}") };
        let mistake = Mistake::syntax(self.at(), format!("expected {what}, but {found}"));
        match next.to_lowercase().as_str() {
            "&" | "|" | "!" | "and" | "or" => mistake.with_hint("Write: a and b, a or b, not a"),
            "%" => mistake.with_hint("Write 0.25 for 25%, and mod(a, b) for a remainder"),
            "?" | "then" | "if" => mistake.with_hint("Write: if(test, a, b)"),
            "=" => mistake.with_hint("A formula does not start with ="),
            "." => mistake.with_hint("Write 0.5 for a half. Only `here` is followed by a dot"),
            _ => mistake,
        }
    }

    /// Reads operators for as long as they bind at least this tightly.
    fn formula(&mut self, tightness: u8) -> Checked<Syntax> {
        self.depth += 1;
        Mistake::limit(self.at(), self.depth, NESTING, "brackets inside one another")?;
        let (mut left, mut has_compared) = (self.operand()?, false);
        loop {
            let (at, next) = (self.at(), self.next());
            let operator = OPERATORS.iter().find(|it| it.0.eq_ignore_ascii_case(next));
            let Some(&(_, operator, binding)) = operator.filter(|it| it.2 >= tightness) else {
                break;
            };
            if std::mem::replace(&mut has_compared, binding == COMPARISON) && binding == COMPARISON
            {
                return Err(Mistake::syntax(at, "compare two things at a time: a < b and b < c"));
            }
            self.take(next);
            let right = self.formula(binding + u8::from(operator != Binary::Power))?;
            left = Syntax::new(at, Form::Binary(operator, left.into(), right.into()))?;
        }
        self.depth -= 1;
        Ok(left)
    }

    fn operand(&mut self) -> Checked<Syntax> {
        let (at, next) = (self.at(), self.next());
        let word = if MINUSES.contains(&next) { "-".into() } else { next.to_lowercase() };
        if !word.starts_with(|it| is_letter(it) || "(-".contains(it))
            || word == "and"
            || word == "or"
        {
            return Err(self.expected("a number or a name"));
        }
        self.take(next);
        let form = match word.as_str() {
            "(" => {
                let inner = self.formula(0)?;
                return if self.take(")") { Ok(inner) } else { Err(self.expected("\")\"")) };
            }
            "-" => Form::Unary(Unary::Negate, self.formula(SIGN)?.into()),
            "not" => Form::Unary(Unary::Not, self.formula(NOT)?.into()),
            "true" | "false" => Form::Number(f64::from(word == "true")),
            "here" => {
                if !self.take(".") || !self.next().starts_with(is_letter) {
                    return Err(self.expected("a dot and a name, as in here.part"));
                }
                let name = self.next();
                self.take(name);
                Form::Here(name.into())
            }
            _ if next.starts_with(|it: char| it.is_ascii_digit()) => {
                let no_number = |_| Mistake::syntax(at, format!("{next:?} is not a number"));
                return Syntax::number(at, next.parse().map_err(no_number)?);
            }
            _ if self.take("(") => Form::Call(word, self.arguments()?),
            _ => Form::Name(next.into()),
        };
        Syntax::new(at, form)
    }

    fn arguments(&mut self) -> Checked<Vec<Syntax>> {
        let mut arguments = Vec::new();
        while !self.take(")") {
            if !arguments.is_empty() && !self.take(",") {
                return Err(self.expected("\",\" or \")\""));
            }
            arguments.push(self.formula(0)?);
        }
        Ok(arguments)
    }
}
