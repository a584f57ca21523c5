//! A mission on a grid, with a designer's wishes.

use std::fmt;
use std::str::FromStr;

use super::{Atom, Cell, Grid, Mission};
use crate::UnknownName;

/// A map of the grid onto itself that is its own inverse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Symmetry {
    /// Reverses this axis.
    Mirror(usize),
    /// Reverses axes 0 and 1.
    HalfTurn,
}

impl Symmetry {
    pub(crate) fn image(self, grid: Grid, mut cell: Cell) -> Cell {
        let is_reversed =
            |axis: &usize| if let Self::Mirror(only) = self { *axis == only } else { *axis < 2 };
        (0..grid.dimensions())
            .filter(is_reversed)
            .for_each(|axis| cell[axis] = grid.width() - 1 - cell[axis]);
        cell
    }
}

/// `mirror-0`, `mirror-1` and so on, or `half-turn`.
impl fmt::Display for Symmetry {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Mirror(axis) => write!(out, "mirror-{axis}"),
            Self::HalfTurn => out.write_str("half-turn"),
        }
    }
}

/// Reads those names, in any letter case.
impl FromStr for Symmetry {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        let name = text.to_lowercase();
        let mirror = name.strip_prefix("mirror-").and_then(|axis| axis.parse().ok());
        let known = mirror.map(Self::Mirror).or((name == "half-turn").then_some(Self::HalfTurn));
        known.ok_or_else(|| {
            UnknownName::new("symmetry", text, ["mirror-0", "mirror-1", "half-turn"])
        })
    }
}

/// What a designer may ask beyond the six rules. The default asks nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Wishes {
    /// Atoms that must hold.
    pub pins: Vec<Atom>,
    /// Every mission edge is at least this many steps long.
    pub spacing: u32,
    /// No cell is lit by two mission edges.
    pub forbids_crossings: bool,
    /// Every beam is a mission edge.
    pub forbids_extra_beams: bool,
    /// The set of the blockers' cells is unchanged by this.
    pub symmetry: Option<Symmetry>,
}

/// A mission, the grid to lay it out on, and any wishes.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Task {
    /// What to lay out.
    pub mission: Mission,
    /// Where.
    pub grid: Grid,
    /// How.
    pub wishes: Wishes,
}

impl Task {
    /// A task without wishes.
    pub fn new(mission: Mission, grid: Grid) -> Self {
        Self { mission, grid, wishes: Wishes::default() }
    }
}
