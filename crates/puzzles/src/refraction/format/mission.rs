//! Mission files: facts, constants and guarded facts.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::str::FromStr;

use super::facts::{Facts, Place};
use super::ground::Grounder;
use super::parse::{self, Statement, Term};
use super::tidy::tidy;
use super::tokens::{Token, Tokens};
use super::{Fault, MAX_FACTS, Read};
use crate::InputError;
use crate::refraction::rules::{Grid, Mission, Task, Warning};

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

impl fmt::Display for Constant {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}={}", self.name, self.value)
    }
}

fn lone_term(text: &str) -> Read<Term<'_>> {
    let mut tokens = Tokens::new(text)?;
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

/// What takes the place of a mission's own `#const`, as a command line does.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Overrides {
    /// The constant `dimensions`.
    pub dimensions: Option<usize>,
    /// The constant `width`.
    pub width: Option<u32>,
    /// Any constants. The two fields above come before these.
    pub constants: Vec<Constant>,
}

/// A fault or a warning in one of several files.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct InFile<C> {
    /// The file's name, unless it is about no file in particular.
    pub file: Option<String>,
    /// The line and the cause.
    pub error: InputError<C>,
}

impl<C: fmt::Display> fmt::Display for InFile<C> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.file.iter().try_for_each(|file| write!(out, "{file}: "))?;
        self.error.fmt(out)
    }
}

impl<C: fmt::Debug + fmt::Display> std::error::Error for InFile<C> {}

fn mentions(text: &str, name: &str) -> bool {
    let Ok(mut tokens) = Tokens::new(text) else { return false };
    let mut all = std::iter::from_fn(|| tokens.advance().ok().filter(|it| *it != Token::End));
    all.any(|token| token == Token::Name(name))
}

/// The statements of all files, and the constants that they define.
#[derive(Default)]
struct Program<'a> {
    statements: Vec<(Place<'a>, Statement<'a>)>,
    grounder: Grounder<'a>,
    /// Where each constant that is in force has its `#const`, and whether that is marked `[override]`.
    definitions: HashMap<&'a str, (Place<'a>, bool)>,
    terms: u64,
}

impl<'a> Program<'a> {
    fn parse(&mut self, file: &'a str, text: &'a str) -> Read<()> {
        let mut tokens = Tokens::new(text)?;
        tokens.terms = self.terms;
        while tokens.next != Token::End {
            let (line, statement) = (tokens.line, parse::statement(&mut tokens)?);
            let place = Place { file: Some(file), line: Some(line) };
            if let Statement::Constant(name, ref term, is_override) = statement {
                match self.definitions.get(name) {
                    Some(earlier) if earlier.1 == is_override => {
                        return Err(InputError::on_line(line, Fault::Redefined(name.into())));
                    }
                    Some(_) if !is_override => {}
                    _ => {
                        self.definitions.insert(name, (place, is_override));
                        self.grounder.constants.insert(name, term.clone());
                    }
                }
            }
            self.statements.push((place, statement));
            if self.statements.len() as u64 > MAX_FACTS {
                return Err(InputError::on_line(line, Fault::TooLarge));
            }
        }
        self.terms = tokens.terms;
        Ok(())
    }

    fn set(&mut self, name: &'a str, value: Term<'a>) {
        self.definitions.remove(name);
        self.grounder.constants.insert(name, value);
    }

    /// Settles the constants `dimensions` and `width`.
    fn grid(&mut self, overrides: &Overrides) -> Result<Grid, InFile<Fault>> {
        let usual = Grid::default();
        let given = Grid::new(
            overrides.dimensions.unwrap_or(usual.dimensions()),
            overrides.width.unwrap_or(usual.width()),
        );
        let mut grid = given.map_err(|error| Place::default().with(error.into()))?;
        for (name, is_given, number) in [
            ("dimensions", overrides.dimensions.is_some(), grid.dimensions() as i32),
            ("width", overrides.width.is_some(), grid.width() as i32),
        ] {
            if is_given || !self.grounder.constants.contains_key(name) {
                self.set(name, Term::Number(number));
            }
        }
        for name in ["dimensions", "width"] {
            let place = self.definitions.get(name).map_or(Place::default(), |it| it.0);
            let resize = |number: i64| {
                let number = u32::try_from(number).unwrap_or(0);
                Ok(match name {
                    "width" => Grid::new(grid.dimensions(), number)?,
                    _ => Grid::new(number as usize, grid.width())?,
                })
            };
            let number =
                self.grounder.number(&Term::Name(name), 0, &format!("as the grid's {name}"));
            grid = number.and_then(resize).map_err(|fault| place.with(fault))?;
        }
        Ok(grid)
    }

