//! The scenarios that come with the library.

use std::fmt;
use std::str::FromStr;

use super::scenario::{read_about, read_scenario};
use crate::UnknownName;
use crate::reactor::Scenario;

/// A scenario that comes with the library.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BuiltIn {
    name: &'static str,
    text: &'static str,
}

macro_rules! built_in {
    ($($name:literal),*) => {
        [$(BuiltIn {
            name: $name,
            text: include_str!(concat!("../../../data/reactor/scenarios/", $name, ".toml")),
        }),*]
    };
}

impl BuiltIn {
    /// All of them, from early in the game to late.
    pub fn all() -> impl Iterator<Item = Self> {
        built_in![
            "island-solar",
            "island-coal",
            "village-gas",
            "region-nuclear",
            "village-thermonuclear",
            "region-fusion",
            "city-thorium",
            "metropolis-protactium",
            "fourcell-protactium",
            "continent-balduranium"
        ]
        .into_iter()
    }

    /// Its name.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// What it is about, in a line.
    pub fn about(self) -> String {
        read_about(self.text).unwrap_or_default()
    }

    /// The scenario itself.
    pub fn scenario(self) -> Scenario {
        read_scenario(self.text).expect("the built-in scenarios are valid")
    }
}

/// Its name.
impl fmt::Display for BuiltIn {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.name)
    }
}

impl FromStr for BuiltIn {
    type Err = UnknownName;

    /// Reads a name in any letter case.
    fn from_str(text: &str) -> Result<Self, UnknownName> {
        Self::all()
            .find(|built_in| built_in.name.eq_ignore_ascii_case(text))
            .ok_or_else(|| UnknownName::new("scenario", text, Self::all().map(Self::name)))
    }
}
