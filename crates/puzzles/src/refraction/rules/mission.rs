//! What is to be laid out.

use std::fmt;
use std::sync::Arc;

use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::{Kind, Sense};
use crate::InputError;

/// One piece of a mission.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Piece {
    /// Its term, as clingo prints it.
    pub name: String,
    /// What it does.
    pub kind: Kind,
    /// Its type, if its kind is [`Kind::Custom`].
    pub(crate) custom: Option<Arc<CustomType>>,
}

/// What a `ports(Type,Inputs,Outputs)` fact says.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct CustomType {
    pub name: String,
    /// By [`Sense`].
    pub ports: [usize; 2],
}

impl Piece {
    /// How many ports of this sense it has.
    pub fn ports(&self, sense: Sense) -> usize {
        self.custom.as_ref().map_or(self.kind.ports(sense), |it| it.ports[sense as usize])
    }

    /// The name of its kind, or of its type if the mission defines that.
    pub fn type_name(&self) -> &str {
        self.custom.as_ref().map_or(self.kind.name(), |it| &it.name)
    }
}

/// Its fact, without the full stop: `type(s,source)`.
impl fmt::Display for Piece {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "type({},{})", self.name, self.type_name())
    }
}

impl Serialize for Piece {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Piece", 4)?;
        fields.serialize_field("name", &self.name)?;
        fields.serialize_field("type", self.type_name())?;
        fields.serialize_field("inputs", &self.ports(Sense::In))?;
        fields.serialize_field("outputs", &self.ports(Sense::Out))?;
        fields.end()
    }
}

/// Something in a mission's file that the rules ignore.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Warning {
    /// A fact with this name and this many arguments.
    #[error("{0:.40}/{1} is neither type/2, graph_edge/2 nor ports/3, and is ignored")]
    Fact(String, usize),
    /// A type that is none of the kinds, and has no `ports` fact.
    #[error(
        "{0:.40} is no known type, so its pieces are blockers; ports({0:.40},Inputs,Outputs) gives it ports"
    )]
    Type(String),
    /// There is no piece at all.
    #[error("the mission has no pieces")]
    Empty,
    /// A constant that was set from outside.
    #[error("-c sets {0:.40}, which the mission never uses")]
    Constant(String),
    /// A name in an edge that is no piece.
    #[error("an edge names {0:.80}, which has no type")]
    Undeclared(String),
    /// A `#show` of atoms with this name and this many arguments.
    #[error("#show {0:.40}/{1} is ignored: answers have only at/3, port/3 and grid_edge/3")]
    Show(String, usize),
}

/// Pieces, and the beams that must join them.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Mission {
    pub(crate) pieces: Vec<Piece>,
    pub(crate) edges: Vec<(usize, usize)>,
    /// The names in edges that have no type.
    pub(crate) undeclared: Vec<String>,
    /// Whether it has `#show grid_edge/3`.
    #[serde(skip)]
    pub(crate) shows_beams: bool,
    #[serde(skip)]
    pub(crate) warnings: Vec<InputError<Warning>>,
}

impl Mission {
    /// The pieces, in the order of their first mention.
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// The beams that must exist, as numbers of pieces, each once.
    pub fn edges(&self) -> &[(usize, usize)] {
        &self.edges
    }

    /// The first twenty things in its file that mean nothing, and may be mistakes.
    pub fn warnings(&self) -> &[InputError<Warning>] {
        &self.warnings
    }

    pub(crate) fn numbers(&self) -> std::collections::HashMap<&str, usize> {
        self.pieces.iter().map(|piece| &*piece.name).zip(0..).collect()
    }
}
