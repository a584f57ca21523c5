//! Pieces, missions, grids and embeddings.

use std::fmt;

use crate::InputError;

/// The most axes.
pub const MAX_DIMENSIONS: usize = 8;
/// The most steps on an axis.
pub const MAX_WIDTH: u32 = 1_000_000;

/// A step on each axis. Those past the grid's dimensions are 0.
pub type Cell = [u32; MAX_DIMENSIONS];

/// What a piece does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
    /// No ports. Every type that has none of the other names is one.
    Blocker,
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
        KINDS.iter().find(|kind| kind.1 == name).map_or(Self::Blocker, |kind| kind.0)
    }

    /// Its name in a mission.
    pub fn name(self) -> &'static str {
        KINDS[self as usize].1
    }

    /// How many ports of this sense it has.
    pub fn ports(self, sense: Sense) -> usize {
        KINDS[self as usize].2[sense as usize]
    }
}

/// Whether a port takes light in or sends it out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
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

/// One side of a cell. It is written `(Axis,lt)` if it faces larger steps, and `(Axis,gt)` if smaller.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Side(pub(super) u8);

impl Side {
    /// The side on `axis`, unless that is past [`MAX_DIMENSIONS`].
    pub fn new(axis: usize, faces_larger: bool) -> Option<Self> {
        (axis < MAX_DIMENSIONS).then(|| Self(2 * axis as u8 + u8::from(!faces_larger)))
    }

    /// Its axis, from 0.
    pub fn axis(self) -> usize {
        usize::from(self.0 / 2)
    }

    /// Whether it faces larger steps.
    pub fn faces_larger(self) -> bool {
        self.0.is_multiple_of(2)
    }

    /// The other side on its axis.
    #[must_use]
    pub fn opposite(self) -> Self {
        Self(self.0 ^ 1)
    }

    pub(super) fn bit(self) -> u16 {
        1 << self.0
    }

    /// The side of `from` that faces `to`, and the steps between, if they differ on just one axis.
    pub(super) fn towards(from: &Cell, to: &Cell) -> Option<(Self, u32)> {
        let mut axes = (0..MAX_DIMENSIONS).filter(|&axis| from[axis] != to[axis]);
        let axis = axes.next().filter(|_| axes.next().is_none())?;
        Self::new(axis, to[axis] > from[axis]).map(|side| (side, from[axis].abs_diff(to[axis])))
    }
}

impl fmt::Display for Side {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "({},{})", self.axis(), if self.faces_larger() { "lt" } else { "gt" })
    }
}

/// A grid of equal axes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    dimensions: usize,
    width: u32,
}

/// A grid that is empty or past the limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a grid has 1 to {MAX_DIMENSIONS} dimensions and a width of 1 to {MAX_WIDTH}")]
#[non_exhaustive]
pub struct GridError;

impl Grid {
    /// A grid whose `dimensions` axes each have the steps `0..width`.
    pub fn new(dimensions: usize, width: u32) -> Result<Self, GridError> {
        let is_allowed =
            (1..=MAX_DIMENSIONS).contains(&dimensions) && (1..=MAX_WIDTH).contains(&width);
        is_allowed.then_some(Self { dimensions, width }).ok_or(GridError)
    }

    /// The number of axes.
    pub fn dimensions(self) -> usize {
        self.dimensions
    }

    /// The steps on each.
    pub fn width(self) -> u32 {
        self.width
    }

    /// The numbers of the axes.
    pub fn axes(self) -> std::ops::Range<usize> {
        0..self.dimensions
    }

    /// The sides of a cell.
    pub fn sides(self) -> impl Iterator<Item = Side> + Clone {
        (0..2 * self.dimensions as u8).map(Side)
    }

    /// The same axes, cut to at most `width`.
    pub(super) fn narrowed(self, width: u64) -> Self {
        Self { width: width.clamp(1, self.width.into()) as u32, ..self }
    }

    /// The number of cells, or `u64::MAX` if there are more.
    pub(super) fn cells(self) -> u64 {
        u64::from(self.width).saturating_pow(self.dimensions as u32)
    }

    /// The cell with this number, where axis 0 counts fastest.
    pub(super) fn cell(self, mut number: u64) -> Cell {
        let width = u64::from(self.width);
        std::array::from_fn(|_| {
            let step = number % width;
            number /= width;
            step as u32
        })
    }
}

/// The default is the usual 10 x 10.
impl Default for Grid {
    fn default() -> Self {
        Self { dimensions: 2, width: 10 }
    }
}

/// One piece of a mission.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Piece {
    /// Its term, as clingo prints it.
    pub name: String,
    /// What it does.
    pub kind: Kind,
}

/// Something in a mission's file that the rules pass over.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Warning {
    /// A fact with this name and this many arguments.
    #[error("{0:.40}/{1} is neither type/2 nor graph_edge/2, and is passed over")]
    Fact(String, usize),
    /// A type that is none of the kinds.
    #[error("{0:.40} is no known type, so its pieces are blockers")]
    Type(String),
    /// A constant that was set from outside.
    #[error("-c sets {0:.40}, which the mission never uses")]
    Constant(String),
    /// A name in an edge that is no piece.
    #[error("an edge names {0:.80}, which has no type")]
    Undeclared(String),
}

/// Pieces, and the beams that must join them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Mission {
    pub(super) pieces: Vec<Piece>,
    pub(super) edges: Vec<(usize, usize)>,
    /// The names in edges that have no type.
    pub(super) undeclared: Vec<String>,
    pub(super) warnings: Vec<InputError<Warning>>,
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

    /// The first twenty things in its file that mean nothing, and may be slips.
    pub fn warnings(&self) -> &[InputError<Warning>] {
        &self.warnings
    }

    pub(super) fn numbers(&self) -> std::collections::HashMap<&str, usize> {
        self.pieces.iter().map(|piece| &*piece.name).zip(0..).collect()
    }
}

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
    pub(super) fn image(self, grid: Grid, mut cell: Cell) -> Cell {
        let is_reversed =
            |axis: &usize| if let Self::Mirror(only) = self { *axis == only } else { *axis < 2 };
        (0..grid.dimensions)
            .filter(is_reversed)
            .for_each(|axis| cell[axis] = grid.width - 1 - cell[axis]);
        cell
    }
}

/// What a designer may ask beyond the six rules. The default asks nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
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
#[derive(Clone, Debug, Default, PartialEq, Eq)]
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

/// Where one piece is, and for each [`Sense`] the sides that have a port, as bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Pose {
    pub cell: Cell,
    pub ports: [u16; 2],
}

/// The atoms of an embedding that has one pose for each piece.
pub(super) fn atoms(task: &Task, poses: &[Pose]) -> Vec<Atom> {
    let mut atoms = Vec::new();
    for (Piece { name, .. }, pose) in task.mission.pieces.iter().zip(poses) {
        atoms.extend(
            (0..task.grid.dimensions)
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
