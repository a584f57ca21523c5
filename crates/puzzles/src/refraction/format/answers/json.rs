//! Answers as JSON: clingo's `Call[].Witnesses[].Value`, or the command's `models[]`. One is held at a time.

use std::cell::{Cell, RefCell};
use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::{Visit, unreadable};
use crate::InputError;
use crate::refraction::format::atoms::{Others, atoms_from};
use crate::refraction::format::{Fault, MAX_ANSWER, Read};
use crate::refraction::rules::Atom;

/// What has been read so far.
struct State<'a> {
    visit: Visit<'a>,
    answers: usize,
    /// The command's `atoms`, which are the answer only if there are no `models`.
    first: Option<Vec<Atom>>,
    result: Option<String>,
    fault: Option<Fault>,
}

/// What a JSON value is expected to be.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    Object,
    Objects,
    Answer,
    FirstAnswer,
    Answers,
}

#[derive(Clone, Copy)]
struct Node<'a, 'v> {
    shape: Shape,
    state: &'a RefCell<State<'v>>,
    /// The bytes that may still be read before the next answer ends.
    room: &'a Cell<u64>,
}

impl Node<'_, '_> {
    fn child(self, shape: Shape) -> Self {
        Self { shape, ..self }
    }

    fn read_answer<'de, A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        let (mut atoms, mut state) = (Vec::new(), self.state.borrow_mut());
        while let Some(atom) = items.next_element::<String>()? {
            atoms.extend(atoms_from(&atom, 1, Others::Terms).map_err(|error| {
                state.fault = Some(error.cause);
                A::Error::custom("")
            })?);
        }
        self.room.set(MAX_ANSWER);
        if self.shape == Shape::FirstAnswer {
            state.first = Some(atoms);
        } else {
            (state.first, state.answers) = (None, state.answers + 1);
            (state.visit)(atoms);
        }
        Ok(())
    }
}

impl<'de> DeserializeSeed<'de> for Node<'_, '_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<(), D::Error> {
        if self.shape == Shape::Object {
            json.deserialize_map(self)
        } else {
            json.deserialize_seq(self)
        }
    }
}

impl<'de> Visitor<'de> for Node<'_, '_> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(if self.shape == Shape::Object { "an object" } else { "a list" })
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        while let Some(key) = entries.next_key::<String>()? {
            match &*key {
                "Call" | "Witnesses" => entries.next_value_seed(self.child(Shape::Objects))?,
                "Value" => entries.next_value_seed(self.child(Shape::Answer))?,
                "atoms" => entries.next_value_seed(self.child(Shape::FirstAnswer))?,
                "models" => entries.next_value_seed(self.child(Shape::Answers))?,
                "Result" | "result" => self.state.borrow_mut().result = entries.next_value()?,
                _ => drop(entries.next_value::<IgnoredAny>()?),
            }
        }
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        let item = match self.shape {
            Shape::Objects => Shape::Object,
            Shape::Answers => Shape::Answer,
            _ => return self.read_answer(items),
        };
        while items.next_element_seed(self.child(item))?.is_some() {}
        Ok(())
    }
}

/// A reader that ends when it has used up its room.
struct Limited<'a, R>(R, &'a Cell<u64>);

impl<R: std::io::Read> std::io::Read for Limited<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let most = buffer.len().min(self.1.get() as usize);
        self.0.read(&mut buffer[..most]).inspect(|&read| self.1.set(self.1.get() - read as u64))
    }
}

pub fn visit_answers(reader: impl std::io::Read, visit: Visit) -> Read<()> {
    let state = RefCell::new(State { visit, answers: 0, first: None, result: None, fault: None });
    let room = &Cell::new(MAX_ANSWER);
    let mut json = serde_json::Deserializer::from_reader(Limited(reader, room));
    let root = Node { shape: Shape::Object, state: &state, room };
    let read = root.deserialize(&mut json).and_then(|()| json.end());
    let State { visit, answers, first, result, fault } = state.into_inner();
    match (read, first) {
        (Err(error), _) if error.is_io() => Err(unreadable(error)),
        (Err(error), _) => {
            let found = format!("something else at column {}", error.column());
            let fault = match fault {
                Some(fault) => fault,
                None if room.get() == 0 => Fault::AnswerTooLarge,
                None if error.is_eof() => Fault::Unclosed("JSON object"),
                None => Fault::Syntax { expected: "JSON as clingo or gridsmith writes it", found },
            };
            Err(InputError::on_line(error.line(), fault))
        }
        (Ok(()), _) if answers > 0 => Ok(()),
        (Ok(()), Some(atoms)) if result.as_deref() == Some("sat") => {
            visit(atoms);
            Ok(())
        }
        (Ok(()), _) => {
            let words = result.map(|result| format!("the solver says only {result:.40}"));
            Err(InputError::on_line(
                1,
                Fault::NoAnswer(words.unwrap_or("the JSON has no result".into())),
            ))
        }
    }
}
