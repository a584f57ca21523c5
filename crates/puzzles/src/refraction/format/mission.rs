//! Mission files: facts, constants and guarded facts.

use std::collections::{HashMap, HashSet};
use std::str::FromStr;

use super::ground::Grounder;
use super::parse::{self, Statement, Term};
use super::tokens::{Token, Tokens};
use super::{Fault, MAX_FACTS, Read};
use crate::InputError;
use crate::refraction::rules::{Grid, Kind, Mission, Piece, Warning};

/// `NAME=VALUE`, which overrides a `#const` as clingo's `-c` does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Constant {
    name: String,
    value: String,
}

impl Constant {
    /// The name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The term, as it was written.
    pub fn value(&self) -> &str {
        &self.value
    }
}

fn lone_term(text: &str) -> Read<Term<'_>> {
    let mut tokens = Tokens::new(text, 1)?;
    let term = parse::term(&mut tokens, 0)?;
    if tokens.next == Token::End { Ok(term) } else { Err(tokens.unexpected("one term")) }
}

impl FromStr for Constant {
    type Err = Fault;

    fn from_str(text: &str) -> Result<Self, Fault> {
        let malformed = || Fault::Syntax {
            expected: "NAME=VALUE, whose name starts in lower case",
            found: format!("`{text:.40}`"),
        };
        let (name, value) = text.split_once('=').ok_or_else(malformed)?;
        let Ok(Term::Name(name)) = lone_term(name) else { return Err(malformed()) };
        lone_term(value).map_err(|error| error.cause)?;
        Ok(Self { name: name.into(), value: value.trim().into() })
    }
}

fn holds<'a>(
    grounder: &mut Grounder<'a>,
    (left, relation, right): &(Term<'a>, &str, Term<'a>),
) -> Result<bool, Fault> {
    if let "=" | "==" | "!=" | "<>" = *relation {
        return Ok(
            (grounder.single(left, 0)? == grounder.single(right, 0)?) == relation.starts_with('=')
        );
    }
    let place = "in a comparison of size";
    let (left, right) = (grounder.number(left, 0, place)?, grounder.number(right, 0, place)?);
    Ok(left == right && relation.ends_with('=')
        || if relation.starts_with('<') { left < right } else { left > right })
}

/// The facts that matter, as they come.
#[derive(Default)]
struct Facts {
    /// Each piece's number, and its type as written.
    types: HashMap<String, (usize, String)>,
    pieces: Vec<Piece>,
    /// Each with its line.
    edges: Vec<(usize, [String; 2])>,
    count: u64,
    warnings: Vec<InputError<Warning>>,
}

impl Facts {
    const MOST_WARNINGS: usize = 20;

    fn warn(&mut self, line: usize, warning: Warning) {
        if self.warnings.len() < Self::MOST_WARNINGS
            && self.warnings.iter().all(|it| it.cause != warning)
        {
            self.warnings.push(InputError::on_line(line, warning));
        }
    }

    fn add(&mut self, line: usize, name: &str, arguments: Vec<String>) -> Result<(), Fault> {
        self.count += 1;
        let arity = arguments.len();
        match (name, <[String; 2]>::try_from(arguments)) {
            _ if self.count > MAX_FACTS => return Err(Fault::TooLarge),
            ("graph_edge", Ok(ends)) => self.edges.push((line, ends)),
            ("type", Ok([piece, kind])) => match self.types.get(&piece) {
                Some((_, earlier)) if *earlier != kind => {
                    return Err(Fault::TwoTypes(piece, earlier.clone(), kind));
                }
                Some(_) => {}
                None => {
                    if Kind::from_name(&kind).name() != kind {
                        self.warn(line, Warning::Type(kind.clone()));
                    }
                    self.pieces.push(Piece { name: piece.clone(), kind: Kind::from_name(&kind) });
                    self.types.insert(piece, (self.types.len(), kind));
                }
            },
            _ => self.warn(line, Warning::Fact(name.into(), arity)),
        }
        Ok(())
    }

    fn into_mission(mut self) -> Mission {
        let (mut mission, mut known, mut unknown) =
            (Mission::default(), HashSet::new(), HashSet::new());
        for (line, names) in std::mem::take(&mut self.edges) {
            let [from, to] = names.map(|name| {
                let number = self.types.get(&name).map(|entry| entry.0);
                if number.is_none() && unknown.insert(name.clone()) {
                    self.warn(line, Warning::Undeclared(name.clone()));
                    mission.undeclared.push(name);
                }
                number
            });
            mission.edges.extend(from.zip(to).filter(|&edge| known.insert(edge)));
        }
        self.warnings.extend(self.pieces.is_empty().then(|| InputError::whole(Warning::Empty)));
        Mission { pieces: self.pieces, warnings: self.warnings, ..mission }
    }
}

fn mentions(text: &str, name: &str) -> bool {
    let Ok(mut tokens) = Tokens::new(text, 1) else { return false };
    let mut all = std::iter::from_fn(|| tokens.advance().ok().filter(|it| *it != Token::End));
    all.any(|token| token == Token::Name(name))
}

/// Reads a mission, in which `dimensions` and `width` are those of `grid`, and `constants` override any
/// `#const`. Whatever it does not support is refused with its line.
pub fn read_mission(
    text: &str,
    grid: Grid,
    constants: &[Constant],
) -> Result<Mission, InputError<Fault>> {
    let (mut tokens, mut grounder, mut statements) =
        (Tokens::new(text, 1)?, Grounder::default(), Vec::new());
    while tokens.next != Token::End {
        let (line, statement) = (tokens.line, parse::statement(&mut tokens)?);
        if let Statement::Constant(name, term) = &statement
            && grounder.constants.insert(name, term.clone()).is_some()
        {
            return Err(InputError::on_line(line, Fault::Redefined((*name).into())));
        }
        statements.push((line, statement));
        if statements.len() as u64 > MAX_FACTS {
            return Err(InputError::on_line(line, Fault::TooLarge));
        }
    }
    let mut facts = Facts::default();
    for Constant { name, value } in constants {
        if !["dimensions", "width"].contains(&&**name) && !mentions(text, name) {
            facts.warnings.push(InputError::whole(Warning::Constant(name.clone())));
        }
        grounder.constants.insert(name, lone_term(value)?);
    }
    grounder.constants.insert("dimensions", Term::Number(grid.dimensions() as i32));
    grounder.constants.insert("width", Term::Number(grid.width() as i32));

    let mut carry_out = |line, statement| match statement {
        Statement::Constant(name, _) => grounder.single(&Term::Name(name), 0).map(drop),
        Statement::Fact(name, pool, guards) => {
            let all = guards
                .iter()
                .try_fold(true, |all, guard| holds(&mut grounder, guard).map(|it| all && it))?;
            pool.iter().filter(|_| all).try_for_each(|list| {
                grounder
                    .combinations(list, 0, 0)?
                    .into_iter()
                    .try_for_each(|arguments| facts.add(line, name, arguments))
            })
        }
    };
    for (line, statement) in statements {
        carry_out(line, statement).map_err(|fault| InputError::on_line(line, fault))?;
    }
    Ok(facts.into_mission())
}
