//! The kinds of piece, and their ports.

use std::fmt;

/// What a piece does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Kind {
    /// One output.
    Source,
    /// One input.
    Target,
    /// One input and one output, which are not opposite unless the grid is a line.
    Bender,
    /// One input and two outputs.
    Splitter2,
    /// One input and three outputs.
    Splitter3,
    /// Two inputs and one output.
    Combiner2,
    /// Three inputs and one output.
    Combiner3,
    /// No ports. Every type that has none of the other names, and that the mission gives no ports, is one.
    Blocker,
    /// A type to which the mission gives ports, with `ports(Type,Inputs,Outputs)`. They may be on any sides.
    /// [`Piece::ports`](super::Piece::ports) has their numbers.
    Custom,
}

/// Each kind's name in a mission, and its numbers of inputs and outputs.
const KINDS: [(Kind, &str, [usize; 2]); 8] = [
    (Kind::Source, "source", [0, 1]),
    (Kind::Target, "target", [1, 0]),
    (Kind::Bender, "bender", [1, 1]),
    (Kind::Splitter2, "splitter2", [1, 2]),
    (Kind::Splitter3, "splitter3", [1, 3]),
    (Kind::Combiner2, "combiner2", [2, 1]),
    (Kind::Combiner3, "combiner3", [3, 1]),
    (Kind::Blocker, "blocker", [0, 0]),
];

impl Kind {
    /// The kind of a mission's type.
    pub fn from_name(name: &str) -> Self {
        Self::built_in(name).unwrap_or(Self::Blocker)
    }

    /// The kind that has just this name, if there is one.
    pub(crate) fn built_in(name: &str) -> Option<Self> {
        KINDS.iter().find(|kind| kind.1 == name).map(|kind| kind.0)
    }

    /// Its name in a mission, or `custom`.
    pub fn name(self) -> &'static str {
        KINDS.get(self as usize).map_or("custom", |kind| kind.1)
    }

    /// How many ports of this sense every piece of the kind has, which for [`Custom`](Self::Custom) is 0.
    pub fn ports(self, sense: Sense) -> usize {
        KINDS.get(self as usize).map_or(0, |kind| kind.2[sense as usize])
    }
}

/// Whether a port takes light in or sends it out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Sense {
    /// An input.
    In,
    /// An output.
    Out,
}

impl Sense {
    /// Both.
    pub const ALL: [Self; 2] = [Self::In, Self::Out];

    /// `in` or `out`.
    pub fn name(self) -> &'static str {
        ["in", "out"][self as usize]
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.name())
    }
}

impl fmt::Display for Sense {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.name())
    }
}
