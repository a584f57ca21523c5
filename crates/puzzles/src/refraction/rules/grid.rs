//! Grids of one to eight dimensions, and the sides of their cells.

use std::fmt;

/// The most axes.
pub const MAX_DIMENSIONS: usize = 8;
/// The most steps on an axis.
pub const MAX_WIDTH: u32 = 1_000_000;

/// A step on each axis. Those past the grid's dimensions are 0.
pub type Cell = [u32; MAX_DIMENSIONS];

/// One side of a cell. It is written `(Axis,lt)` if it faces larger steps, and `(Axis,gt)` if smaller.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Side(pub(crate) u8);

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

    pub(crate) fn bit(self) -> u16 {
        1 << self.0
    }

    /// The side of `from` that faces `to`, and the steps between, if they differ on just one axis.
    pub(crate) fn towards(from: &Cell, to: &Cell) -> Option<(Self, u32)> {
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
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
    pub(crate) fn narrowed(self, width: u64) -> Self {
        Self { width: width.clamp(1, self.width.into()) as u32, ..self }
    }

    /// The number of cells, or `u64::MAX` if there are more.
    pub(crate) fn cells(self) -> u64 {
        u64::from(self.width).saturating_pow(self.dimensions as u32)
    }

    /// The cell with this number, where axis 0 counts fastest.
    pub(crate) fn cell(self, mut number: u64) -> Cell {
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

/// Such as `10 x 10`.
impl fmt::Display for Grid {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&vec![self.width.to_string(); self.dimensions].join(" x "))
    }
}
