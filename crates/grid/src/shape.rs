//! An irregular board: the tiles of a grid that are in play.

use crate::{BitLayer, Layer, Size, Tile};

/// A grid with a mask. It tests a tile in O(1) and lists its tiles without a scan.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shape {
    mask: BitLayer,
    tiles: Vec<Tile>,
}

impl Shape {
    /// The shape whose tiles are those of `mask`.
    pub fn new(mask: BitLayer) -> Self {
        Self { tiles: mask.iter().collect(), mask }
    }

    /// The whole rectangle.
    pub fn full(size: Size) -> Self {
        Self::new(BitLayer::from_fn(size, |_| true))
    }

    /// The tiles of `layer` whose value is `in_play`.
    pub fn from_layer<T>(layer: &Layer<T>, mut in_play: impl FnMut(&T) -> bool) -> Self {
        Self::new(BitLayer::from_fn(layer.size(), |tile| in_play(&layer[tile])))
    }

    /// The dimensions of the surrounding rectangle.
    pub fn size(&self) -> Size {
        self.mask.size()
    }

    /// Whether `tile` is in play.
    #[inline]
    pub fn contains(&self, tile: Tile) -> bool {
        self.mask.contains(tile)
    }

    /// The tiles in play, in tile order.
    #[inline]
    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    /// The number of tiles in play.
    pub fn len(&self) -> usize {
        self.tiles.len()
    }

    /// Whether no tile is in play.
    pub fn is_empty(&self) -> bool {
        self.tiles.is_empty()
    }
}
