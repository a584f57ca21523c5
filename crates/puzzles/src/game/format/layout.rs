//! A grid of symbols, and what can be wrong with its text.

use std::fmt;

use gridsmith_grid::{Layer3, Size3};
use serde_json::{Map, Value};

use crate::UnknownName;
use crate::game::rules::document::Document;
use crate::game::rules::limits::{SIDE, TILES};

/// A layout or a map: a symbol for each tile. It is shown as rows, with a blank line between levels.
#[derive(Clone, Debug)]
pub struct Layout {
    pub(in crate::game) symbols: Layer3<char>,
    /// The constants that its file names, such as a planner's fuel.
    pub(in crate::game) constants: Vec<(&'static str, f64)>,
    /// Those that it was scored with, if it was read from a report's JSON. They have no effect.
    pub(in crate::game) reported: Map<String, Value>,
}

impl PartialEq for Layout {
    fn eq(&self, other: &Self) -> bool {
        self.symbols == other.symbols && self.constants == other.constants
    }
}

/// Why some text is no layout, or no map.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LayoutFault {
    /// It has no rows.
    #[error("there are no rows of symbols")]
    Empty,
    /// A symbol, its column from 1, and the symbols that the rules have.
    #[error("column {1} has {0:?}, but the symbols of this game are {2:?}")]
    Symbol(char, usize, String),
    /// The tiles in a row, and in the first.
    #[error("this row has {0} tiles, but the first has {1}")]
    Row(usize, usize),
    /// The rows in a level, and in the first.
    #[error("this level has {0} rows, but the first has {1}; a blank line starts a level")]
    Level(usize, usize),
    /// It has levels, and the game has none.
    #[error(
        "this game has only one level; for more, its rules file needs a size with three numbers"
    )]
    Levels,
    /// It is past the limits.
    #[error("a grid has from 1 to {SIDE} tiles along a side, and at most {TILES} in all")]
    Size,
    /// It starts as JSON, but holds no layout for this reason.
    #[error("{0}")]
    Json(String),
    /// A planner's block is no part.
    #[error(transparent)]
    Block(#[from] UnknownName),
}

/// The size of a grid that the game can have.
pub fn size(document: &Document, lengths: [usize; 3]) -> Result<Size3, LayoutFault> {
    if lengths[2] > 1 && !document.has_levels {
        return Err(LayoutFault::Levels);
    }
    let is_small =
        lengths.iter().all(|&it| it <= SIDE) && lengths.iter().product::<usize>() <= TILES;
    Size3::try_from(lengths).ok().filter(|_| is_small).ok_or(LayoutFault::Size)
}

impl Layout {
    pub(in crate::game) fn new(symbols: Layer3<char>) -> Self {
        Self { symbols, constants: Vec::new(), reported: Map::new() }
    }

    /// The symbol of each tile.
    pub fn symbols(&self) -> &Layer3<char> {
        &self.symbols
    }

    pub(in crate::game) fn levels(&self) -> Vec<Vec<String>> {
        self.symbols.levels().map(|rows| rows.map(String::from_iter).collect()).collect()
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let levels: Vec<String> = self.levels().iter().map(|rows| rows.join("\n") + "\n").collect();
        out.write_str(&levels.join("\n"))
    }
}
