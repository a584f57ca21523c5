//! One property of every tile of a box.

use std::fmt;
use std::ops::{Index, IndexMut};

use crate::{GridError, Layer, Size, Size3, Tile};

/// A value of type `T` for each tile of a box, level by level. Indexing is O(1), and panics on a foreign tile,
/// unlike [`get`](Self::get).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Layer3<T> {
    size: Size3,
    values: Vec<T>,
}

impl<T> Layer3<T> {
    /// A layer with `value(tile)` on each tile, asked in tile order. O(tiles).
    pub fn from_fn(size: Size3, value: impl FnMut(Tile) -> T) -> Self {
        Self { size, values: size.tiles().map(value).collect() }
    }

    /// A layer of `values` in tile order, if there is one for each tile. O(1).
    pub fn from_values(size: Size3, values: Vec<T>) -> Result<Self, GridError> {
        if values.len() != size.volume() {
            return Err(GridError::Length { found: values.len(), expected: size.volume() });
        }
        Ok(Self { size, values })
    }

    /// Reads levels as [`Layer::parse`] does, with blank lines between them. In an error, rows count from the top
    /// of the text. O(tiles).
    pub fn parse(text: &str, mut value: impl FnMut(char) -> Option<T>) -> Result<Self, GridError> {
        let lines: Vec<(usize, &str)> = text.lines().enumerate().collect();
        let levels: Vec<_> =
            lines.split(|(_, line)| line.is_empty()).filter(|rows| !rows.is_empty()).collect();
        let first = levels.first().ok_or(GridError::Empty)?;
        let expected = Size::new(first[0].1.chars().count(), first.len())?;
        let mut values = Vec::new();
        for rows in &levels {
            for &(row, line) in *rows {
                let found = line.chars().count();
                if found != expected.width() {
                    return Err(GridError::Ragged { row, found, expected: expected.width() });
                }
                for (column, found) in line.chars().enumerate() {
                    values.push(value(found).ok_or(GridError::Symbol { row, column, found })?);
                }
            }
            Size::new(expected.width(), rows.len())?.check_same(expected)?;
        }
        Self::from_values(Size3::new(expected.width(), expected.height(), levels.len())?, values)
    }

    /// Its dimensions.
    pub fn size(&self) -> Size3 {
        self.size
    }

    /// The values, in tile order.
    pub fn values(&self) -> &[T] {
        &self.values
    }

    /// The value at a position, if that is in the box.
    pub fn get(&self, position: [usize; 3]) -> Option<&T> {
        self.size.tile(position).map(|tile| &self[tile])
    }

    /// The rows of each level.
    pub fn levels(&self) -> impl ExactSizeIterator<Item = impl ExactSizeIterator<Item = &[T]>> {
        let [width, height, _] = self.size.lengths();
        self.values.chunks(width * height).map(move |level| level.chunks(width))
    }

    /// A layer of `convert(value)`. O(tiles).
    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Layer3<U> {
        Layer3 { size: self.size, values: self.values.iter().map(convert).collect() }
    }
}

/// A box of one level.
impl<T: Clone> From<&Layer<T>> for Layer3<T> {
    fn from(layer: &Layer<T>) -> Self {
        Self { size: layer.size().into(), values: layer.values().to_vec() }
    }
}

impl<T> Index<Tile> for Layer3<T> {
    type Output = T;

    #[inline]
    fn index(&self, tile: Tile) -> &T {
        &self.values[tile.index()]
    }
}

impl<T> IndexMut<Tile> for Layer3<T> {
    #[inline]
    fn index_mut(&mut self, tile: Tile) -> &mut T {
        &mut self.values[tile.index()]
    }
}

/// A line for each row, and a blank line between levels.
impl<T: fmt::Display> fmt::Display for Layer3<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        for (z, level) in self.levels().enumerate() {
            for (y, row) in level.enumerate() {
                formatter.write_str(match (y, z) {
                    (0, 0) => "",
                    (0, _) => "\n\n",
                    _ => "\n",
                })?;
                row.iter().try_for_each(|value| value.fmt(formatter))?;
            }
        }
        Ok(())
    }
}

#[cfg(feature = "serde")]
impl<'de, T: serde::Deserialize<'de>> serde::Deserialize<'de> for Layer3<T> {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        #[derive(serde::Deserialize)]
        struct Layer3<T> {
            size: Size3,
            values: Vec<T>,
        }
        let Layer3 { size, values } = Layer3::deserialize(from)?;
        Self::from_values(size, values).map_err(serde::de::Error::custom)
    }
}
