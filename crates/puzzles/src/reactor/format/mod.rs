//! The texts that players have: scenarios, layouts and the game's saves.

mod built_in;
mod layout;
mod lz;
mod numbers;
mod rows;
mod save;
mod scenario;

use gridsmith_grid::GridError;

pub use self::built_in::BuiltIn;
pub use self::layout::{layout_rows, read_layout};
pub(super) use self::numbers::ignored_numbers;
pub use self::save::Save;
pub use self::scenario::read_scenario;
use super::{ScenarioError, Upgrade};
use crate::{InputError, UnknownName};

/// A fault in a scenario, a layout or a save, with its line.
pub type ReadError = InputError<Fault>;

/// What is wrong with a scenario, a layout or a save.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// The TOML or JSON parser's complaint.
    #[error("{0}")]
    Syntax(String),
    /// A key, map, part or upgrade that does not exist.
    #[error(transparent)]
    Name(#[from] UnknownName),
    /// A key that stands twice, perhaps in different letter cases.
    #[error("{0} is given twice")]
    Twice(&'static str),
    /// An upgrade's level is negative or has a fraction.
    #[error("the level of {0} must be a whole number, 0 or more")]
    Level(&'static str),
    /// The scenario has neither a `map` nor a `terrain`.
    #[error("a scenario needs a \"map\" or a \"terrain\"")]
    NoMap,
    /// The terrain is not a rectangle.
    #[error("in the terrain, {0}")]
    Terrain(#[from] GridError),
    /// The scenario breaks a limit or a rule.
    #[error(transparent)]
    Scenario(#[from] ScenarioError),
    /// A layout has too many rows or too few.
    #[error("there are {found} rows, but the map has {expected}")]
    Height {
        /// The layout's rows.
        found: usize,
        /// The map's rows.
        expected: usize,
    },
    /// A row of a layout is too long or too short.
    #[error("row {y} has {found} tiles, but the map is {expected} wide")]
    Width {
        /// The row, counted from 0.
        y: usize,
        /// Its length.
        found: usize,
        /// The map's width.
        expected: usize,
    },
    /// A layout has an unknown symbol at (x, y).
    #[error("at ({0}, {1}): {2}")]
    Symbol(usize, usize, UnknownName),
    /// A layout does not show the map's terrain at (x, y).
    #[error("at ({x}, {y}) there is {found:?}, but the map has {expected:?}")]
    WrongTerrain {
        /// The column.
        x: usize,
        /// The row.
        y: usize,
        /// The layout's symbol.
        found: char,
        /// The map's symbol.
        expected: char,
    },
    /// The text is not a whole save.
    #[error("the save is damaged: {0}")]
    DamagedSave(String),
    /// A save is past [its limit](Save::MAX_LENGTH).
    #[error("the save unpacks to more than {} characters, which is the limit", Save::MAX_LENGTH)]
    LongSave,
    /// A layout was to be built on a map that it was not made for.
    #[error("the layout is not for {0}")]
    OtherMap(&'static str),
    /// The save does not have the map.
    #[error("the save does not own {map}; it owns {owned}")]
    NotOwned {
        /// The map asked for.
        map: &'static str,
        /// The maps that it has.
        owned: String,
    },
    /// The text has nothing in it, where a save was expected.
    #[error("the save is empty")]
    EmptySave,
    /// JSON was given as a layout, but does not hold one.
    #[error("the JSON has no layout: its \"grid\" is not a list of rows")]
    NoGrid,
    /// A save was given as a layout, but has none for this terrain.
    #[error("the save owns no map with this scenario's terrain")]
    NoSuchTerrain,
    /// A save was to be charged more than it has.
    #[error("that costs {cost}, but the save has {owned}")]
    CannotPay {
        /// The money or the points needed, in words.
        cost: String,
        /// Those that it has.
        owned: String,
    },
}

/// JSON has one kind of number, so a level may be written as `25.0`.
fn whole_level(upgrade: Upgrade, level: f64) -> Result<u32, Fault> {
    let is_whole = level >= 0.0 && level.fract() == 0.0;
    is_whole.then_some(level as u32).ok_or(Fault::Level(upgrade.id()))
}
