//! Terrain, and the game's ten maps.

use std::fmt;
use std::str::FromStr;

use gridsmith_grid::Layer;
use serde::{Deserialize, Serialize};

use crate::UnknownName;

/// What a tile is made of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Terrain {
    /// The only ground that can be built on.
    #[default]
    Grass,
    /// A water pump must share an edge with this.
    Water,
    /// Unbuildable.
    Mountain,
    /// Unbuildable, and not drawn.
    Nothing,
}

impl Terrain {
    /// Its character in a layout.
    pub fn symbol(self) -> char {
        match self {
            Self::Grass => '.',
            Self::Water => '~',
            Self::Mountain => '^',
            Self::Nothing => '_',
        }
    }

    /// The terrain written as `symbol`.
    pub fn from_symbol(symbol: char) -> Option<Self> {
        [Self::Grass, Self::Water, Self::Mountain, Self::Nothing]
            .into_iter()
            .find(|terrain| terrain.symbol() == symbol)
    }
}

/// Its [symbol](Terrain::symbol), so that a layer of terrain prints as a map.
impl fmt::Display for Terrain {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.symbol().fmt(out)
    }
}

/// One of the game's maps. Serde stores its id.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Map {
    /// Its id in the game's saves.
    pub id: &'static str,
    /// The name that the game shows.
    pub name: &'static str,
    /// The most cells that it allows, if it has a limit.
    pub max_cells: Option<usize>,
    rows: &'static str,
}

macro_rules! map {
    ($id:literal, $name:literal, $max_cells:expr) => {
        Map {
            id: $id,
            name: $name,
            max_cells: $max_cells,
            rows: include_str!(concat!("../../../data/reactor/maps/", $id, ".txt")),
        }
    };
}

static MAPS: [Map; 10] = [
    map!("mini", "Island", None),
    map!("medium", "Village", None),
    map!("big", "Region", None),
    map!("huge", "City", None),
    map!("challenge1", "Single heat cell", Some(1)),
    map!("metropolis", "Metropolis", None),
    map!("challenge2", "Four heat cell", Some(4)),
    map!("mainland", "Mainland", None),
    map!("challenge3", "Eight heat cell", Some(8)),
    map!("continent", "Continent", None),
];

impl Map {
    /// Every map, in the order of the game.
    pub fn all() -> impl Iterator<Item = Self> {
        MAPS.iter().copied()
    }

    /// Its tiles.
    pub fn terrain(&self) -> Layer<Terrain> {
        let rows = self.rows.lines().map(|row| row.chars().filter_map(Terrain::from_symbol));
        Layer::from_rows(rows).expect("the built-in maps are rectangles")
    }
}

/// Its name.
impl fmt::Display for Map {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.name)
    }
}

impl FromStr for Map {
    type Err = UnknownName;

    /// Reads an id or a name, in any letter case.
    fn from_str(text: &str) -> Result<Self, UnknownName> {
        let names = |map: Self| [map.name, map.id];
        Self::all()
            .find(|&map| names(map).iter().any(|name| name.eq_ignore_ascii_case(text)))
            .ok_or_else(|| UnknownName::new("map", text, Self::all().flat_map(names)))
    }
}
