//! A reactor as a code describes it: its parts, and how it is run.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::{Index, IndexMut};
use std::sync::LazyLock;

use gridsmith_grid::{Size, Tile};
use serde::{Deserialize, Serialize};

use super::{Part, Role};

/// The rows of every reactor.
pub const ROWS: usize = 6;
/// The columns of a reactor with all six chambers.
pub const COLUMNS: usize = 9;
/// The slots, numbered row by row from 0 at the top left.
pub const SLOTS: usize = ROWS * COLUMNS;

/// A slot in words, with the column first, as locks have it.
pub(crate) fn position(slot: usize) -> String {
    format!("column {}, row {}", slot % COLUMNS, slot / COLUMNS)
}

/// Which neighbour of a slot.
#[derive(Clone, Copy)]
pub(crate) enum Side {
    Left,
    Right,
    Up,
    Down,
}

/// For each slot, the slot on each [`Side`].
pub(crate) static NEIGHBOURS: LazyLock<Vec<[Option<usize>; 4]>> = LazyLock::new(|| {
    let size = Size::new(COLUMNS, ROWS).expect("these are not 0");
    let steps = [(-1, 0), (1, 0), (0, -1), (0, 1)];
    size.tiles().map(|tile| steps.map(|step| size.step(tile, step).map(Tile::index))).collect()
});

/// The part in each slot. Index it by slot number. The default is empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Layout(pub [[Part; COLUMNS]; ROWS]);

impl Layout {
    /// The parts in slot order.
    pub fn parts(&self) -> impl Iterator<Item = Part> + Clone {
        self.0.as_flattened().iter().copied()
    }

    /// How many slots hold each part that it has.
    pub fn counts(&self) -> BTreeMap<Part, usize> {
        let mut counts = BTreeMap::new();
        for part in self.parts().filter(|&part| part != Part::EMPTY) {
            *counts.entry(part).or_default() += 1;
        }
        counts
    }

    /// The columns that a reactor needs to hold it: from 3 to 9.
    pub fn columns(&self) -> usize {
        let used = (0..SLOTS).filter(|&slot| self[slot] != Part::EMPTY);
        used.map(|slot| slot % COLUMNS + 1).fold(3, usize::max)
    }
}

/// Six lines of tags, as wide as the reactor that it needs. [`read_design`](crate::ic2::read_design) reads them.
impl fmt::Display for Layout {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = self.0.map(|row| row.map(Part::tag)[..self.columns()].join(" "));
        out.write_str(&rows.join("\n"))
    }
}

impl Index<usize> for Layout {
    type Output = Part;

    #[inline]
    fn index(&self, slot: usize) -> &Part {
        &self.0.as_flattened()[slot]
    }
}

impl IndexMut<usize> for Layout {
    #[inline]
    fn index_mut(&mut self, slot: usize) -> &mut Part {
        &mut self.0.as_flattened_mut()[slot]
    }
}

/// What the planner lets a player set on one part.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SlotSettings {
    /// A store's heat at the start.
    pub heat: u32,
    /// The heat or wear at which automation replaces it, if not the usual.
    pub threshold: Option<u32>,
    /// The ticks for which replacing it stops the reactor.
    pub pause: u32,
}

/// When a pulsed reactor runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Pulse {
    /// The ticks on.
    pub on: u32,
    /// The ticks off after those.
    pub off: u32,
    /// It stops when the hull has this much heat.
    pub suspend: u32,
    /// It starts only when the hull has no more than this.
    pub resume: u32,
}

impl Pulse {
    /// A clock, with no regard for heat.
    pub fn new(on: u32, off: u32) -> Self {
        Self { on, off, suspend: 120_000, resume: 120_000 }
    }

    /// The share of the time for which the clock is on.
    pub fn uptime(self) -> f64 {
        f64::from(self.on) / (f64::from(self.on) + f64::from(self.off)).max(1.0)
    }
}

impl Default for Pulse {
    fn default() -> Self {
        Self::new(Design::MAX_TICKS, 0)
    }
}

/// All that a code holds. The default is an empty EU reactor, cold and always on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Design {
    /// The parts.
    pub layout: Layout,
    /// Each slot's settings.
    #[serde(serialize_with = "<[_]>::serialize")]
    pub slots: [SlotSettings; SLOTS],
    /// The hull's heat at the start.
    pub hull_heat: u32,
    /// Whether its output is heat, not EU.
    pub is_fluid: bool,
    /// Whether injectors refill its condensators.
    pub has_injectors: bool,
    /// Whether parts are replaced at their thresholds.
    pub is_automated: bool,
    /// Its clock, if it is pulsed.
    pub pulse: Option<Pulse>,
    /// The most ticks of a whole run.
    pub max_ticks: u32,
}

impl Design {
    /// The planner's longest run.
    pub const MAX_TICKS: u32 = 5_000_000;

    /// `layout` with the default settings.
    pub fn new(layout: Layout) -> Self {
        Self {
            layout,
            slots: [SlotSettings::default(); SLOTS],
            hull_heat: 0,
            is_fluid: false,
            has_injectors: false,
            is_automated: false,
            pulse: None,
            max_ticks: Self::MAX_TICKS,
        }
    }

    /// How its own settings say that it is run.
    pub fn regime(&self) -> Regime {
        if self.is_automated && self.layout.parts().any(|part| part.role() == Role::Coolant) {
            Regime::Swapped
        } else if self.pulse.is_some_and(|it| it.off > 0 || it.suspend < Pulse::default().suspend) {
            Regime::Pulsed
        } else {
            Regime::AlwaysOn
        }
    }

    /// The unit of its output: `EU/t` or `HU/t`.
    pub fn unit(&self) -> &'static str {
        if self.is_fluid { "HU/t" } else { "EU/t" }
    }

    /// The fuel cells in its rods.
    pub fn cells(&self) -> i64 {
        self.layout.parts().map(|part| part.standard().cells).sum()
    }

    /// Output for each cell, where a lone uranium rod has 1. It is 0 without fuel.
    pub fn efficiency(&self, rate: f64) -> f64 {
        let lone_rod = if self.is_fluid { 8.0 } else { 5.0 };
        if self.cells() == 0 { 0.0 } else { rate / (lone_rod * self.cells() as f64) }
    }

    /// Whether every rod touches a store and nothing exchanges heat with the hull, which then keeps its heat.
    pub fn is_heat_neutral(&self) -> bool {
        let numbers = |slot: usize| self.layout[slot].standard();
        (0..SLOTS).all(|slot| {
            let touches_a_store =
                NEIGHBOURS[slot].iter().flatten().any(|&it| numbers(it).is_store());
            let part = numbers(slot);
            part.draw == 0 && part.core == 0 && (touches_a_store || !part.is_rod())
        })
    }
}

impl Default for Design {
    fn default() -> Self {
        Self::new(Layout::default())
    }
}

/// How the reactor is run for ever.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Regime {
    /// Always on, with nothing replaced but fuel and reflectors: Mark I.
    #[default]
    AlwaysOn,
    /// On and off as the design's [`Pulse`] says.
    Pulsed,
    /// Always on, with each coolant cell swapped at its threshold: a "vacuum" reactor.
    Swapped,
}

/// `always on`, `pulsed` or `swapped`.
impl fmt::Display for Regime {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(match self {
            Self::AlwaysOn => "always on",
            Self::Pulsed => "pulsed",
            Self::Swapped => "swapped",
        })
    }
}
