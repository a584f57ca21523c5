//! Embeddings as atoms: bare, or as clingo prints them in text or JSON.

use serde_json::Value;

use super::ground::Grounder;
use super::parse;
use super::tokens::{Token, Tokens};
use super::{Fault, Read};
use crate::InputError;
use crate::refraction::rules::{Atom, Sense, Side};

fn meaning(name: &str, arguments: &[String]) -> Option<Atom> {
    let [piece, second, third] = arguments else { return None };
    if name == "at" {
        return Some(Atom::At(piece.clone(), second.parse().ok()?, third.parse().ok()?));
    }
    let (axis, relation) = second.strip_prefix('(')?.strip_suffix(')')?.split_once(',')?;
    let side = Side::new(axis.parse().ok()?, relation == "lt")
        .filter(|_| ["lt", "gt"].contains(&relation))?;
    Some(Atom::Port(
        piece.clone(),
        side,
        Sense::ALL.into_iter().find(|sense| sense.name() == third)?,
    ))
}

/// If `is_strict`, any atom but `at/3` and `port/3` is a fault.
fn atoms_from(text: &str, first_line: usize, is_strict: bool) -> Read<Vec<Atom>> {
    let (mut tokens, mut atoms) = (Tokens::new(text, first_line)?, Vec::new());
    while tokens.next != Token::End {
        let (line, before) = (tokens.line, atoms.len());
        let at_line = |fault: Fault| InputError::on_line(line, fault);
        tokens.terms = 0;
        let is_negated = tokens.take("-")?;
        let (name, pool) = parse::atom(&mut tokens, "an atom")?;
        for list in pool
            .iter()
            .filter(|list| ["at", "port"].contains(&name) && list.terms.len() == 3 && !is_negated)
        {
            let mut grounder = Grounder::default();
            let arguments: Vec<String> = list
                .terms
                .iter()
                .map(|term| grounder.single(term, 0))
                .collect::<Result<_, _>>()
                .map_err(at_line)?;
            let malformed = || at_line(Fault::Atom(format!("{name}({:.80})", arguments.join(","))));
            atoms.push(meaning(name, &arguments).ok_or_else(malformed)?);
        }
        if is_strict && atoms.len() == before {
            return Err(at_line(Fault::Atom(format!("{name:.40}(…)"))));
        }
        let _ = tokens.take(".")? || tokens.take(",")?;
    }
    Ok(atoms)
}

/// Reads atoms that white space, full stops or commas part. Any but `at/3` and `port/3` are passed over.
pub fn read_atoms(text: &str) -> Result<Vec<Atom>, InputError<Fault>> {
    atoms_from(text, 1, false)
}

/// The same for atoms that someone has typed, where any other is more likely a slip, and is refused.
pub fn read_pins(text: &str) -> Result<Vec<Atom>, InputError<Fault>> {
    atoms_from(text, 1, true)
}

fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn answers_in_json(text: &str) -> Read<Vec<Vec<Atom>>> {
    let json: Value = serde_json::from_str(text).map_err(|error| {
        InputError::on_line(
            error.line(),
            Fault::Syntax { expected: "JSON", found: format!("a fault ({error})") },
        )
    })?;
    let witnesses = items(&json["Call"]).iter().flat_map(|call| items(&call["Witnesses"]));
    let mut lists: Vec<&Value> = witnesses.map(|witness| &witness["Value"]).collect();
    if json["result"] == "sat" {
        lists = json["models"].as_array().map_or(vec![&json["atoms"]], |all| all.iter().collect());
    }
    let read = |list: &Value| {
        let atoms: Option<Vec<&str>> =
            list.as_array().and_then(|list| list.iter().map(Value::as_str).collect());
        let malformed = Fault::Syntax { expected: "a list of atoms", found: "other JSON".into() };
        read_atoms(&atoms.ok_or(InputError::whole(malformed))?.join(" "))
            .map_err(|it| InputError::whole(it.cause))
    };
    match json["Result"].as_str().or(json["result"].as_str()) {
        result if lists.is_empty() => {
            Err(InputError::whole(Fault::NoAnswer(result.unwrap_or("no result").into())))
        }
        _ => lists.into_iter().map(read).collect(),
    }
}

/// Reads one embedding or more: bare atoms, or the output of clingo or of the command, as text or JSON.
pub fn read_answers(text: &str) -> Result<Vec<Vec<Atom>>, InputError<Fault>> {
    if text.trim_start().starts_with('{') {
        return answers_in_json(text);
    }
    let lines: Vec<&str> = text.lines().map(str::trim).collect();
    let end_of = |start: usize| {
        let is_report = |line: &&str| line.starts_with(char::is_uppercase);
        lines[start..].iter().position(is_report).map_or(lines.len(), |length| start + length)
    };
    let starts: Vec<usize> =
        (1..).zip(&lines).filter(|it| it.1.starts_with("Answer:")).map(|it| it.0).collect();
    if !starts.is_empty() {
        return starts
            .into_iter()
            .map(|start| atoms_from(&lines[start..end_of(start)].join("\n"), start + 1, false))
            .collect();
    }
    let verdict =
        (1..).zip(&lines).find(|it| ["SATISFIABLE", "UNSATISFIABLE", "UNKNOWN"].contains(it.1));
    match verdict {
        Some((line, &"SATISFIABLE")) if !lines[0].contains("clingo version") => {
            Ok(vec![read_atoms(&lines[..line - 1].join("\n"))?])
        }
        Some((line, verdict)) => {
            Err(InputError::on_line(line, Fault::NoAnswer(format!("it says only {verdict}"))))
        }
        None => Ok(vec![read_atoms(text)?]),
    }
}
