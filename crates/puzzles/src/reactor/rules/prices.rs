//! What upgrades cost, and when the game offers them.

use super::upgrades::compound;
use super::{Part, Research, Upgrade};

/// A level that is sold back returns this share of what it cost.
const SOLD_BACK: f64 = 0.8;

/// Each upgrade's id, the price of its first level, the factor from one level's price to the next, the research that
/// it needs, and whether it can be sold back. No research is called `bank`, so the bank's is never offered.
const TABLE: [(&str, f64, f64, &str, bool); 17] = [
    ("officeSellPower", 1000.0, 10.0, "office", false),
    ("bankEffectiveness", 1e13, 4.0, "bank", false),
    ("researchCenterAmount", 25000.0, 1.78, "researchCenter", false),
    ("boilerHouseSellAmount", 5e7, 2.8, "boilerHouse", false),
    ("generatorMaxHeat", 1000.0, 3.7, "solarCell", false),
    ("generatorConvertPower", 400.0, 1.5, "solarCell", false),
    ("heatExchangerMaxHeat", 2e6, 2.6, "heatExchanger", false),
    ("heatBatteryMaxHeat", 2e7, 4.0, "heatBattery", true),
    ("battery", 300.0, 2.0, "battery", false),
    ("isolationEffectiveness", 50000.0, 10.0, "isolation", true),
    ("WaterPumpProduction", 8e10, 1.98, "waterPump", false),
    ("GroundwaterPumpProduction", 6.4e11, 2.0, "groundwaterPump", false),
    ("waterElementsMaxWater", 3e10, 2.0, "waterPump", false),
    ("generatorMaxWater", 2e10, 1.45, "waterPipe", false),
    ("heatInletOutletMaxHeat", 1e15, 2.7, "undergroundHeatPipes", false),
    ("heatInletMaxTransfer", 1e15, 1.5, "undergroundHeatPipes", false),
    ("circulatorEffectiveness", 1e18, 2.1, "circulator", true),
];

/// Each cell's symbol, and the first price and the factor of its Production and of its Life.
const CELLS: [(char, [f64; 2], [f64; 2]); 11] = [
    ('w', [250.0, 2.8], [15.0, 12.0]),
    ('s', [1000.0, 3.165], [10000.0, 10.0]),
    ('c', [1.25e5, 1.78], [5e6, 8.0]),
    ('g', [8e7, 1.78], [2.5e8, 8.0]),
    ('n', [1e10, 1.78], [5e10, 8.0]),
    ('t', [1e11, 1.78], [5e11, 8.0]),
    ('f', [1e14, 1.78], [5e14, 8.0]),
    ('h', [1e16, 1.78], [5e16, 8.0]),
    ('p', [1e18, 1.78], [5e18, 8.0]),
    ('u', [5e19, 1.78], [2.5e20, 8.0]),
    ('b', [2.5e21, 1.78], [1.25e22, 8.0]),
];

/// The terms on which an upgrade is sold.
#[derive(Clone, Copy, Debug)]
struct Tariff {
    first: f64,
    growth: f64,
    needs: Option<&'static str>,
    is_sold_back: bool,
}

impl Upgrade {
    /// `None` for the upgrade of a part that the game does not have.
    fn tariff(self) -> Option<Tariff> {
        if let Some(&(_, first, growth, needs, is_sold_back)) =
            TABLE.iter().find(|row| row.0 == self.id())
        {
            return Some(Tariff { first, growth, needs: Some(needs), is_sold_back });
        }
        CELLS.iter().find_map(|&(symbol, production, life)| {
            let cell = Part::from_symbol(symbol).filter(|&cell| self.changes(cell))?;
            let is_life = self.id().ends_with("Life");
            let [first, growth] = if is_life { life } else { production };
            Some(Tariff { first, growth, needs: cell.research(), is_sold_back: !is_life })
        })
    }

    /// What it costs to go from `level` to the next.
    pub fn price(self, level: u32) -> f64 {
        self.tariff().map_or(f64::INFINITY, |it| compound(it.first, it.growth, level))
    }

    /// What going from `level` to the one below returns, if the game allows that.
    pub fn refund(self, level: u32) -> Option<f64> {
        let below = level.checked_sub(1)?;
        self.tariff()?.is_sold_back.then(|| SOLD_BACK * self.price(below))
    }

    /// Whether the game offers it to a player who `has` some research.
    pub(crate) fn is_offered(self, has: impl Fn(Research) -> bool) -> bool {
        self.tariff()
            .is_some_and(|it| it.needs.is_none_or(|id| Research::find(id).is_some_and(has)))
    }
}
