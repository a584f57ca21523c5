//! Works terms out to their texts, as clingo prints them. Each expansion is sized before it is made.

use std::collections::HashMap;

use super::parse::{Arguments, Term};
use super::tokens::unescape;
use super::{Fault, MAX_FACTS, MAX_NESTING, MAX_TEXT};

#[derive(Default)]
pub struct Grounder<'a> {
    pub constants: HashMap<&'a str, Term<'a>>,
    /// Their values, once they have been used.
    values: HashMap<&'a str, String>,
    /// The bytes of all texts made so far.
    bytes: u64,
}

impl<'a> Grounder<'a> {
    /// Takes note of `count` texts of `bytes` in all.
    fn reserve(&mut self, count: u64, bytes: u64) -> Result<(), Fault> {
        self.bytes = self.bytes.saturating_add(bytes).saturating_add(count);
        if count <= MAX_FACTS && self.bytes <= MAX_TEXT { Ok(()) } else { Err(Fault::TooLarge) }
    }

    /// The value of a term that may have only one.
    pub fn single(&mut self, term: &Term<'a>, depth: usize) -> Result<String, Fault> {
        let value = <[String; 1]>::try_from(self.values(term, depth)?).map(|[value]| value);
        value.map_err(|_| {
            Fault::Unsupported("a range or a pool in a constant, a comparison or an atom".into())
        })
    }

    pub fn number(&mut self, term: &Term<'a>, depth: usize, place: &str) -> Result<i64, Fault> {
        let value = self.single(term, depth)?;
        value
            .parse()
            .map_err(|_| Fault::Unsupported(format!("`{value:.40}`, which is no number, {place}")))
    }

    fn values(&mut self, term: &Term<'a>, depth: usize) -> Result<Vec<String>, Fault> {
        if depth > MAX_NESTING {
            return Err(Fault::Nesting);
        }
        let text = match term {
            Term::Number(number) => number.to_string(),
            Term::Text(text) => unescape(text),
            Term::Name(name) => self.value_of(name, depth)?,
            Term::Range(ends) => {
                let low = self.number(&ends[0], depth, "as the end of a range")?;
                let high = self.number(&ends[1], depth, "as the end of a range")?;
                let count = (high - low + 1).max(0) as u64;
                self.reserve(count, 4 * count)?;
                return Ok((low..=high).map(|number| number.to_string()).collect());
            }
            Term::Function(name, pool) => {
                let mut values = Vec::new();
                for list in pool {
                    // To clingo, `a()` is the name `a`, which may be a constant.
                    if list.terms.is_empty() && !name.is_empty() {
                        values.extend(self.values(&Term::Name(name), depth)?);
                        continue;
                    }
                    let show = |arguments: Vec<String>| match (name.is_empty(), &arguments[..]) {
                        (true, [only]) if list.has_last_comma => format!("({only},)"),
                        (true, [only]) => only.clone(),
                        _ => format!("{name}({})", arguments.join(",")),
                    };
                    values.extend(
                        self.combinations(list, name.len(), depth + 1)?.into_iter().map(show),
                    );
                    if values.len() as u64 > MAX_FACTS {
                        return Err(Fault::TooLarge);
                    }
                }
                return Ok(values);
            }
        };
        self.reserve(1, text.len() as u64).map(|()| vec![text])
    }

    fn value_of(&mut self, name: &'a str, depth: usize) -> Result<String, Fault> {
        if let Some(value) = self.values.get(name) {
            return Ok(value.clone());
        }
        let Some(definition) = self.constants.get(name).cloned() else { return Ok(name.into()) };
        let value = self.single(&definition, depth + 1)?;
        self.values.insert(name, value.clone());
        Ok(value)
    }

    /// Every way to take one value of each argument. `extra` is the bytes that each way needs besides.
    pub fn combinations(
        &mut self,
        list: &Arguments<'a>,
        extra: usize,
        depth: usize,
    ) -> Result<Vec<Vec<String>>, Fault> {
        let choices = list
            .terms
            .iter()
            .map(|term| self.values(term, depth))
            .collect::<Result<Vec<_>, _>>()?;
        let count =
            choices.iter().fold(1, |count: u64, values| count.saturating_mul(values.len() as u64));
        let longest = |values: &Vec<String>| 1 + values.iter().map(String::len).max().unwrap_or(0);
        self.reserve(
            count,
            count.saturating_mul((extra + choices.iter().map(longest).sum::<usize>()) as u64),
        )?;
        let nth = |mut number: usize| {
            let mut chosen: Vec<String> = choices
                .iter()
                .rev()
                .map(|values| {
                    let index = number % values.len();
                    number /= values.len();
                    values[index].clone()
                })
                .collect();
            chosen.reverse();
            chosen
        };
        Ok((0..count as usize).map(nth).collect())
    }
}
