//! The parts. A new part is one entry in [`TABLE`], and a [`Role`] if it behaves in a new way.

use std::fmt;
use std::num::NonZeroU8;
use std::str::FromStr;

use gridsmith_grid::{CROSS, Offset, diagonals, diamond};
use serde::Serialize;

use self::{Reach::*, Role::*};
use super::Numbers;
use crate::UnknownName;

/// The tiles that a cell heats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reach {
    /// The four neighbours.
    Cross,
    /// Everything within two steps.
    Two,
    /// Everything within three steps.
    Three,
    /// Three tiles along each diagonal.
    Diagonal,
}

impl Reach {
    pub(crate) const ALL: [Self; 4] = [Self::Cross, Self::Two, Self::Three, Self::Diagonal];

    /// The offsets of those tiles from the cell.
    pub fn offsets(self) -> Vec<Offset> {
        match self {
            Self::Cross => CROSS.to_vec(),
            Self::Two => diamond(2),
            Self::Three => diamond(3),
            Self::Diagonal => diagonals(3),
        }
    }
}

/// How a part behaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Role {
    /// Makes power directly, and counts as a cell.
    Turbine,
    /// Makes heat, split evenly among the parts in reach that take it.
    Cell(Reach),
    /// Turns heat into power.
    Generator,
    /// Evens out heat with its neighbours.
    HeatPipe,
    /// Sends heat to the outlets.
    Inlet,
    /// Receives heat from the inlets.
    Outlet,
    /// Makes neighbouring cells hotter.
    Isolation,
    /// Throws heat away.
    Sink,
    /// Sells its neighbours' heat.
    BoilerHouse,
    /// Makes water beside the shore, and evens it out with its neighbours.
    ShorePump,
    /// Makes water anywhere.
    GroundPump,
    /// Evens out water with its neighbours.
    WaterPipe,
    /// Enlarges the tanks of neighbouring generators.
    Circulator,
    /// An office, bank or research centre: it explodes when warmed.
    Building,
    /// Does nothing to heat, water or the power made.
    Battery,
}

impl Role {
    /// Whether it accepts heat.
    pub const fn takes_heat(self) -> bool {
        matches!(self, Generator | HeatPipe | Inlet | Sink | BoilerHouse | Building)
    }

    /// Whether a heat pipe can draw heat from it.
    pub const fn gives_heat(self) -> bool {
        matches!(self, Generator | HeatPipe | Outlet | BoilerHouse | Building)
    }

    /// Whether it evens out water with its neighbours.
    pub const fn levels_water(self) -> bool {
        matches!(self, Self::ShorePump | Self::WaterPipe)
    }

    /// Whether it counts toward a map's limit on cells.
    pub const fn is_cell(self) -> bool {
        matches!(self, Self::Turbine | Self::Cell(_))
    }
}

struct Entry {
    symbol: char,
    id: &'static str,
    name: &'static str,
    price: f64,
    role: Role,
    base: Numbers,
}

/// Rows of `symbol id name price role { numbers at level 0 }`.
macro_rules! entries {
    ($($symbol:literal $id:literal $name:literal $price:literal $role:expr => { $($field:ident: $value:expr),* })*) => {
        [$(Entry {
            symbol: $symbol,
            id: $id,
            name: $name,
            price: $price,
            role: $role,
            base: Numbers { $($field: $value,)* ..Numbers::NONE },
        }),*]
    };
}

