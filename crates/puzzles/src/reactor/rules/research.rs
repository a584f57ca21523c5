//! The research that unlocks parts, and the managers that rebuild cells.

use super::{Part, PartSet};

/// Each one's id, its price in points, and the one that it needs. The first costs money instead.
const TABLE: [(&str, f64, &str); 43] = [
    ("researchCenter", 0.0, ""),
    ("researchCenter2", 3e6, "gasBurner"),
    ("researchCenter3", 1.25e17, "nuclearCell5"),
    ("office", 500.0, "researchCenter"),
    ("office2", 5e4, "coalBurner"),
    ("office3", 4e8, "nuclearCell"),
    ("office4", 1e10, "nuclearCell2"),
    ("office5", 4e13, "nuclearCell4"),
    ("bank2", 3e11, "nuclearCell3"),
    ("battery", 250.0, "windTurbineAutoRebuild"),
    ("isolation", 12000.0, "solarCell"),
    ("heatExchanger", 1.5e5, "gasBurner"),
    ("undergroundHeatPipes", 2e14, "nuclearCell4"),
    ("heatBattery", 1e6, "heatExchanger"),
    ("boilerHouse", 5e6, "heatBattery"),
    ("waterPump", 6e9, "nuclearCell2"),
    ("waterPipe", 2e9, "waterPump"),
    ("groundwaterPump", 1.2e12, "nuclearCell3"),
    ("generator3", 2.5e13, "nuclearCell3"),
    ("generator4", 6.25e14, "nuclearCell4"),
    ("circulator", 1.25e15, "nuclearCell5"),
    ("generator5", 6.875e16, "nuclearCell6"),
    ("solarCell", 2500.0, "researchCenter"),
    ("coalBurner", 5e4, "solarCell"),
    ("gasBurner", 2e6, "coalBurner"),
    ("nuclearCell", 2e8, "gasBurner"),
    ("nuclearCell2", 5e9, "nuclearCell"),
    ("nuclearCell3", 5e11, "nuclearCell2"),
    ("nuclearCell4", 5e13, "nuclearCell3"),
    ("nuclearCell5", 2.5e15, "nuclearCell4"),
    ("nuclearCell6", 1.25e17, "nuclearCell5"),
    ("nuclearCell7", 6.25e18, "nuclearCell6"),
    ("windTurbineAutoRebuild", 100.0, "researchCenter"),
    ("solarCellAutoRebuild", 1000.0, "solarCell"),
    ("coalBurnerAutoRebuild", 15000.0, "coalBurner"),
    ("gasBurnerAutoRebuild", 1e6, "gasBurner"),
    ("nuclearCellAutoRebuild", 1e8, "nuclearCell"),
    ("nuclearCell2AutoRebuild", 2e9, "nuclearCell2"),
    ("nuclearCell3AutoRebuild", 8e9, "nuclearCell3"),
    ("nuclearCell4AutoRebuild", 8e11, "nuclearCell4"),
    ("nuclearCell5AutoRebuild", 8e13, "nuclearCell5"),
    ("nuclearCell6AutoRebuild", 8e15, "nuclearCell6"),
    ("nuclearCell7AutoRebuild", 8e17, "nuclearCell7"),
];
const PRICE_OF_THE_FIRST: f64 = 100.0;

/// One of the things that a player researches once, for all maps. The chronometer, which only shortens a tick, is
/// not among them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Research(usize);

impl Research {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (0..TABLE.len()).map(Self)
    }

    pub(crate) fn find(id: &str) -> Option<Self> {
        Self::all().find(|research| research.id().eq_ignore_ascii_case(id))
    }

    /// The one that has `cell` rebuilt when it is spent.
    pub(crate) fn manager_of(cell: Part) -> Option<Self> {
        Self::find(&format!("{}AutoRebuild", cell.id()))
    }

    /// Its id in the game's saves.
    pub fn id(self) -> &'static str {
        TABLE[self.0].0
    }

    pub(crate) fn points(self) -> f64 {
        TABLE[self.0].1
    }

    /// In money.
    pub(crate) fn price(self) -> f64 {
        if self.0 == 0 { PRICE_OF_THE_FIRST } else { 0.0 }
    }

    /// The one that must be owned first.
    pub(crate) fn needs(self) -> Option<Self> {
        Self::find(TABLE[self.0].2)
    }

    /// The parts that it unlocks.
    pub(crate) fn parts(self) -> PartSet {
        Part::all().filter(|part| part.research() == Some(self.id())).collect()
    }
}
