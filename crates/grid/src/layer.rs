//! One property of every tile, in one flat array.

use std::ops::{Index, IndexMut};

use crate::error::misuse;
use crate::{GridError, Size, Tile};

/// A value of type `T` for each tile, stored row by row.
///
/// Index it with a [`Tile`] or with `(x, y)`, in O(1). Indexing panics on a foreign tile, unlike
/// [`at`](Self::at), and on a position outside the grid, unlike [`get`](Self::get). Iterators cost O(1) to
/// make and O(1) for each item. [`clone_from`](Clone::clone_from) reuses the memory.
#[derive(Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Layer<T> {
    size: Size,
    values: Vec<T>,
}

impl<T> Layer<T> {
    /// A layer with `value` everywhere. O(tiles).
    pub fn filled(size: Size, value: T) -> Self
    where
        T: Clone,
    {
        Self { size, values: vec![value; size.area()] }
    }

    /// A layer with `value(tile)` on each tile, asked in tile order. O(tiles).
    pub fn from_fn(size: Size, value: impl FnMut(Tile) -> T) -> Self {
        Self { size, values: size.tiles().map(value).collect() }
    }

    /// A layer of `values` in tile order, if there is one for each tile. O(1).
    pub fn from_values(size: Size, values: Vec<T>) -> Result<Self, GridError> {
        if values.len() != size.area() {
            return Err(GridError::Length { found: values.len(), expected: size.area() });
        }
        Ok(Self { size, values })
    }

    /// A layer from rows, top first, if they are of one length and not empty. It also serves for literals:
    /// `Layer::from_rows([[1, 2], [3, 4]])`. O(tiles).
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

    /// A layer of `background` with a value at each of some positions, if all are on the grid. Of two at one
    /// position, the later stays. O(tiles + values).
    pub fn from_positions(
        size: Size,
        background: T,
        values: impl IntoIterator<Item = ((usize, usize), T)>,
    ) -> Result<Self, GridError>
    where
        T: Clone,
    {
        let mut layer = Self::filled(size, background);
        for ((x, y), value) in values {
            layer[size.try_tile(x, y)?] = value;
        }
        Ok(layer)
    }

    /// The grid's dimensions. O(1).
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// The value in column `x` of row `y`, if that is on the grid. O(1).
    #[inline]
    pub fn get(&self, x: usize, y: usize) -> Option<&T> {
        self.at(self.size.tile(x, y)?)
    }

    /// [`get`](Self::get), to change. O(1).
    #[inline]
    pub fn get_mut(&mut self, x: usize, y: usize) -> Option<&mut T> {
        self.at_mut(self.size.tile(x, y)?)
    }

    /// The value of `tile`, unless that is foreign. O(1).
    #[inline]
    pub fn at(&self, tile: Tile) -> Option<&T> {
        self.values.get(tile.index())
    }

    /// [`at`](Self::at), to change. O(1).
    #[inline]
    pub fn at_mut(&mut self, tile: Tile) -> Option<&mut T> {
        self.values.get_mut(tile.index())
    }

    /// All values, in tile order. O(1).
    #[inline]
    pub fn values(&self) -> &[T] {
        &self.values
    }

    /// All values, in tile order, to change. O(1).
    #[inline]
    pub fn values_mut(&mut self) -> &mut [T] {
        &mut self.values
    }

    /// Gives up all values, in tile order. O(1).
    pub fn into_values(self) -> Vec<T> {
        self.values
    }

    /// Row `y`, if there is one. O(1).
    pub fn row(&self, y: usize) -> Option<&[T]> {
        self.rows().nth(y)
    }

    /// [`row`](Self::row), to change. O(1).
    pub fn row_mut(&mut self, y: usize) -> Option<&mut [T]> {
        self.rows_mut().nth(y)
    }

    /// The rows, top first.
    pub fn rows(&self) -> impl DoubleEndedIterator<Item = &[T]> + ExactSizeIterator + Clone {
        self.values.chunks_exact(self.size.width())
    }

    /// The rows, top first, all to change at once.
    pub fn rows_mut(&mut self) -> impl DoubleEndedIterator<Item = &mut [T]> + ExactSizeIterator {
        self.values.chunks_exact_mut(self.size.width())
    }

