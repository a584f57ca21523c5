//! What a layout is for, and how its power is sold.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::UnknownName;

/// What a search makes the most of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Goal {
    /// Power, whether or not it can be sold.
    #[default]
    Power,
    /// Income, less the cost of rebuilding the cells.
    Profit,
    /// Research points, on a map that pays for its own cells.
    Research,
}

impl Goal {
    /// What a layout with this power, profit and research is worth.
    pub(crate) fn worth(self, power: f64, profit: f64, research: f64) -> f64 {
        match self {
            Self::Power => power,
            Self::Profit => profit,
            Self::Research => research,
        }
    }
}

/// Which power earns money.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Selling {
    /// Only what the offices sell.
    #[default]
    Offices,
    /// All of it: the player sells what is stored before any is lost.
    Hand,
}

macro_rules! named {
    ($kind:ident, $what:literal: $($variant:ident $name:literal),*) => {
        impl $kind {
            /// The names that it is read from.
            pub const NAMES: &'static [&'static str] = &[$($name),*];
        }

        /// Its name, in lower case.
        impl fmt::Display for $kind {
            fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
                out.pad(Self::NAMES[*self as usize])
            }
        }

        impl FromStr for $kind {
            type Err = UnknownName;

            /// Reads a name in any letter case.
            fn from_str(text: &str) -> Result<Self, UnknownName> {
                match text.to_ascii_lowercase().as_str() {
                    $($name => Ok(Self::$variant),)*
                    _ => Err(UnknownName::new($what, text, Self::NAMES.iter().copied())),
                }
            }
        }
    };
}

named!(Goal, "goal": Power "power", Profit "profit", Research "research");
named!(Selling, "way of selling": Offices "offices", Hand "hand");
