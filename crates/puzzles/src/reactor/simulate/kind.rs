//! The tuned tick's names for tiles and parts.

use serde::{Deserialize, Serialize};

use crate::reactor::Part;

/// A grass tile's number. One past the last is the void, which stands for all other ground.
pub type Site = u16;

/// What a site holds: a part or nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Kind(pub u8);

impl Kind {
    pub const EMPTY: Self = Self(0);

    pub fn of(part: Option<Part>) -> Self {
        Self(part.map_or(0, |part| part.index() as u8 + 1))
    }

    pub fn part(self) -> Option<Part> {
        Part::from_index(usize::from(self.0).checked_sub(1)?)
    }
}

/// New parts for two sites, or for one site named twice.
pub type Change = [(Site, Kind); 2];
