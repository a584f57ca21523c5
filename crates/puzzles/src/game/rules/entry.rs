//! One key of a TOML file with its value, read as each of the things that a rules file has.

use gridsmith_grid::Offset3;
use toml::Spanned;
use toml::de::DeValue;

use super::document::{FREE, Formulas, Named};
use super::error::{Checked, Mistake};
use super::limits::{KEYS, NAME};
use super::syntax::{Form, Syntax, check_name};
use crate::scene::Colour;

#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub file: &'a str,
    pub key: &'a str,
    pub key_at: usize,
    pub value: &'a Spanned<DeValue<'a>>,
}

impl<'a> Entry<'a> {
    pub fn at(self) -> usize {
        self.value.span().start
    }

    /// Its key, for comparing with the format's own, which may be in any letter case.
    pub fn word(self) -> String {
        self.key.to_lowercase()
    }

    pub fn must_be(self, what: &str) -> Mistake {
        Mistake::misuse(self.at(), format!("{:?} must be {what}", self.key))
    }

    pub fn unknown(self, valid: &[&str]) -> Mistake {
        let hint = format!("The keys here are {}", valid.join(", "));
        Mistake::unknown(self.key_at, "key", self.key, valid).with_hint(&hint)
    }

    pub fn named<T>(self, item: T) -> Named<T> {
        Named { name: self.key.into(), at: self.key_at, item }
    }

    /// The entries of a table, in the file's order.
    pub fn table(self) -> Checked<Vec<Self>> {
        let table = self.value.get_ref().as_table();
        let table =
            table.ok_or_else(|| self.must_be("a table: a [section], or { key = value }"))?;
        let entries = table.iter().map(|(key, value)| Self {
            key: key.get_ref(),
            key_at: key.span().start,
            value,
            ..self
        });
        let mut entries: Vec<Self> = entries.collect();
        entries.sort_by_key(|it| it.key_at);
        for (count, entry) in (1..).zip(&entries) {
            Mistake::limit(entry.key_at, count, KEYS, "keys in one table")?;
            Mistake::limit(entry.key_at, entry.key.chars().count(), NAME, "characters in a name")?;
        }
        Ok(entries)
    }

    /// Reads each entry of a table.
    pub fn each<T>(self, read: impl Fn(Self) -> Checked<T>) -> Checked<Vec<Named<T>>> {
        self.table()?.into_iter().map(|it| Ok(it.named(read(it)?))).collect()
    }

    pub fn list(self) -> Option<Vec<Self>> {
        Some(self.value.get_ref().as_array()?.iter().map(|value| Self { value, ..self }).collect())
    }

    pub fn text(self) -> Checked<&'a str> {
        self.value.get_ref().as_str().ok_or_else(|| self.must_be("text in quotes"))
    }

    /// The byte at which its text starts, after the quotes.
    pub fn text_at(self) -> usize {
        let written = self.file.get(self.value.span()).unwrap_or_default();
        let quotes =
            if written.starts_with("\"\"\"") || written.starts_with("'''") { 3 } else { 1 };
        self.at() + quotes + usize::from(written.as_bytes().get(quotes) == Some(&b'\n'))
    }

    pub fn truth(self) -> Checked<bool> {
        self.value.get_ref().as_bool().ok_or_else(|| self.must_be("true or false"))
    }

    pub fn whole(self) -> Option<isize> {
        let integer = self.value.get_ref().as_integer()?;
        isize::from_str_radix(integer.as_str(), integer.radix()).ok()
    }

    pub fn colour(self) -> Checked<Colour> {
        let is_hex = |it: &&str| it.len() == 6 && it.bytes().all(|it| it.is_ascii_hexdigit());
        let digits = self.text()?.strip_prefix('#').filter(is_hex);
        let number = digits.and_then(|it| u32::from_str_radix(it, 16).ok());
        let [_, red, green, blue] =
            number.ok_or_else(|| self.must_be("like \"#3b82f6\""))?.to_be_bytes();
        Ok(Colour(red, green, blue))
    }

    pub fn formula(self) -> Checked<Syntax> {
        let number = match self.value.get_ref() {
            DeValue::String(text) => return Syntax::parse(text, self.text_at()),
            DeValue::Boolean(truth) => Some(f64::from(*truth)),
            DeValue::Integer(it) => {
                i128::from_str_radix(it.as_str(), it.radix()).ok().map(|it| it as f64)
            }
            DeValue::Float(number) => number.as_str().parse().ok(),
            _ => None,
        };
        let number = number.ok_or_else(|| self.must_be("a number, or a formula in quotes"))?;
        Syntax::number(self.at(), number)
    }

    /// A table of formulas that other formulas can name.
    pub fn formulas(self) -> Checked<Formulas> {
        self.each(|it| check_name(it.key, it.key_at).and_then(|()| it.formula()))
    }

    /// A formula, a list of offsets, or the rows of a drawing.
    pub fn shape(self) -> Checked<Syntax> {
        let Some(items) = self.list() else { return self.formula() };
        let offsets = match items.iter().map(|it| it.text()).collect::<Checked<Vec<_>>>() {
            Ok(rows) if !rows.is_empty() => drawn(&rows).ok_or_else(|| {
                self.must_be("drawn with one @, an x for each tile and . for the rest")
            }),
            _ => items.into_iter().map(Self::offset).collect(),
        };
        Syntax::new(self.at(), Form::Offsets(offsets?))
    }

    fn offset(self) -> Checked<Offset3> {
        let numbers: Option<Vec<isize>> =
            self.list().and_then(|it| it.into_iter().map(Self::whole).collect());
        match numbers.as_deref() {
            Some(&[x, y]) => Ok([x, y, 0]),
            Some(&[x, y, z]) => Ok([x, y, z]),
            _ => Err(self.must_be("a list of offsets, such as [[1, 0], [2, -1]]")),
        }
    }

    /// Adds its keys and values to `essence`, but for those that only change how things are shown.
    pub fn summarise(self, essence: &mut String) {
        essence.extend([self.key, "("]);
        match self.table().ok().or_else(|| self.list()) {
            Some(entries) => {
                let matters =
                    |it: &Self| !["colour", "color", "label"].contains(&it.word().as_str());
                entries.into_iter().filter(matters).for_each(|it| it.summarise(essence));
            }
            None => {
                let written = self.file.get(self.value.span()).unwrap_or_default();
                essence.extend(self.text().unwrap_or(written).split_whitespace());
            }
        }
        essence.push(')');
    }
}

/// The offsets of each `x` from the `@`.
fn drawn(rows: &[&str]) -> Option<Vec<Offset3>> {
    let (mut marks, mut centres) = (Vec::new(), Vec::new());
    for (y, row) in (0..).zip(rows) {
        for (x, symbol) in (0..).zip(row.chars()) {
            match symbol {
                'x' | 'X' => marks.push((x, y)),
                '@' => centres.push((x, y)),
                FREE | ' ' => {}
                _ => return None,
            }
        }
    }
    let &[(left, top)] = &centres[..] else { return None };
    Some(marks.into_iter().map(|(x, y)| [x - left, y - top, 0]).collect())
}
