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
    /// Whole, so that maps can be `Eq`.
    price: u128,
    rows: &'static str,
}

macro_rules! map {
    ($id:literal, $name:literal, $price:literal, $max_cells:expr) => {
        Map {
            id: $id,
            name: $name,
            max_cells: $max_cells,
            price: $price as u128,
            rows: include_str!(concat!("../../../data/reactor/maps/", $id, ".txt")),
        }
    };
}

static MAPS: [Map; 10] = [
    map!("mini", "Island", 0.0, None),
    map!("medium", "Village", 1e6, None),
    map!("big", "Region", 1e11, None),
    map!("huge", "City", 1e14, None),
    map!("challenge1", "Single heat cell", 1e15, Some(1)),
    map!("metropolis", "Metropolis", 5e16, None),
    map!("challenge2", "Four heat cell", 1.25e18, Some(4)),
    map!("mainland", "Mainland", 3e19, None),
    map!("challenge3", "Eight heat cell", 7.5e20, Some(8)),
    map!("continent", "Continent", 2.1e22, None),
];

impl Map {
    pub(crate) const USUAL_STORE: f64 = 100.0;

    /// Every map, in the order of the game.
    pub fn all() -> impl Iterator<Item = Self> {
        MAPS.iter().copied()
    }

    /// What it costs to buy.
    pub fn price(&self) -> f64 {
        self.price as f64
    }

    /// The power that it stores without a battery.
    pub(crate) fn base_store(&self) -> f64 {
        if self.id == "mini" { 50.0 } else { Self::USUAL_STORE }
    }

    /// The maps that limit cells also forbid research centres.
    pub(crate) fn allows_centres(&self) -> bool {
        self.max_cells.is_none()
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
