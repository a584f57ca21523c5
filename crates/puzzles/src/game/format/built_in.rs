//! The rules files that come with the library.

use std::str::FromStr;

use super::rules::Rules;
use crate::UnknownName;
use crate::game::rules::document::is_same_name;

/// A rules file that comes with the library.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BuiltIn {
    name: &'static str,
    text: &'static str,
}

macro_rules! built_in {
    ($($name:literal),*) => {
        [$(BuiltIn { name: $name, text: include_str!(concat!("../../../data/game/", $name, ".toml")) }),*]
    };
}

impl BuiltIn {
    /// All of them.
    pub fn all() -> impl Iterator<Item = Self> {
        built_in!["nuclearcraft", "beacons", "sugar-cane", "power-plant"].into_iter()
    }

    /// Its name.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// The file as it is written.
    pub fn text(self) -> &'static str {
        self.text
    }

    /// The rules in it.
    pub fn rules(self) -> Rules {
        Rules::read(self.text).expect("the built-in files are valid")
    }
}

impl FromStr for BuiltIn {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        // A path such as ./beacons is a file's.
        let is_word = name.chars().all(|it| it.is_alphanumeric() || "-_ ".contains(it));
        let found = Self::all().find(|it| is_word && is_same_name(it.name, name));
        found.ok_or_else(|| UnknownName::new("game", name, Self::all().map(Self::name)))
    }
}
