//! An embedding: as atoms, and as the poses that the solver finds.

use std::fmt;

use super::{Cell, Piece, Sense, Side, Task};

/// One fact about where a piece is, or how it is turned.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Atom {
    /// `at(Piece,Axis,Step)`
    At(String, usize, i64),
    /// `port(Piece,Side,Sense)`
    Port(String, Side, Sense),
}

impl Atom {
    /// The name of the piece that it is about.
    pub fn piece(&self) -> &str {
        let (Self::At(piece, ..) | Self::Port(piece, ..)) = self;
        piece
    }
}

impl fmt::Display for Atom {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::At(piece, axis, step) => write!(out, "at({piece},{axis},{step})"),
            Self::Port(piece, side, sense) => write!(out, "port({piece},{side},{})", sense.name()),
        }
    }
}

/// Where one piece is, and for each [`Sense`] the sides that have a port, as bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Pose {
    pub cell: Cell,
    pub ports: [u16; 2],
}

/// The atoms of an embedding that has one pose for each piece.
pub(crate) fn atoms(task: &Task, poses: &[Pose]) -> Vec<Atom> {
    let mut atoms = Vec::new();
    for (Piece { name, .. }, pose) in task.mission.pieces.iter().zip(poses) {
        atoms.extend(
            (0..task.grid.dimensions())
                .map(|axis| Atom::At(name.clone(), axis, pose.cell[axis].into())),
        );
        for sense in Sense::ALL {
            let sides =
                task.grid.sides().filter(|side| pose.ports[sense as usize] & side.bit() != 0);
            atoms.extend(sides.map(|side| Atom::Port(name.clone(), side, sense)));
        }
    }
    atoms
}
