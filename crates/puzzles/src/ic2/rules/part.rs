//! Parts by id and by name.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::numbers::Numbers;
use super::role::{Fuel, Role};
use super::table::{GAME_NAMES, TABLE};
use crate::UnknownName;
use crate::error::find_name;

/// What a slot holds, by the planner's id. The default is [`EMPTY`](Self::EMPTY).
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(try_from = "u8", into = "u8")]
pub struct Part(u8);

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

/// Its name.
impl fmt::Display for Fuel {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.name())
    }
}

/// Its name, or the game's, in any letter case.
impl FromStr for Fuel {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        let names = Part::names().filter_map(|(name, part)| {
            part.fuel().filter(|fuel| fuel.rods().next() == Some(part)).map(|fuel| (name, fuel))
        });
        Ok(find_name("fuel", &plain(name), names, |entry| entry.0)?.1)
    }
}

/// A name as the tables write it. The game's "Quad Fuel Rod (Excited Uranium)" is `quad-excited-uranium`.
fn plain(name: &str) -> String {
    let name = name.trim().to_lowercase().replace(['(', ')'], " ").replace('_', " ");
    let name = name.split_whitespace().collect::<Vec<_>>().join("-");
    let name = name.replace("neutron-", "").replace("fuel-rod-", "");
    name.strip_suffix("-rod").unwrap_or(&name).into()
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

    /// The part that `name` names, or all the `reflectors`, `exchangers` or `vents`.
    pub fn group(name: &str) -> Result<Vec<Self>, UnknownName> {
        let roles: &[Role] = match &*plain(name) {
            "reflectors" => &[Role::Reflector],
            "exchangers" => &[Role::Exchanger],
            "vents" => &[Role::Vent, Role::ComponentVent],
            _ => return Ok(vec![name.parse()?]),
        };
        Ok(Self::all().filter(|part| roles.contains(&part.role())).collect())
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

    /// The names that the game has for it besides, such as `excited-uranium`.
    pub fn other_names(self) -> impl Iterator<Item = &'static str> {
        GAME_NAMES.iter().filter(move |entry| entry.1 == self.0).map(|entry| entry.0)
    }

    /// Every name of every part.
    fn names() -> impl Iterator<Item = (&'static str, Self)> {
        let own = Self::all().map(|part| (part.name(), part));
        own.chain(GAME_NAMES.iter().map(|&(name, id)| (name, Self(id))))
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

/// Its name.
impl fmt::Display for Part {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.name())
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

/// One of its names, a tag or a decimal id, in any letter case. A name may end in `rod`, and may stop after any
/// word if only one part starts so.
impl FromStr for Part {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        let name = &*plain(text);
        if let Ok(id) = name.parse::<u8>() {
            return id.try_into();
        }
        let starts_so =
            |part: &Self| part.name().strip_prefix(name).is_some_and(|it| it.starts_with('-'));
        let longer: Vec<Self> = Self::all().filter(starts_so).collect();
        let tagged = Self::all().find(|part| part.tag().eq_ignore_ascii_case(name));
        let named = find_name("part", name, Self::names(), |entry| entry.0).map(|entry| entry.1);
        named.or_else(|unknown| match longer[..] {
            [only] => Ok(only),
            _ => tagged.ok_or(unknown),
        })
    }
}
