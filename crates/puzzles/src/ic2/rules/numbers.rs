//! What a part does, as numbers.

use serde::Serialize;

use super::role::{Fuel, Role};

/// A part's numbers. Those that do not apply to its role are 0.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Numbers {
    /// What kind of part it is.
    pub role: Role,
    /// The heat at which a store breaks. A part that has some is a *store*.
    pub capacity: i64,
    /// The ticks of a rod, the wear of a reflector, the progress of a breeder. 0 is for ever.
    pub life: i64,
    /// A rod's cells.
    pub cells: i64,
    /// A rod's pulses when nothing reflects them.
    pub pulses: i64,
    /// A rod's EU for each pulse, in a reactor tick.
    pub energy: f64,
    /// A rod with `p` pulses makes this times `p * (p + 1)` heat.
    pub heat: f64,
    /// A rod's EU are multiplied by 1 plus this times the hull's share of its capacity.
    pub slope: f64,
    /// The heat that a vent sheds of its own.
    pub vent: i64,
    /// The heat that a vent draws from the hull.
    pub draw: i64,
    /// The heat that a component vent takes from each neighbour.
    pub cooling: i64,
    /// The most that an exchanger moves to or from each neighbour.
    pub side: i64,
    /// The most that an exchanger moves to or from the hull.
    pub core: i64,
    /// What a plating adds to the hull's capacity in the planner.
    pub hull: i64,
    /// The same in the game.
    pub game_hull: i64,
    /// What a part multiplies the blast by.
    pub blast: f64,
    /// Whether it is a rod that works as GregTech's do: it earns by the pulses that it receives, rounds the
    /// heat of each cell, and charges breeders in its own turn.
    #[serde(skip)]
    pub(crate) is_gregtech_rod: bool,
    /// Whether it is a coolant cell that works as GregTech's do: it adds to the blast by its capacity.
    #[serde(skip)]
    pub(crate) is_gregtech_cell: bool,
}

impl Numbers {
    /// Whether it holds heat.
    pub fn is_store(&self) -> bool {
        self.capacity > 0
    }

    /// Whether it holds heat and can give it up.
    pub fn can_be_cooled(&self) -> bool {
        self.is_store() && self.role != Role::Condensator
    }

    /// Whether it is a fuel rod.
    pub fn is_rod(&self) -> bool {
        matches!(self.role, Role::Rod(_))
    }

    /// Whether it adds a pulse to the rods beside it.
    pub fn reflects(&self) -> bool {
        self.is_rod() || self.role == Role::Reflector
    }

    /// Whether it is a rod, or a reflector that wears out.
    pub fn wears(&self) -> bool {
        self.reflects() && self.life > 0
    }

    /// Whether it has to be made anew now and then, as the reactor runs.
    pub fn is_used_up(&self) -> bool {
        self.life > 0
    }

    /// What it adds to the power of an explosion, before any plating scales that.
    pub(crate) fn added_blast(&self) -> f64 {
        match self.role {
            Role::Reflector => -1.0,
            _ if self.is_gregtech_cell => 1.0 + self.capacity as f64 / 30_000.0,
            _ => 2.0 * self.cells as f64,
        }
    }

    /// The threshold of automation that the planner gives it.
    pub(crate) fn default_threshold(&self) -> u32 {
        match self {
            _ if self.is_store() => (self.capacity * 9 / 10) as u32,
            _ if self.wears() => (self.life * 11 / 10) as u32,
            _ => 9000,
        }
    }

    /// A rod's heat in one tick, beside `reflecting` rods and reflectors. It is doubled for MOX in a hot fluid reactor.
    pub(crate) fn heat_made(&self, reflecting: usize, is_doubled: bool) -> i64 {
        let pulses = self.pulses + reflecting as i64;
        let (heat, factor) =
            (self.heat * (pulses * (pulses + 1)) as f64, 1 + i64::from(is_doubled));
        if self.is_gregtech_rod {
            (heat * factor as f64 / self.cells as f64).round() as i64 * self.cells
        } else {
            heat as i64 * factor
        }
    }

    /// The heat that one of its cells makes, as the game takes them one by one.
    pub(crate) fn cell_heat(&self, reflecting: usize, is_doubled: bool) -> i64 {
        if self.is_gregtech_rod {
            self.heat_made(reflecting, is_doubled) / self.cells
        } else {
            (self.heat_made(reflecting, false) / self.cells.max(1)) << u8::from(is_doubled)
        }
    }

    /// The EU that a rod earns by one pulse from one cell, when the hull holds `hull_share` of its capacity.
    pub(crate) fn pulse_energy(&self, hull_share: f64) -> f64 {
        self.energy / self.cells.max(1) as f64 * (1.0 + self.slope * hull_share)
    }

    /// A rod's EU in one tick, by its own pulses and those that `reflecting` neighbours send back.
    pub(crate) fn energy_made(&self, reflecting: usize, hull_share: f64) -> f64 {
        self.energy * (self.pulses + reflecting as i64) as f64 * (1.0 + self.slope * hull_share)
    }
}

/// Those of an empty slot.
impl Default for Numbers {
    fn default() -> Self {
        empty()
    }
}

pub(super) const fn empty() -> Numbers {
    Numbers {
        role: Role::Empty,
        capacity: 0,
        life: 0,
        cells: 0,
        pulses: 0,
        energy: 0.0,
        heat: 0.0,
        slope: 0.0,
        vent: 0,
        draw: 0,
        cooling: 0,
        side: 0,
        core: 0,
        hull: 0,
        game_hull: 0,
        blast: 1.0,
        is_gregtech_rod: false,
        is_gregtech_cell: false,
    }
}

pub(super) const fn rod(
    fuel: Fuel,
    cells: i64,
    energy: f64,
    heat: f64,
    slope: f64,
    life: i64,
) -> Numbers {
    let pulses = if cells > 2 { 3 } else { cells };
    Numbers { role: Role::Rod(fuel), cells, pulses, energy, heat, slope, life, ..empty() }
}

pub(super) const fn reflector(life: i64) -> Numbers {
    Numbers { role: Role::Reflector, life, ..empty() }
}

pub(super) const fn store(role: Role, capacity: i64) -> Numbers {
    Numbers { role, capacity, ..empty() }
}

pub(super) const fn vent(vent: i64, draw: i64) -> Numbers {
    Numbers { vent, draw, ..store(Role::Vent, 1000) }
}

pub(super) const fn component_vent(cooling: i64) -> Numbers {
    Numbers { role: Role::ComponentVent, cooling, ..empty() }
}

pub(super) const fn exchanger(capacity: i64, side: i64, core: i64) -> Numbers {
    Numbers { side, core, ..store(Role::Exchanger, capacity) }
}

pub(super) const fn plating(hull: i64, game_hull: i64, blast: f64) -> Numbers {
    Numbers { role: Role::Plating, hull, game_hull, blast, ..empty() }
}

pub(super) const fn breeder(life: i64) -> Numbers {
    Numbers { role: Role::Breeder, life, ..empty() }
}