    /// Column `x` from the top, if there is one.
    pub fn column(
        &self,
        x: usize,
    ) -> Option<impl DoubleEndedIterator<Item = &T> + ExactSizeIterator + Clone> {
        (x < self.size.width()).then(|| self.rows().map(move |row| &row[x]))
    }

    /// [`column`](Self::column), to change.
    pub fn column_mut(
        &mut self,
        x: usize,
    ) -> Option<impl DoubleEndedIterator<Item = &mut T> + ExactSizeIterator> {
        (x < self.size.width()).then(|| self.rows_mut().map(move |row| &mut row[x]))
    }

    /// The columns, left first.
    pub fn columns(
        &self,
    ) -> impl DoubleEndedIterator<
        Item = impl DoubleEndedIterator<Item = &T> + ExactSizeIterator + Clone,
    > + ExactSizeIterator {
        (0..self.size.width()).map(|x| self.rows().map(move |row| &row[x]))
    }

    /// Each tile with its value, in tile order.
    #[inline]
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (Tile, &T)> + ExactSizeIterator + Clone {
        self.size.tiles().zip(&self.values)
    }

    /// [`iter`](Self::iter), to change the values.
    #[inline]
    pub fn iter_mut(
        &mut self,
    ) -> impl DoubleEndedIterator<Item = (Tile, &mut T)> + ExactSizeIterator {
        self.size.tiles().zip(&mut self.values)
    }

    /// The first tile whose value `is_wanted`. O(tiles).
    pub fn find(&self, is_wanted: impl FnMut(&T) -> bool) -> Option<Tile> {
        self.values.iter().position(is_wanted).map(Tile::at)
    }

    /// Puts `value` everywhere. O(tiles).
    pub fn fill(&mut self, value: T)
    where
        T: Clone,
    {
        self.values.fill(value);
    }

    /// Puts `value(tile)` on each tile, asked in tile order. O(tiles).
    pub fn fill_with(&mut self, mut value: impl FnMut(Tile) -> T) {
        self.iter_mut().for_each(|(tile, slot)| *slot = value(tile));
    }

    /// Exchanges the values of two tiles. O(1).
    ///
    /// # Panics
    /// On a foreign tile, unlike [`try_swap`](Self::try_swap).
    #[inline]
    pub fn swap(&mut self, one: Tile, other: Tile) {
        self.values.swap(one.index(), other.index());
    }

    /// [`swap`](Self::swap), with an error for a foreign tile. O(1).
    pub fn try_swap(&mut self, one: Tile, other: Tile) -> Result<(), GridError> {
        self.swap(self.size.check(one)?, self.size.check(other)?);
        Ok(())
    }

    /// A new layer with `convert` of each value. O(tiles).
    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Layer<U> {
        Layer { size: self.size, values: self.values.iter().map(convert).collect() }
    }

    /// A new layer with `combine` of the two values of each tile, if the sizes match. O(tiles).
    pub fn zip_map<U, V>(
        &self,
        other: &Layer<U>,
        mut combine: impl FnMut(&T, &U) -> V,
    ) -> Result<Layer<V>, GridError> {
        self.size.check_same(other.size)?;
        Ok(Layer::from_fn(self.size, |tile| combine(&self[tile], &other[tile])))
    }
}

impl<T: Clone> Clone for Layer<T> {
    fn clone(&self) -> Self {
        Self { size: self.size, values: self.values.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.values.clone_from(&source.values);
        self.size = source.size;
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

impl<T> Index<(usize, usize)> for Layer<T> {
    type Output = T;

    #[inline]
    fn index(&self, (x, y): (usize, usize)) -> &T {
        match self.size.try_tile(x, y) {
            Ok(tile) => &self[tile],
            Err(error) => misuse(error),
        }
    }
}

impl<T> IndexMut<(usize, usize)> for Layer<T> {
    #[inline]
    fn index_mut(&mut self, (x, y): (usize, usize)) -> &mut T {
        match self.size.try_tile(x, y) {
            Ok(tile) => &mut self[tile],
            Err(error) => misuse(error),
        }
    }
}

#[cfg(feature = "serde")]
impl<'de, T: serde::Deserialize<'de>> serde::Deserialize<'de> for Layer<T> {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        #[derive(serde::Deserialize)]
        struct Layer<T> {
            size: Size,
            values: Vec<T>,
        }
        let Layer { size, values } = Layer::deserialize(from)?;
        Self::from_values(size, values).map_err(serde::de::Error::custom)
    }
}
