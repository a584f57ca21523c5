//! Lists of `at` and `port` atoms.

use super::ground::Grounder;
use super::parse;
use super::tidy::tidy;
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

/// What may stand among `at/3` and `port/3` atoms, and is skipped.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Others {
    Nothing,
    Atoms,
    /// All that a `#show` can print.
    Terms,
}

pub fn atoms_from(text: &str, first_line: usize, others: Others) -> Read<Vec<Atom>> {
    let (mut tokens, mut atoms) = (Tokens::of_atoms(text, first_line)?, Vec::new());
    while tokens.next != Token::End {
        let (line, before) = (tokens.line, atoms.len());
        let at_line = |fault: Fault| InputError::on_line(line, fault);
        tokens.terms = 0;
        let is_negated = tokens.take("-")?;
        if others == Others::Terms && !matches!(tokens.next, Token::Name(_)) {
            parse::simple_term(&mut tokens, 0)?;
            tokens.take(".")?;
            continue;
        }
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
        if others == Others::Nothing && atoms.len() == before {
            return Err(at_line(Fault::Atom(format!("{name:.40}(…)"))));
        }
        let _ = tokens.take(".")? || tokens.take(",")?;
    }
    Ok(atoms)
}

/// Reads atoms with white space, full stops or commas between them. Any but `at/3` and `port/3` are skipped.
pub fn read_atoms(text: &str) -> Result<Vec<Atom>, InputError<Fault>> {
    atoms_from(&tidy(text), 1, Others::Atoms)
}

/// The same for atoms that someone has typed, where any other is more likely a mistake, and is refused.
pub fn read_pins(text: &str) -> Result<Vec<Atom>, InputError<Fault>> {
    atoms_from(&tidy(text), 1, Others::Nothing)
}

/// One pin as a designer types it: `PIECE=STEP,STEP`, with a step for each axis, or atoms as for [`read_pins`].
pub fn read_pin(text: &str) -> Result<Vec<Atom>, Fault> {
    let position = text.rsplit_once('=').filter(|_| !text.trim_end().ends_with([')', '.']));
    let atoms = position.map_or(text.into(), |(piece, steps)| {
        let atom = |(axis, step)| format!("at({piece},{axis},{step}) ");
        steps.split(',').enumerate().map(atom).collect::<String>()
    });
    let atoms = read_pins(&atoms).map_err(|error| error.cause)?;
    let expected = "PIECE=STEP,STEP, or at(…) and port(…) atoms";
    (!atoms.is_empty()).then_some(atoms).ok_or(Fault::Syntax { expected, found: "nothing".into() })
}
