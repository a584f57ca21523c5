//! The two things that vary between players: the numbers of their mod pack, and whose rules count.

use std::fmt;
use std::ops::Index;

use serde::{Deserialize, Serialize};

use super::gregtech;
use super::numbers::Numbers;
use super::part::Part;
use super::role::{Fuel, Role};

/// The hull's capacity without plating.
pub const BASE_HULL: i64 = 10_000;

/// Whose tick it is. The two differ in small ways that can decide whether a design is stable. The default
/// is the planner's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Rules {
    /// Those of MauveCloud's Ic2ExpReactorPlanner.
    #[default]
    Planner,
    /// Those of the mod, as read from its source.
    Game,
}

impl Rules {
    pub(crate) fn other(self) -> Self {
        if self == Self::Planner { Self::Game } else { Self::Planner }
    }
}

/// `planner` or `game`.
impl fmt::Display for Rules {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(if *self == Self::Planner { "planner" } else { "game" })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Mods {
    Ic2,
    Gt5,
    Gtnh,
}

/// The numbers of every part. The default is [`ic2`](Self::ic2).
///
/// Index it by [`Part`] for the planner's numbers. The GregTech packs have others [`under`](Self::under) the
/// game's rules.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Pack {
    mods: Mods,
    parts: Vec<Numbers>,
    /// The mod's own numbers, where they differ from the planner's.
    game: Option<Box<Self>>,
}

impl Pack {
    /// IndustrialCraft 2 by itself: the planner's default.
    pub fn ic2() -> Self {
        Self::of(Mods::Ic2, None)
    }

    /// With GregTech 5.09, which doubles EU and lowers MOX's slope to 1.5.
    pub fn gt5() -> Self {
        Self::of(Mods::Gt5, Some(2.0))
    }

    /// GregTech: New Horizons, which multiplies EU by ten and lowers MOX's slope to 1.5. The planner is wrong
    /// about several of its rods, so the game's rules are its [default](Self::default_rules).
    pub fn gtnh() -> Self {
        Self::of(Mods::Gtnh, Some(10.0))
    }

    fn of(mods: Mods, gregtech_factor: Option<f64>) -> Self {
        let numbers = |part: Part| {
            let mut numbers = *part.standard();
            numbers.energy *= match part.id() {
                36..=38 => 2.0,
                45..=54 => gregtech_factor.unwrap_or(10.0),
                60..=71 => 5.0,
                _ => gregtech_factor.unwrap_or(1.0),
            };
            if gregtech_factor.is_some() && part.fuel() == Some(Fuel::Mox) {
                numbers.slope = 1.5;
            }
            numbers
        };
        let planner = Self { mods, parts: Part::all().map(numbers).collect(), game: None };
        let mut game = planner.clone();
        Part::all().zip(&mut game.parts).for_each(|(part, it)| gregtech::correct(part, it));
        if mods == Mods::Gtnh {
            game.parts.iter_mut().for_each(gregtech::correct_gtnh_rod);
        }
        Self { game: (mods != Mods::Ic2).then(|| Box::new(game)), ..planner }
    }

    /// The numbers that count under `rules`.
    pub fn under(&self, rules: Rules) -> &Self {
        self.game.as_deref().filter(|_| rules == Rules::Game).unwrap_or(self)
    }

    /// The rules whose verdict and figures a player gets who names none: the game's for GTNH, and otherwise
    /// the planner's.
    pub fn default_rules(&self) -> Rules {
        if self.is_gtnh() { Rules::Game } else { Rules::Planner }
    }

    pub(crate) fn is_gtnh(&self) -> bool {
        self.mods == Mods::Gtnh
    }

    /// What a player of this pack means by the name of `part`. The planner has two kinds of naquadah, and
    /// GTNH only its own.
    pub(crate) fn namesake(&self, part: Part) -> Part {
        let mut pairs = Fuel::Naquadah.rods().zip(Fuel::GtnhNaquadah.rods());
        pairs.find(|pair| self.is_gtnh() && pair.0 == part).map_or(part, |pair| pair.1)
    }

    /// The numbers of `part` under each set of rules that has its own.
    pub(crate) fn numbers_mut(&mut self, part: Part) -> impl Iterator<Item = &mut Numbers> {
        let game = self.game.as_mut().map(|game| &mut game.parts[part.index()]);
        std::iter::once(&mut self.parts[part.index()]).chain(game)
    }

    /// Whether a search may use `part` unasked. Rods are chosen by fuel, and so are left out.
    pub fn offers(&self, part: Part) -> bool {
        let last_cell = match self.mods {
            Mods::Ic2 => 16,
            Mods::Gt5 => 34,
            Mods::Gtnh => 58,
        };
        match part.role() {
            Role::Rod(_) | Role::Breeder => false,
            Role::Coolant => part.id() <= last_cell,
            _ => true,
        }
    }

    /// Whether the pack's mods have `part`. A design may hold any other too.
    pub fn has(&self, part: Part) -> bool {
        let is_added_rod = match part.fuel() {
            Some(Fuel::Coaxium | Fuel::Cesium) => false,
            Some(Fuel::Thorium) => self.mods != Mods::Ic2,
            Some(Fuel::Naquadah) => self.mods == Mods::Gt5,
            Some(_) => self.is_gtnh(),
            None => part.role() == Role::Breeder && self.is_gtnh(),
        };
        part.is_base() || self.offers(part) || is_added_rod
    }

    /// The hull's capacity with `parts` inside.
    pub fn hull_capacity(&self, parts: impl IntoIterator<Item = Part>, rules: Rules) -> i64 {
        let bonus =
            |part| if rules == Rules::Game { self[part].game_hull } else { self[part].hull };
        BASE_HULL + parts.into_iter().map(bonus).sum::<i64>()
    }
}

impl Default for Pack {
    fn default() -> Self {
        Self::ic2()
    }
}

impl Index<Part> for Pack {
    type Output = Numbers;

    #[inline]
    fn index(&self, part: Part) -> &Numbers {
        &self.parts[part.index()]
    }
}
