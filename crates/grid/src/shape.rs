//! An irregular board: the tiles of a grid that are in play.

use crate::{BitLayer, Layer, Size, Tile};

/// A grid with a mask. It tests a tile in O(1) and lists its tiles without a scan.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    mask: BitLayer,
    tiles: Vec<Tile>,
}

impl Shape {
    /// The shape whose tiles are those of `mask`. O(tiles).
    pub fn new(mask: BitLayer) -> Self {
        Self { tiles: mask.iter().collect(), mask }
    }

    /// The whole rectangle. O(tiles).
    pub fn full(size: Size) -> Self {
        Self::new(BitLayer::full(size))
    }

    /// The tiles of `layer` whose value is `in_play`. O(tiles).
    pub fn from_layer<T>(layer: &Layer<T>, in_play: impl FnMut(&T) -> bool) -> Self {
        Self::new(BitLayer::from_layer(layer, in_play))
    }

    /// The dimensions of the surrounding rectangle. O(1).
    pub fn size(&self) -> Size {
        self.mask.size()
    }

    /// Whether `tile` is in play. A foreign one is not. O(1).
    #[inline]
    pub fn contains(&self, tile: Tile) -> bool {
        self.mask.contains(tile)
    }

    /// The tiles in play, in tile order. O(1).
    #[inline]
    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    /// The tiles in play, as a set. O(1).
    pub fn mask(&self) -> &BitLayer {
        &self.mask
    }

    /// The number of tiles in play. O(1).
    pub fn len(&self) -> usize {
        self.tiles.len()
    }

    /// Whether no tile is in play. O(1).
    pub fn is_empty(&self) -> bool {
        self.tiles.is_empty()
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Shape {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.mask.serialize(to)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Shape {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        BitLayer::deserialize(from).map(Self::new)
    }
}
