//! Parts by id and by name.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::numbers::Numbers;
use super::table::TABLE;
use crate::UnknownName;
use crate::error::find_name;

/// What a slot holds, by the planner's id. The default is [`EMPTY`](Self::EMPTY).
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(try_from = "u8", into = "u8")]
pub struct Part(u8);

/// What kind of thing a part is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// Nothing.
    Empty,
    /// Makes EU and heat.
    Rod(Fuel),
    /// Adds a pulse to the rods beside it.
    Reflector,
    /// Sheds its own heat, and may draw some from the hull.
    Vent,
    /// Cools the stores beside it.
    ComponentVent,
    /// Only holds heat.
    Coolant,
    /// Trades heat with its neighbours and the hull.
    Exchanger,
    /// Adds to the hull's capacity.
    Plating,
    /// Holds heat, and cannot be cooled.
    Condensator,
    /// Is charged by the rods beside it.
    Breeder,
}

/// A family of rods.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is the name that players know")]
pub enum Fuel {
    Uranium,
    Mox,
    Thorium,
    Naquadah,
    Coaxium,
    Cesium,
    GtnhNaquadah,
    Naquadria,
    Tiberium,
    TheCore,
    CompressedUranium,
    CompressedPlutonium,
    LiquidUranium,
    LiquidPlutonium,
}

impl Fuel {
    /// Its rods, the smallest first.
    pub fn rods(self) -> impl Iterator<Item = Part> {
        Part::all().filter(move |part| part.role() == Role::Rod(self))
    }

    /// Its name, which is that of its smallest rod.
    pub fn name(self) -> &'static str {
        self.rods().next().map_or("", Part::name)
    }
}

impl FromStr for Fuel {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        find_name("fuel", name, Part::all().filter_map(Part::fuel), Self::name)
    }
}

impl Part {
    /// An empty slot.
    pub const EMPTY: Self = Self(0);
    pub(crate) const COUNT: usize = 73;

    /// Every part, by id, from the empty slot.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..Self::COUNT as u8).map(Self)
    }

    /// The part with the planner's `id`.
    pub fn from_id(id: u8) -> Option<Self> {
        (usize::from(id) < Self::COUNT).then_some(Self(id))
    }

    /// The planner's id.
    pub fn id(self) -> u8 {
        self.0
    }

    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }

    /// Its name, such as `overclocked-heat-vent`.
    pub fn name(self) -> &'static str {
        TABLE[self.index()].0
    }

    /// Two characters that stand for it on a grid, such as `OV`.
    pub fn tag(self) -> &'static str {
        TABLE[self.index()].1
    }

    /// What kind of thing it is.
    pub fn role(self) -> Role {
        self.standard().role
    }

    /// A rod's fuel.
    pub fn fuel(self) -> Option<Fuel> {
        if let Role::Rod(fuel) = self.role() { Some(fuel) } else { None }
    }

    /// Whether IC2 has it without any add-on.
    pub fn is_base(self) -> bool {
        matches!(self.0, 0..=25 | 35)
    }

    /// Its numbers before any pack changes them.
    pub(crate) fn standard(self) -> &'static Numbers {
        &TABLE[self.index()].2
    }
}

impl From<Part> for u8 {
    fn from(part: Part) -> u8 {
        part.0
    }
}

impl TryFrom<u8> for Part {
    type Error = UnknownName;

    fn try_from(id: u8) -> Result<Self, UnknownName> {
        Self::from_id(id).ok_or_else(|| UnknownName::new("part", &id.to_string(), [""; 0]))
    }
}

/// A name, a tag or a decimal id, in any letter case. A name may end in `rod`, and may stop after any
/// word if only one part starts so.
impl FromStr for Part {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        let name = text.trim().to_lowercase().replace([' ', '_'], "-").replace("neutron-", "");
        let name = name.strip_suffix("-rod").unwrap_or(&name);
        if let Ok(id) = name.parse::<u8>() {
            return id.try_into();
        }
        let starts_so =
            |part: &Self| part.name().strip_prefix(name).is_some_and(|it| it.starts_with('-'));
        let longer: Vec<Self> = Self::all().filter(starts_so).collect();
        let tagged = Self::all().find(|part| part.tag().eq_ignore_ascii_case(name));
        find_name("part", name, Self::all(), Self::name).or_else(|unknown| match longer[..] {
            [only] => Ok(only),
            _ => tagged.ok_or(unknown),
        })
    }
}