    fn ground(self, facts: &mut Facts<'a>) -> Result<(), InFile<Fault>> {
        let Self { statements, mut grounder, .. } = self;
        let mut carry_out = |place, statement| match statement {
            Statement::Constant(name, ..) => grounder.single(&Term::Name(name), 0).map(drop),
            Statement::Show(name, arity) => {
                facts.show(place, name, arity);
                Ok(())
            }
            Statement::Empty => Ok(()),
            Statement::Fact(name, pool, guards) => {
                let all = guards
                    .iter()
                    .try_fold(true, |all, guard| holds(&mut grounder, guard).map(|it| all && it))?;
                pool.iter().filter(|_| all).try_for_each(|list| {
                    grounder
                        .combinations(list, 0, 0)?
                        .into_iter()
                        .try_for_each(|arguments| facts.add(place, name, arguments))
                })
            }
        };
        statements.into_iter().try_for_each(|(place, statement)| {
            carry_out(place, statement).map_err(|fault| place.with(fault))
        })
    }
}

/// Reads one mission from `files`, each a name and a text, and gives it with its warnings. Its grid is that of
/// the constants `dimensions` and `width`: 2 and 10, unless the files or `overrides` set them. Whatever it does
/// not support is refused with its file and line.
///
/// It tidies the texts itself, outside their strings, so read them with [`decode_verbatim`].
///
/// ```
/// use gridsmith_puzzles::refraction::{Overrides, Sense, read_task};
///
/// let files = [("level.lp", "#const width = 4. type(t,target2)."), ("types.lp", "ports(target2,2,0).")];
/// let (task, warnings) = read_task(&files, &Overrides::default())?;
/// assert_eq!((task.grid.width(), task.mission.pieces()[0].ports(Sense::In)), (4, 2));
/// assert!(warnings.is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// [`decode_verbatim`]: crate::text::decode_verbatim
pub fn read_task(
    files: &[(impl AsRef<str>, impl AsRef<str>)],
    overrides: &Overrides,
) -> Result<(Task, Vec<InFile<Warning>>), InFile<Fault>> {
    let mut files = Vec::from_iter(files.iter().map(|it| (it.0.as_ref(), tidy(it.1.as_ref()))));
    // As in clingo, a file that is named twice is read once.
    let mut seen = HashSet::new();
    files.retain(|file| seen.insert(file.clone()));
    let (mut program, mut facts) = (Program::default(), Facts::default());
    for (name, text) in &files {
        program.parse(name, text).map_err(|error| InFile { file: Some((*name).into()), error })?;
    }
    let whole = Place { file: (files.len() == 1).then(|| files[0].0), line: None };
    for Constant { name, value } in &overrides.constants {
        if !["dimensions", "width"].contains(&&**name)
            && !files.iter().any(|it| mentions(&it.1, name))
        {
            facts.warn(whole, Warning::Constant(name.clone()));
        }
        program.set(name, lone_term(value).map_err(|error| InFile { file: None, error })?);
    }
    let grid = program.grid(overrides)?;
    program.ground(&mut facts)?;
    let (mission, warnings) = facts.into_mission(whole);
    Ok((Task::new(mission, grid), warnings))
}

/// Reads a mission, in which `dimensions` and `width` are those of `grid`, and `constants` override any
/// `#const`. Whatever it does not support is refused with its line. To let the mission choose its grid, use
/// [`read_task`].
pub fn read_mission(
    text: &str,
    grid: Grid,
    constants: &[Constant],
) -> Result<Mission, InputError<Fault>> {
    let overrides = Overrides {
        dimensions: Some(grid.dimensions()),
        width: Some(grid.width()),
        constants: constants.into(),
    };
    read_task(&[("", text)], &overrides).map(|(task, _)| task.mission).map_err(|it| it.error)
}
