//! The quantities that a part has.

use super::SINK_LOSS;

/// A part's numbers at some upgrade levels. Those that do not apply to the part are 0.
#[derive(Clone, Copy, Debug, PartialEq)]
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

    /// The most heat that a sink can take in each tick for good: it then loses as much as it gets.
    pub(crate) fn sink_rate(&self) -> f64 {
        self.max_heat * SINK_LOSS / (1.0 - SINK_LOSS)
    }

    /// The share of ticks in which a cell burns.
    pub fn duty(&self) -> f64 {
        self.lifetime / (self.lifetime + 1.0)
    }
}
