//! The two things that vary between players: the numbers of their mod pack, and whose rules count.

use std::ops::Index;

use super::numbers::Numbers;
use super::part::{Fuel, Part, Role};

/// The hull's capacity without plating.
pub const BASE_HULL: i64 = 10_000;

/// Whose tick it is. The two differ in small ways that can decide whether a design is stable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rules {
    /// Those of MauveCloud's Ic2ExpReactorPlanner.
    Planner,
    /// Those of the mod, as read from its source.
    Game,
}

/// The numbers of every part. Index it by [`Part`]. The default is [`ic2`](Self::ic2).
#[derive(Clone, Debug, PartialEq)]
pub struct Pack {
    pub(crate) parts: Vec<Numbers>,
    /// The pack has the coolant cells up to this id.
    last_cell: u8,
}

impl Pack {
    /// IndustrialCraft 2 by itself: the planner's default.
    pub fn ic2() -> Self {
        Self::with(None, 16)
    }

    /// With GregTech 5.09, which doubles EU and lowers MOX's slope to 1.5.
    pub fn gt5() -> Self {
        Self::with(Some(2.0), 34)
    }

    /// GregTech: New Horizons, which multiplies EU by ten and lowers MOX's slope to 1.5.
    pub fn gtnh() -> Self {
        Self::with(Some(10.0), 58)
    }

    fn with(gregtech_factor: Option<f64>, last_cell: u8) -> Self {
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
        Self { parts: Part::all().map(numbers).collect(), last_cell }
    }

    /// Whether a search may use `part` unasked. Rods are chosen by fuel, and so are left out.
    pub fn offers(&self, part: Part) -> bool {
        match part.role() {
            Role::Rod(_) | Role::Breeder => false,
            Role::Coolant => part.id() <= self.last_cell,
            _ => true,
        }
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
