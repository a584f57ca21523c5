//! Sets of parts.

use std::fmt;
use std::str::FromStr;

use super::{Part, Role};
use crate::UnknownName;

const _: () = assert!(Part::COUNT <= 64, "a set has one bit for each part");

/// A set of kinds of part. Serde stores a list of ids.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PartSet(u64);

impl PartSet {
    /// Whether `part` is in the set.
    pub fn contains(self, part: Part) -> bool {
        self.0 >> part.index() & 1 == 1
    }

    /// The parts, in the order of [`Part::all`].
    pub fn iter(self) -> impl DoubleEndedIterator<Item = Part> + Clone {
        Part::all().filter(move |&part| self.contains(part))
    }

    /// The parts of this set that are not in `other`.
    #[must_use]
    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// The parts of either set.
    #[must_use]
    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// The part with this role that comes latest in the game.
    pub(crate) fn best(self, role: Role) -> Option<Part> {
        self.iter().rfind(|part| part.role() == role)
    }
}

impl FromIterator<Part> for PartSet {
    fn from_iter<I: IntoIterator<Item = Part>>(parts: I) -> Self {
        Self(parts.into_iter().fold(0, |set, part| set | 1 << part.index()))
    }
}

impl fmt::Display for PartSet {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&self.iter().map(Part::symbol).collect::<String>())
    }
}

impl FromStr for PartSet {
    type Err = UnknownName;

    /// Reads a list with commas, whose items are each a part's name or a run of symbols.
    fn from_str(text: &str) -> Result<Self, UnknownName> {
        let mut parts = Vec::new();
        for item in text.split(',').map(str::trim) {
            let symbols = item.chars().filter(|symbol| !symbol.is_whitespace());
            match item.parse::<Part>() {
                Ok(part) => parts.push(part),
                // A misspelt name is no run of symbols, even where its letters could be.
                Err(unknown) if unknown.nearest.is_some() && item.len() > 3 => return Err(unknown),
                Err(unknown)
                    if symbols.clone().filter(|&it| Part::from_symbol(it).is_none()).count()
                        > 1 =>
                {
                    return Err(unknown);
                }
                Err(_) => {
                    for symbol in symbols {
                        parts.push(symbol.to_string().parse()?);
                    }
                }
            }
        }
        Ok(parts.into_iter().collect())
    }
}
