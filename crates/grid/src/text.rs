//! Layers as text: a line for each row, and a character for each tile.

use std::fmt::{self, Write};
use std::str::FromStr;

use crate::{BitLayer, GridError, Layer};

impl<T> Layer<T> {
    /// Reads a line for each row, with `value(character)` on each tile. Lines end in `\n` or `\r\n`, and
    /// empty ones at the end are dropped. O(tiles).
    ///
    /// # Errors
    /// [`GridError::Symbol`] at the first character without a value; else as [`from_rows`](Self::from_rows).
    pub fn parse(text: &str, mut value: impl FnMut(char) -> Option<T>) -> Result<Self, GridError> {
        let read_row = |(row, line): (usize, &str)| {
            let read =
                |(column, found)| value(found).ok_or(GridError::Symbol { row, column, found });
            line.chars().enumerate().map(read).collect::<Result<Vec<T>, _>>()
        };
        let lines = text.trim_end_matches(['\n', '\r']).lines();
        Self::from_rows(lines.enumerate().map(read_row).collect::<Result<Vec<_>, _>>()?)
    }

    /// The inverse of [`parse`](Self::parse), with no line break after the last row. O(tiles).
    pub fn to_text(&self, symbol: impl FnMut(&T) -> char) -> String {
        self.map(symbol).to_string()
    }
}

/// [`Layer::parse`], with each character as itself.
impl FromStr for Layer<char> {
    type Err = GridError;

    fn from_str(text: &str) -> Result<Self, GridError> {
        Self::parse(text, Some)
    }
}

/// A line for each row, with nothing between the values. A format such as `{:4}` applies to each value.
impl<T: fmt::Display> fmt::Display for Layer<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        for (y, row) in self.rows().enumerate() {
            if y > 0 {
                formatter.write_char('\n')?;
            }
            row.iter().try_for_each(|value| value.fmt(formatter))?;
        }
        Ok(())
    }
}

/// Reads `#` as a tile of the set and `.` as any other, by the rules of [`Layer::parse`].
impl FromStr for BitLayer {
    type Err = GridError;

    fn from_str(text: &str) -> Result<Self, GridError> {
        let layer = Layer::parse(text, |it| matches!(it, '#' | '.').then_some(it == '#'))?;
        Ok(Self::from_layer(&layer, |&member| member))
    }
}

/// A line for each row, with `#` for a tile of the set and `.` for any other.
impl fmt::Display for BitLayer {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.to_layer().map(|&member| if member { '#' } else { '.' }).fmt(formatter)
    }
}