/// Checkpoints store a part by its place here, so new ones go at the end.
static TABLE: &[Entry] = &entries! {
    'w' "windTurbine" "Wind turbine" 1.0 Turbine => { power: 0.15, lifetime: 10.0 }
    's' "solarCell" "Solar cell" 200.0 Cell(Cross) => { heat: 3.0, lifetime: 100.0 }
    'c' "coalBurner" "Coal burner" 1e5 Cell(Cross) => { heat: 380.0, lifetime: 400.0 }
    'g' "gasBurner" "Gas burner" 4e7 Cell(Cross) => { heat: 75e3, lifetime: 800.0 }
    'n' "nuclearCell" "Nuclear cell" 5e8 Cell(Cross) => { heat: 1.2e6, lifetime: 800.0 }
    't' "nuclearCell2" "Thermonuclear cell" 2e10 Cell(Cross) => { heat: 5e7, lifetime: 800.0 }
    'f' "nuclearCell3" "Fusion cell" 8e11 Cell(Cross) => { heat: 2.5e9, lifetime: 800.0 }
    'h' "nuclearCell4" "Thorium cell" 7.2e13 Cell(Two) => { heat: 1.5e11, lifetime: 800.0 }
    'p' "nuclearCell5" "Protactium cell" 5.04e15 Cell(Two) => { heat: 9e12, lifetime: 800.0 }
    'u' "nuclearCell6" "Curium cell" 3.024e17 Cell(Three) => { heat: 6.3e14, lifetime: 800.0 }
    'b' "nuclearCell7" "Balduranium cell" 1.512e19 Cell(Diagonal) => { heat: 3.15e16, lifetime: 800.0 }
    '1' "generator" "Generator 1" 500.0 Generator => { convert: 3.0, max_heat: 25.0 }
    '2' "generator2" "Generator 2" 2.5e6 Generator
        => { convert: 9.0, max_heat: 150.0, max_water: 5000.0, heat_per_water: 100.0 }
    '3' "generator3" "Generator 3" 1e13 Generator
        => { convert: 32.0, max_heat: 900.0, max_water: 8000.0, heat_per_water: 200.0 }
    '4' "generator4" "Generator 4" 5e16 Generator
        => { convert: 96.0, max_heat: 2200.0, max_water: 22000.0, heat_per_water: 400.0 }
    '5' "generator5" "Generator 5" 1.25e19 Generator
        => { convert: 288.0, max_heat: 4400.0, max_water: 44000.0, heat_per_water: 1200.0 }
    '+' "heatExchanger" "Heat exchanger" 1.5e6 HeatPipe => { max_heat: 15000.0 }
    'I' "heatInlet" "Heat inlet" 2.5e14 Inlet => { max_heat: 5.5e10, transfer: 3.8e10 }
    'O' "heatOutlet" "Heat outlet" 1.5e14 Outlet => { max_heat: 5.5e10 }
    '#' "isolation" "Isolation" 1000.0 Isolation => { bonus: 0.05 }
    'S' "heatBattery" "Heat sink" 2.5e6 Sink => { max_heat: 1e7 }
    'B' "boilerHouse" "Boiler house" 1.5e7 BoilerHouse => { max_heat: 2000.0, batch: 18000.0 }
    'P' "waterPump" "Water pump" 5e9 ShorePump => { water: 25000.0, max_water: 150000.0 }
    'G' "groundwaterPump" "Groundwater pump" 4e10 GroundPump => { water: 67500.0, max_water: 250000.0 }
    '=' "waterPipe" "Water pipe" 1.5e9 WaterPipe => { max_water: 100000.0 }
    'C' "circulator" "Circulator" 2.5e17 Circulator => { bonus: 0.9 }
    'J' "office" "Office 1" 50.0 Building => { max_heat: 10.0 }
    'K' "office2" "Office 2" 1e5 Building => { max_heat: 10.0 }
    'L' "office3" "Office 3" 5e8 Building => { max_heat: 10.0 }
    'M' "office4" "Office 4" 1e10 Building => { max_heat: 10.0 }
    'N' "office5" "Office 5" 1e15 Building => { max_heat: 10.0 }
    'Z' "bank" "Bank" 4e12 Building => { max_heat: 1.0 }
    'R' "researchCenter" "Research centre 1" 100.0 Building => { max_heat: 1.0 }
    'T' "researchCenter2" "Research centre 2" 1e7 Building => { max_heat: 100.0 }
    'U' "researchCenter3" "Research centre 3" 5.04e15 Building => { max_heat: 100.0 }
    'Y' "battery" "Battery" 50.0 Battery => {}
};

/// One kind of part. Within a role, later parts are later in the game. Serde stores its id.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Part(NonZeroU8);

impl Part {
    pub(crate) const COUNT: usize = TABLE.len();

    /// Every part.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..Self::COUNT).filter_map(Self::from_index)
    }

    /// The part written as `symbol` in a layout. Case matters.
    pub fn from_symbol(symbol: char) -> Option<Self> {
        Self::all().find(|part| part.symbol() == symbol)
    }

    #[inline]
    pub(crate) fn from_index(index: usize) -> Option<Self> {
        // Counting from 1 lets a tile that may be empty fit in one byte.
        (index < Self::COUNT).then(|| Self(NonZeroU8::MIN.saturating_add(index as u8)))
    }

    #[inline]
    pub(crate) fn index(self) -> usize {
        usize::from(self.0.get() - 1)
    }

    /// Its character in a layout.
    pub fn symbol(self) -> char {
        TABLE[self.index()].symbol
    }

    /// Its id in the game's saves.
    pub fn id(self) -> &'static str {
        TABLE[self.index()].id
    }

    /// Its name for people.
    pub fn name(self) -> &'static str {
        TABLE[self.index()].name
    }

    /// What it costs to build. No level and no count changes that.
    #[inline]
    pub fn price(self) -> f64 {
        TABLE[self.index()].price
    }

    /// What selling it returns when it is cold: nothing for a cell, and its price for any other part.
    #[inline]
    pub fn refund(self) -> f64 {
        if self.role().is_cell() { 0.0 } else { self.price() }
    }

    /// How it behaves.
    #[inline]
    pub fn role(self) -> Role {
        TABLE[self.index()].role
    }

    /// Whether it holds water.
    #[inline]
    pub fn is_wet(self) -> bool {
        self.base().max_water > 0.0
    }

    /// Whether players build it for money or research, and not for power.
    pub fn is_building(self) -> bool {
        matches!(self.role(), Role::Building | Role::Battery | Role::BoilerHouse)
    }

    /// The id of the research that unlocks it, if it needs any.
    pub fn research(self) -> Option<&'static str> {
        match self.symbol() {
            'w' => None,
            '1' => Some("solarCell"),
            '2' => Some("gasBurner"),
            'I' | 'O' => Some("undergroundHeatPipes"),
            'Z' => Some("bank2"),
            _ => Some(self.id()),
        }
    }

    #[inline]
    pub(super) fn base(self) -> &'static Numbers {
        &TABLE[self.index()].base
    }
}

impl fmt::Debug for Part {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.id())
    }
}

/// Its [name](Part::name).
impl fmt::Display for Part {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.name())
    }
}

impl FromStr for Part {
    type Err = UnknownName;

    /// Reads a symbol, or an id or a name in any letter case.
    fn from_str(text: &str) -> Result<Self, UnknownName> {
        let is_named = |part: &Self| {
            text.chars().eq([part.symbol()])
                || [part.id(), part.name()].iter().any(|name| name.eq_ignore_ascii_case(text))
        };
        Self::all().find(is_named).ok_or_else(|| {
            let names =
                |part: Self| [part.symbol().into(), part.id().to_owned(), part.name().into()];
            UnknownName::new("part", text, Self::all().flat_map(names))
        })
    }
}
