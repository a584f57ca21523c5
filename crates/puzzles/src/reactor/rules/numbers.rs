//! The quantities that a part has.

use serde::{Deserialize, Serialize};

use super::SINK_LOSS;

/// A part's numbers at some upgrade levels. Those that do not apply to the part are 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Numbers {
    /// Heat that a cell makes in a tick.
    pub heat: f64,
    /// Power that a wind turbine makes in a tick.
    pub power: f64,
    /// Ticks that a cell burns before it rests for one.
    pub lifetime: f64,
    /// Heat that a generator converts in a tick without water.
    pub convert: f64,
    /// The part explodes with more heat than this.
    pub max_heat: f64,
    /// The most water that the part holds, without a circulator.
    pub max_water: f64,
    /// Heat that a generator converts with one unit of water.
    pub heat_per_water: f64,
    /// Water that a pump makes in a tick.
    pub water: f64,
    /// Heat that an inlet sends in a tick.
    pub transfer: f64,
    /// Heat that a boiler house takes at a time.
    pub batch: f64,
    /// The share that isolation adds to a cell's heat, or a circulator to a generator's tank.
    pub bonus: f64,
}

impl Numbers {
    pub(super) const NONE: Self = Self {
        heat: 0.0,
        power: 0.0,
        lifetime: 0.0,
        convert: 0.0,
        max_heat: 0.0,
        max_water: 0.0,
        heat_per_water: 0.0,
        water: 0.0,
        transfer: 0.0,
        batch: 0.0,
        bonus: 0.0,
    };

    /// Each number, with the name of its field.
    pub(crate) fn named(&self) -> [(&'static str, f64); 11] {
        [
            ("heat", self.heat),
            ("power", self.power),
            ("lifetime", self.lifetime),
            ("convert", self.convert),
            ("max_heat", self.max_heat),
            ("max_water", self.max_water),
            ("heat_per_water", self.heat_per_water),
            ("water", self.water),
            ("transfer", self.transfer),
            ("batch", self.batch),
            ("bonus", self.bonus),
        ]
    }

    /// The numbers that differ from those of `usual`: the name, the usual value and this one.
    pub(crate) fn changes(&self, usual: &Self) -> impl Iterator<Item = (&'static str, f64, f64)> {
        let pairs = self.named().into_iter().zip(usual.named());
        pairs.map(|((name, new), (_, old))| (name, old, new)).filter(|(_, old, new)| old != new)
    }

    /// The most heat that a sink can take in every tick without end: it then loses as much as it gets.
    pub(crate) fn sink_rate(&self) -> f64 {
        self.max_heat * SINK_LOSS / (1.0 - SINK_LOSS)
    }

    /// The share of ticks in which a cell burns.
    pub fn duty(&self) -> f64 {
        self.lifetime / (self.lifetime + 1.0)
    }
}
