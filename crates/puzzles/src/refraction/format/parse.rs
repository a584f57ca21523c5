//! Terms and statements, before their constants, ranges and pools are worked out.

use super::tokens::{Token, Tokens};
use super::{Fault, MAX_NESTING, Read};

#[derive(Clone, Debug)]
pub enum Term<'a> {
    Number(i32),
    Text(&'a str),
    /// Perhaps a constant.
    Name(&'a str),
    Range(Box<[Term<'a>; 2]>),
    /// A pool of argument lists under one name, which is empty for a tuple or plain brackets.
    Function(&'a str, Vec<Arguments<'a>>),
}

#[derive(Clone, Debug, Default)]
pub struct Arguments<'a> {
    pub terms: Vec<Term<'a>>,
    /// As in `(a,)`, which is a tuple of one.
    pub has_last_comma: bool,
}

pub enum Statement<'a> {
    /// A name, its value, and whether it is marked `[override]`.
    Constant(&'a str, Term<'a>, bool),
    /// `#show name/arity.`
    Show(&'a str, usize),
    /// A directive that changes nothing here: `#show.`, `#defined name/arity.` or `#program base.`
    Empty,
    /// A name, its pool of argument lists, and the comparisons that guard it.
    Fact(&'a str, Vec<Arguments<'a>>, Vec<(Term<'a>, &'static str, Term<'a>)>),
}

pub fn term<'a>(tokens: &mut Tokens<'a>, depth: usize) -> Read<Term<'a>> {
    let first = simple_term(tokens, depth)?;
    let term = if tokens.take("..")? {
        Term::Range(Box::new([first, simple_term(tokens, depth)?]))
    } else {
        first
    };
    if let Token::Mark(sign @ ("-" | "/")) = tokens.next {
        return Err(tokens.fault(Fault::Unsupported(format!("arithmetic, such as `{sign}`"))));
    }
    Ok(term)
}

pub fn simple_term<'a>(tokens: &mut Tokens<'a>, depth: usize) -> Read<Term<'a>> {
    tokens.count_term()?;
    let is_negative = tokens.take("-")?;
    let term = match tokens.next {
        Token::Number(number) => Term::Number(if is_negative { -number } else { number }),
        _ if is_negative => {
            return Err(tokens.fault(Fault::Unsupported("`-` before anything but a number".into())));
        }
        Token::Text(text) => Term::Text(text),
        Token::Name(name) => {
            tokens.advance()?;
            return Ok(pool(tokens, depth, false)?
                .map_or(Term::Name(name), |pool| Term::Function(name, pool)));
        }
        _ => {
            return pool(tokens, depth, true)?
                .map(|it| Term::Function("", it))
                .ok_or_else(|| tokens.unexpected("a term"));
        }
    };
    tokens.advance().map(|_| term)
}

/// Argument lists in brackets, if a bracket comes next.
fn pool<'a>(
    tokens: &mut Tokens<'a>,
    depth: usize,
    is_tuple: bool,
) -> Read<Option<Vec<Arguments<'a>>>> {
    if !tokens.take("(")? {
        return Ok(None);
    } else if depth >= MAX_NESTING {
        return Err(tokens.fault(Fault::Nesting));
    }
    let mut pool = Vec::new();
    while pool.is_empty() || tokens.take(";")? {
        tokens.count_term()?;
        let mut list = Arguments::default();
        let is_over = |tokens: &Tokens| matches!(tokens.next, Token::Mark(")" | ";"));
        while !is_over(tokens) || list.has_last_comma && !is_tuple {
            list.terms.push(term(tokens, depth + 1)?);
            list.has_last_comma = tokens.take(",")?;
            if !list.has_last_comma {
                break;
            }
        }
        list.terms.shrink_to_fit();
        pool.push(list);
    }
    pool.shrink_to_fit();
    tokens.expect(")", "`,`, `;` or `)`").map(|()| Some(pool))
}

/// A name with any arguments.
pub fn atom<'a>(
    tokens: &mut Tokens<'a>,
    expected: &'static str,
) -> Read<(&'a str, Vec<Arguments<'a>>)> {
    Ok((
        name(tokens, expected)?,
        pool(tokens, 0, false)?.unwrap_or_else(|| vec![Arguments::default()]),
    ))
}

fn name<'a>(tokens: &mut Tokens<'a>, expected: &'static str) -> Read<&'a str> {
    let Token::Name(name) = tokens.next else { return Err(tokens.unexpected(expected)) };
    tokens.advance().map(|_| name)
}

/// `name/arity`, after `#show` or `#defined`.
fn signature<'a>(tokens: &mut Tokens<'a>) -> Read<(&'a str, usize)> {
    const EXPECTED: &str = "a name and its number of arguments, such as at/3";
    let name = name(tokens, EXPECTED)?;
    tokens.expect("/", EXPECTED)?;
    let Token::Number(arity) = tokens.next else { return Err(tokens.unexpected(EXPECTED)) };
    tokens.advance().map(|_| (name, arity as usize))
}

/// What follows `#const`, with its full stop.
fn constant<'a>(tokens: &mut Tokens<'a>) -> Read<Statement<'a>> {
    let name = name(tokens, "the constant's name")?;
    tokens.expect("=", "`=`")?;
    let value = term(tokens, 0)?;
    tokens.expect(".", "a full stop")?;
    let mut is_override = false;
    if tokens.take("[")? {
        let Token::Name(word @ ("default" | "override")) = tokens.next else {
            return Err(tokens.unexpected("`default` or `override`"));
        };
        is_override = word == "override";
        tokens.advance()?;
        tokens.expect("]", "`]`")?;
    }
    Ok(Statement::Constant(name, value, is_override))
}

fn fact<'a>(tokens: &mut Tokens<'a>) -> Read<Statement<'a>> {
    let ((name, pool), mut guards) = (atom(tokens, "a fact, #const or #show")?, Vec::new());
    while tokens.take(if guards.is_empty() { ":-" } else { "," })? {
        let left = term(tokens, 0)?;
        let Token::Mark(relation @ ("=" | "==" | "!=" | "<>" | "<" | "<=" | ">" | ">=")) =
            tokens.next
        else {
            let what = "a rule whose body is anything but comparisons";
            return Err(tokens.fault(Fault::Unsupported(what.into())));
        };
        tokens.advance()?;
        guards.push((left, relation, term(tokens, 0)?));
    }
    Ok(Statement::Fact(name, pool, guards))
}

pub fn statement<'a>(tokens: &mut Tokens<'a>) -> Read<Statement<'a>> {
    let statement = if tokens.take("#const")? {
        return constant(tokens);
    } else if tokens.take("#show")? {
        match tokens.next {
            Token::Mark(".") => Statement::Empty,
            _ => signature(tokens).map(|(name, arity)| Statement::Show(name, arity))?,
        }
    } else if tokens.take("#defined")? {
        signature(tokens).map(|_| Statement::Empty)?
    } else if tokens.take("#program")? {
        if tokens.next != Token::Name("base") {
            return Err(tokens.unexpected("`base`, the only program part of a mission"));
        }
        tokens.advance().map(|_| Statement::Empty)?
    } else {
        fact(tokens)?
    };
    tokens.expect(".", "a full stop").map(|()| statement)
}
