//! Upgrades, and what they do to the parts' numbers.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use serde::Serialize;

use super::{Numbers, Part, Role};
use crate::UnknownName;

#[derive(Clone, Copy)]
enum Growth {
    /// Multiplies by this once per level.
    Times(f64),
    /// Adds this share of the base per level.
    Adds(f64),
}

/// `start`, multiplied by `factor` so many times over. `powi` can differ from the game in the last bits.
pub(super) fn compound(start: f64, factor: f64, times: u32) -> f64 {
    (0..times).fold(start, |product, _| product * factor)
}

/// The upgrades of offices, banks, research centres and batteries, each with the factor of one level.
pub(super) const OF_BUILDINGS: [(&str, f64); 4] = [
    ("officeSellPower", 2.0),
    ("bankEffectiveness", 1.25),
    ("researchCenterAmount", 1.25),
    ("battery", 2.0),
];

type Field = fn(&mut Numbers) -> &mut f64;

struct Entry {
    id: String,
    /// The symbols of the parts that it changes.
    parts: String,
    field: Field,
    growth: Growth,
}

static TABLE: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    use Growth::{Adds, Times};
    let mut table = Vec::new();
    let mut add = |id: &str, parts: &str, field: Field, growth: Growth| {
        table.push(Entry { id: id.into(), parts: parts.into(), field, growth });
    };
    for cell in Part::all().filter(|part| part.role().is_cell()) {
        let (id, symbol) = (cell.id(), cell.symbol().to_string());
        let output: Field =
            if cell.role() == Role::Turbine { |n| &mut n.power } else { |n| &mut n.heat };
        let factor = if matches!(cell.symbol(), 'w' | 's') { 1.5 } else { 1.25 };
        add(&format!("{id}Production"), &symbol, output, Times(factor));
        add(&format!("{id}Life"), &symbol, |n| &mut n.lifetime, Times(2.0));
    }
    add("generatorConvertPower", "12345", |n| &mut n.convert, Times(1.25));
    add("generatorMaxHeat", "12345", |n| &mut n.max_heat, Times(2.0));
    add("generatorMaxWater", "2345", |n| &mut n.max_water, Times(1.25));
    add("heatExchangerMaxHeat", "+", |n| &mut n.max_heat, Times(2.0));
    add("heatBatteryMaxHeat", "S", |n| &mut n.max_heat, Times(2.0));
    add("heatInletOutletMaxHeat", "IO", |n| &mut n.max_heat, Times(2.0));
    add("heatInletMaxTransfer", "I", |n| &mut n.transfer, Times(1.3));
    add("boilerHouseSellAmount", "B", |n| &mut n.batch, Times(1.4));
    add("WaterPumpProduction", "P", |n| &mut n.water, Times(1.5));
    add("GroundwaterPumpProduction", "G", |n| &mut n.water, Times(1.5));
    add("waterElementsMaxWater", "PG=", |n| &mut n.max_water, Times(1.5));
    add("isolationEffectiveness", "#", |n| &mut n.bonus, Adds(1.0));
    add("circulatorEffectiveness", "C", |n| &mut n.bonus, Adds(0.25));
    // What these scale is not among a part's `Numbers`.
    for (id, factor) in OF_BUILDINGS {
        add(id, "", |n| &mut n.bonus, Times(factor));
    }
    table
});

/// One of the game's upgrades. Serde stores its id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Upgrade(usize);

impl Upgrade {
    /// Every upgrade.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..TABLE.len()).map(Self)
    }

    /// Its id in the game.
    pub fn id(self) -> &'static str {
        &TABLE[self.0].id
    }

    pub(crate) fn find(id: &str) -> Option<Self> {
        Self::all().find(|upgrade| upgrade.id().eq_ignore_ascii_case(id))
    }

    /// About the factor on what it changes, at `level`.
    pub(crate) fn scale(self, level: u32) -> f64 {
        match TABLE[self.0].growth {
            Growth::Times(factor) => factor.powi(level as i32),
            Growth::Adds(share) => 1.0 + share * f64::from(level),
        }
    }

    /// Whether it changes the numbers of `part`.
    pub fn changes(self, part: Part) -> bool {
        TABLE[self.0].parts.contains(part.symbol())
    }
}

/// Its [id](Upgrade::id).
impl fmt::Display for Upgrade {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.id())
    }
}

impl FromStr for Upgrade {
    type Err = UnknownName;

    /// Reads an id in any letter case.
    fn from_str(text: &str) -> Result<Self, UnknownName> {
        Self::find(text).ok_or_else(|| UnknownName::new("upgrade", text, Self::all().map(Self::id)))
    }
}

/// The level of each upgrade on one map. A level that was never set is 0.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Upgrades(BTreeMap<Upgrade, u32>);

impl Upgrades {
    /// The highest level that a scenario takes. Up to here every sum stays finite.
    pub const MAX_LEVEL: u32 = 500;

    /// Sets one level.
    pub fn set(&mut self, upgrade: Upgrade, level: u32) {
        match level {
            0 => self.0.remove(&upgrade),
            _ => self.0.insert(upgrade, level),
        };
    }

    /// The level of one upgrade.
    pub fn level(&self, upgrade: Upgrade) -> u32 {
        self.0.get(&upgrade).copied().unwrap_or(0)
    }

    /// The upgrades above level 0, with their levels.
    pub fn iter(&self) -> impl Iterator<Item = (Upgrade, u32)> + '_ {
        self.0.iter().map(|(&upgrade, &level)| (upgrade, level))
    }

    /// The numbers of `part` at these levels, with the game's own rounding.
    pub fn numbers(&self, part: Part) -> Numbers {
        let mut numbers = *part.base();
        for (upgrade, level) in self.iter().filter(|(upgrade, _)| upgrade.changes(part)) {
            let entry = &TABLE[upgrade.0];
            *(entry.field)(&mut numbers) *= match entry.growth {
                Growth::Times(factor) => compound(1.0, factor, level),
                Growth::Adds(share) => 1.0 + share * f64::from(level),
            };
        }
        numbers
    }
}

impl FromIterator<(Upgrade, u32)> for Upgrades {
    fn from_iter<I: IntoIterator<Item = (Upgrade, u32)>>(levels: I) -> Self {
        let mut upgrades = Self::default();
        levels.into_iter().for_each(|(upgrade, level)| upgrades.set(upgrade, level));
        upgrades
    }
}
