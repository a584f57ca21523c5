//! The codes, grids and slot lists that players pass around, and the file that changes a pack's numbers.

mod erp;
mod fingerprint;
mod grid;
mod hex;
mod item_ids;
mod numbers;
mod paste;
mod pasted_design;
mod slot_lists;
mod talonius;

use std::fmt;

pub use erp::write_code;
pub use hex::write_hex;
pub use numbers::read_numbers;
pub use paste::read_code;
pub use pasted_design::read_design;

use super::rules::Part;
use super::rules::design::{Design, Layout, SlotSettings, position};
use crate::UnknownName;

/// A design as read, with any doubts about it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    /// What the planner would show.
    pub design: Design,
    /// What its reader should be told.
    pub warnings: Vec<Warning>,
}

/// A doubt about a code that could be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Warning {
    /// A Talonius code has a part that today's game lacks, or a number that is no part.
    #[error(
        "column {column}, row {row} holds Talonius part {value}, which has no equivalent, and is left empty"
    )]
    NoEquivalent {
        /// From 0.
        row: usize,
        /// From 0.
        column: usize,
        /// Talonius's number.
        value: u8,
    },
    /// A Talonius code is shorter than that planner writes them.
    #[error("this Talonius code is shorter than real ones are, so it may be cut")]
    Short,
    /// The code has no field for fluid mode.
    #[error(
        "the code does not say whether it is for a fluid reactor, and is read as an EU reactor"
    )]
    NoMode,
    /// A setting has no effect, which the planner's own codes avoid.
    #[error("{} has a setting that its part cannot have, so the code may be damaged", position(*.0))]
    IdleSetting(usize),
    /// A grid or a slot list has nothing but parts.
    #[error("only parts are given, with no preheat or clock and no word of fluid mode")]
    OnlyParts,
    /// It is to be run pulsed, and has no clock.
    #[error("the design has no clock, so it is never off")]
    NoClock,
    /// A grid has gaps, as one copied from a coloured terminal has for its empty slots.
    #[error("the grid has blank slots, which are read as empty")]
    Blanks,
    /// The result of a search has alternatives after its best design.
    #[error("the best design is read, and not its alternatives; give the code of one to read that")]
    Alternatives,
    /// There is a code, and a grid of other parts.
    #[error("the grid shows another design than the code; the code is read")]
    OtherGrid,
}

/// Why some text is no design.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CodeError {
    /// Nothing in it looks like a code.
    #[error("there is no reactor code here (erp=…, old hex or Talonius)")]
    Missing,
    /// It has codes of different designs.
    #[error("there is more than one code here; give one at a time")]
    Several,
    /// An `erp=` code is no Base64, or its numbers do not come out even.
    #[error("the code is cut or damaged: {0}")]
    Damaged(&'static str),
    /// An old hex code has the wrong number of slots.
    #[error("this old hex code has {0} slots in place of 54, so it is cut or damaged")]
    Slots(usize),
    /// Part of an old hex code means nothing.
    #[error("this old hex code is damaged at {0:?}")]
    Hex(String),
    /// A grid or a slot list names a part that does not exist.
    #[error(transparent)]
    Unknown(#[from] UnknownName),
    /// A grid has this many rows.
    #[error("a reactor has 6 rows, and this grid has {0}")]
    Rows(usize),
    /// A row of a grid has more than 9 slots, or not as many as the first.
    #[error(
        "this row has {0} slots; all rows must have the same number, at most 9, with .. for an empty one"
    )]
    Columns(usize),
    /// A slot list has something else than slots.
    #[error("{0:?} is not a slot from 1 to 54")]
    NoSlot(String),
    /// Slot lists name a slot twice. It is counted from 1, as they do.
    #[error("slot {0} is listed twice")]
    SlotTwice(usize),
}

/// A design that no code can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a code cannot hold a setting of {value}: the limit there is {limit}")]
#[non_exhaustive]
pub struct OutOfRange {
    /// The setting.
    pub value: u32,
    /// Its greatest value.
    pub limit: u32,
}

/// Its `erp=` code, or its old hex code if a setting is too large for that.
impl fmt::Display for Design {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&write_code(self).unwrap_or_else(|_| write_hex(self)))
    }
}

/// A design about which there is no doubt.
impl From<Design> for Reading {
    fn from(design: Design) -> Self {
        Self { design, warnings: Vec::new() }
    }
}

impl Reading {
    fn new() -> Self {
        Design::default().into()
    }

    fn of_parts(layout: Layout) -> Self {
        Self { design: Design::new(layout), warnings: vec![Warning::OnlyParts] }
    }

    /// Gives a slot those of `settings` that its part can have, as the planner does.
    fn set(&mut self, slot: usize, mut settings: SlotSettings) {
        let numbers = self.design.layout[slot].standard();
        settings.threshold = settings.threshold.filter(|&it| it != numbers.default_threshold());
        let given = settings;
        if i64::from(settings.heat) >= numbers.capacity {
            settings.heat = 0;
        }
        if !numbers.is_store() && !numbers.wears() {
            (settings.threshold, settings.pause) = (None, 0);
        }
        if settings != given {
            self.warnings.push(Warning::IdleSetting(slot));
        }
        self.design.slots[slot] = settings;
    }
}

/// A slot's settings, if any differs from the default.
fn unusual(design: &Design, slot: usize) -> Option<SlotSettings> {
    let settings = design.slots[slot];
    (design.layout[slot] != Part::EMPTY && settings != SlotSettings::default()).then_some(settings)
}
