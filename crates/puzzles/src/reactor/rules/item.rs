//! What a player buys besides parts: levels of upgrades, research and maps.

use std::fmt;
use std::iter::Sum;
use std::str::FromStr;

use super::{Map, Research, Upgrade, Upgrades};
use crate::UnknownName;

/// Something that has a level. That of a research or a map is 1 once it is owned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Item {
    /// It belongs to one map.
    Upgrade(Upgrade),
    /// It holds on every map.
    Research(Research),
    /// A map itself.
    Map(Map),
}

/// An item at a level, written `ID=LEVEL`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Level {
    /// What has the level.
    pub item: Item,
    /// The level.
    pub level: u32,
}

/// Why a text is not a [`Level`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LevelError {
    /// It has no `=`, or no level after it.
    #[error("expected UPGRADE=LEVEL, with a level from 0 to {}", Upgrades::MAX_LEVEL)]
    Form,
    /// Nothing has that id.
    #[error(transparent)]
    Name(#[from] UnknownName),
}

/// A price, in both of the game's currencies.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Cost {
    pub money: f64,
    pub points: f64,
}

impl Sum for Cost {
    fn sum<I: Iterator<Item = Self>>(costs: I) -> Self {
        costs.fold(Self::default(), |sum, cost| Self {
            money: sum.money + cost.money,
            points: sum.points + cost.points,
        })
    }
}

impl Item {
    /// Its id in the game's saves.
    pub fn id(self) -> &'static str {
        match self {
            Self::Upgrade(upgrade) => upgrade.id(),
            Self::Research(research) => research.id(),
            Self::Map(map) => map.id,
        }
    }

    /// What it costs to go from one level to another. Levels that are sold back count against it.
    pub(crate) fn cost(self, from: u32, to: u32) -> Cost {
        let (money, points) = match self {
            Self::Upgrade(upgrade) => {
                let bought = (from..to).fold(0.0, |sum, level| sum + upgrade.price(level));
                let sold = (to..from).filter_map(|below| upgrade.refund(below + 1));
                (sold.fold(bought, |sum, refund| sum - refund), 0.0)
            }
            _ if from > 0 || to == 0 => (0.0, 0.0),
            Self::Research(research) => (research.price(), research.points()),
            Self::Map(map) => (map.price(), 0.0),
        };
        Cost { money, points }
    }
}

impl FromStr for Item {
    type Err = UnknownName;

    /// Reads an id, or a map's name, in any letter case. `battery` is the upgrade, and not the research.
    fn from_str(text: &str) -> Result<Self, UnknownName> {
        let upgrades = Upgrade::all().map(Self::Upgrade);
        let others = Research::all().map(Self::Research).chain(Map::all().map(Self::Map));
        let items: Vec<Self> = upgrades.chain(others).collect();
        let found = items.iter().copied().find(|item| item.id().eq_ignore_ascii_case(text));
        found
            .or_else(|| text.parse().ok().map(Self::Map))
            .ok_or_else(|| UnknownName::new("upgrade", text, items.iter().map(|item| item.id())))
    }
}

impl fmt::Display for Level {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}={}", self.item.id(), self.level)
    }
}

impl FromStr for Level {
    type Err = LevelError;

    fn from_str(text: &str) -> Result<Self, LevelError> {
        let (id, level) = text.split_once('=').ok_or(LevelError::Form)?;
        let level = level.trim().parse().ok().filter(|&level| level <= Upgrades::MAX_LEVEL);
        Ok(Self { item: id.trim().parse()?, level: level.ok_or(LevelError::Form)? })
    }
}
