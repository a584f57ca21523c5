//! One property of every tile, in one flat array.

use std::ops::{Index, IndexMut};

use crate::{GridError, Size, Tile};

/// A value of type `T` for each tile. Indexing with a tile of a larger grid panics.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Layer<T> {
    size: Size,
    values: Vec<T>,
}

impl<T> Layer<T> {
    /// A layer with `value` everywhere.
    pub fn filled(size: Size, value: T) -> Self
    where
        T: Clone,
    {
        Self { size, values: vec![value; size.area()] }
    }

    /// A layer with `value(tile)` on each tile, asked in tile order.
    pub fn from_fn(size: Size, value: impl FnMut(Tile) -> T) -> Self {
        Self { size, values: size.tiles().map(value).collect() }
    }

    /// A layer from rows of equal length, top first.
    pub fn from_rows(
        rows: impl IntoIterator<Item = impl IntoIterator<Item = T>>,
    ) -> Result<Self, GridError> {
        let mut values = Vec::new();
        let (mut width, mut height) = (0, 0);
        for row in rows {
            values.extend(row);
            let found = values.len() - width * height;
            if height > 0 && found != width {
                return Err(GridError::Ragged { row: height, found, expected: width });
            }
            (width, height) = (found, height + 1);
        }
        Ok(Self { size: Size::new(width, height)?, values })
    }

    /// The grid's dimensions.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// The value in column `x` of row `y`, if that is on the grid.
    pub fn get(&self, x: usize, y: usize) -> Option<&T> {
        self.size.tile(x, y).map(|tile| &self[tile])
    }

    /// All values, in tile order.
    #[inline]
    pub fn values(&self) -> &[T] {
        &self.values
    }

    /// All values, in tile order, to change.
    #[inline]
    pub fn values_mut(&mut self) -> &mut [T] {
        &mut self.values
    }

    /// The rows, top first.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[T]> {
        self.values.chunks_exact(self.size.width())
    }

    /// Each tile with its value, in tile order.
    #[inline]
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (Tile, &T)> + Clone {
        self.size.tiles().zip(&self.values)
    }

    /// A new layer with `convert` of each value.
    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Layer<U> {
        Layer { size: self.size, values: self.values.iter().map(convert).collect() }
    }
}

impl<T> Index<Tile> for Layer<T> {
    type Output = T;

    #[inline]
    fn index(&self, tile: Tile) -> &T {
        &self.values[tile.index()]
    }
}

impl<T> IndexMut<Tile> for Layer<T> {
    #[inline]
    fn index_mut(&mut self, tile: Tile) -> &mut T {
        &mut self.values[tile.index()]
    }
}
