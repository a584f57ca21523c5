//! The eight ways to turn and flip a grid, and the form that stands for all eight.

use crate::{BitLayer, Layer, Offset, Size, Tile};

/// A rotation or a reflection. Every method is O(1).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Symmetry {
    // In a variant's number, 4 swaps x with y, and then 1 mirrors x and 2 mirrors y.
    /// No change.
    #[default]
    Identity,
    /// Left and right change places.
    FlipLeftRight,
    /// Top and bottom change places.
    FlipTopBottom,
    /// A rotation by 180°.
    HalfTurn,
    /// Rows become columns, and the top left stays.
    Transpose,
    /// A quarter turn: the top left goes to the top right.
    Clockwise,
    /// A quarter turn: the top left goes to the bottom left.
    Anticlockwise,
    /// Rows become columns, and the top right stays.
    AntiTranspose,
}

impl Symmetry {
    /// All eight. The first four keep the size of any grid.
    pub const ALL: [Self; 8] = [
        Self::Identity,
        Self::FlipLeftRight,
        Self::FlipTopBottom,
        Self::HalfTurn,
        Self::Transpose,
        Self::Clockwise,
        Self::Anticlockwise,
        Self::AntiTranspose,
    ];

    /// The four that flip nothing, clockwise.
    pub const ROTATIONS: [Self; 4] =
        [Self::Identity, Self::Clockwise, Self::HalfTurn, Self::Anticlockwise];

    /// Whether it swaps x with y, then mirrors x, and mirrors y.
    fn parts(self) -> [bool; 3] {
        [4, 1, 2].map(|bit| self as u8 & bit != 0)
    }

    /// The one that undoes it.
    #[must_use]
    pub fn inverse(self) -> Self {
        match self {
            Self::Clockwise => Self::Anticlockwise,
            Self::Anticlockwise => Self::Clockwise,
            other => other,
        }
    }

    /// The one that does this and then `next`.
    #[must_use]
    pub fn then(self, next: Self) -> Self {
        let [swaps, x, y] = self.parts().map(usize::from);
        let mirrors = if next.parts()[0] { y + 2 * x } else { x + 2 * y };
        Self::ALL[(4 * swaps + mirrors) ^ next as usize]
    }

    /// What a grid of `size` becomes.
    pub fn size(self, size: Size) -> Size {
        if self.parts()[0] { size.transposed() } else { size }
    }

    /// What a step becomes.
    pub fn offset(self, (dx, dy): Offset) -> Offset {
        let [swaps, mirrors_x, mirrors_y] = self.parts();
        let (dx, dy) = if swaps { (dy, dx) } else { (dx, dy) };
        let mirror = |by: isize, mirrors: bool| if mirrors { by.saturating_neg() } else { by };
        (mirror(dx, mirrors_x), mirror(dy, mirrors_y))
    }

    /// Where a tile of a grid of `size` goes, as a tile of the [new grid](Self::size), unless it is foreign.
    pub fn tile(self, size: Size, tile: Tile) -> Option<Tile> {
        size.contains(tile).then(|| self.carry(size, tile))
    }

    fn carry(self, size: Size, tile: Tile) -> Tile {
        let ([swaps, mirrors_x, mirrors_y], (x, y)) = (self.parts(), size.position(tile));
        let ((x, y), size) = (if swaps { (y, x) } else { (x, y) }, self.size(size));
        let x = if mirrors_x { size.width() - 1 - x } else { x };
        let y = if mirrors_y { size.height() - 1 - y } else { y };
        Tile::at(y * size.width() + x)
    }

    /// For each tile of the new grid, in order, the tile that it came from.
    fn sources(self, size: Size) -> impl Iterator<Item = Tile> {
        let image = self.size(size);
        image.tiles().map(move |tile| self.inverse().carry(image, tile))
    }

    /// The first that gives the narrowest grid, and among those the least values in tile order.
    fn least<V: Ord>(size: Size, value: impl Fn(Tile) -> V) -> Self {
        let order = |one: &Self, other: &Self| {
            let by_width = one.size(size).width().cmp(&other.size(size).width());
            by_width
                .then_with(|| one.sources(size).map(&value).cmp(other.sources(size).map(&value)))
        };
        Self::ALL.into_iter().min_by(order).unwrap_or_default()
    }
}

impl<T> Layer<T> {
    /// A rotated or reflected copy. The values themselves are not turned. O(tiles).
    #[must_use]
    pub fn transformed(&self, symmetry: Symmetry) -> Self
    where
        T: Clone,
    {
        let size = symmetry.size(self.size());
        Self::from_fn(size, |tile| self[symmetry.inverse().carry(size, tile)].clone())
    }

    /// The symmetries that leave it as it is, [`Symmetry::Identity`] first. O(tiles), with no allocation.
    pub fn symmetries(&self) -> impl Iterator<Item = Symmetry>
    where
        T: PartialEq,
    {
        Symmetry::ALL.into_iter().filter(|symmetry| {
            let values = symmetry.sources(self.size()).map(|tile| &self[tile]);
            symmetry.size(self.size()) == self.size() && values.eq(self.values())
        })
    }

    /// The symmetry that leads to the [canonical](Self::canonical) form. O(tiles), with no allocation.
    pub fn canonical_symmetry(&self) -> Symmetry
    where
        T: Ord,
    {
        Symmetry::least(self.size(), |tile| &self[tile])
    }

    /// The one of its eight forms that is narrowest, and then least in tile order. Two layers share it exactly
    /// when a symmetry turns one into the other. O(tiles).
    #[must_use]
    pub fn canonical(&self) -> Self
    where
        T: Clone + Ord,
    {
        self.transformed(self.canonical_symmetry())
    }
}

impl BitLayer {
    /// A rotated or reflected copy. O(words + tiles in the set).
    #[must_use]
    pub fn transformed(&self, symmetry: Symmetry) -> Self {
        let mut image = Self::new(symmetry.size(self.size()));
        self.iter().for_each(|tile| image.set(symmetry.carry(self.size(), tile), true));
        image
    }

    /// As [`Layer::canonical`] of its [layer of `bool`](Self::to_layer). O(tiles).
    #[must_use]
    pub fn canonical(&self) -> Self {
        self.transformed(Symmetry::least(self.size(), |tile| self.contains(tile)))
    }
}
