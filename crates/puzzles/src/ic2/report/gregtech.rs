//! What a GTNH player plans by: the voltage tier, the freezers' power, and lutetium.

use serde::Serialize;

use super::rounded;
use crate::figures::grouped;
use crate::ic2::{Cycle, Design, Fuel, Pack};

/// Each has four times the voltage of the one before.
const TIERS: [&str; 14] =
    ["ULV", "LV", "MV", "HV", "EV", "IV", "LuV", "ZPM", "UV", "UHV", "UEV", "UIV", "UMV", "UXV"];
/// The EU/t of a vacuum freezer that is not overclocked.
const FREEZER_POWER: f64 = 120.0;
/// The dust that a thermal centrifuge gets from each cell of spent thorium (`FissionFuelLoader.java`).
const LUTETIUM_PER_CELL: f64 = 0.5;

fn voltage(tier: usize) -> u64 {
    8 << (2 * tier)
}

/// The figures of a stable design. Its fields are the keys of its JSON.
#[derive(Serialize)]
pub struct Planning {
    /// The lowest tier at which one amp carries the output while the reactor is on, unless it is fluid.
    tier: Option<&'static str>,
    voltage: Option<u64>,
    amps: Option<f64>,
    /// The mean EU/t of the freezers.
    freezer_eu: f64,
    /// The EU/t that they leave, unless it is fluid.
    net_eu: Option<f64>,
    lutetium_per_load: f64,
    lutetium_per_hour: f64,
}

impl Planning {
    /// For a design that is on for the share `uptime` of its `cycle`, by the numbers of `pack`.
    pub fn of(design: &Design, pack: &Pack, cycle: Cycle, uptime: f64) -> Self {
        let power = (!design.is_fluid).then(|| cycle.rate / uptime.max(1e-9));
        let tier = power.map(|power| {
            (0..TIERS.len()).find(|&tier| voltage(tier) as f64 >= power).unwrap_or(TIERS.len() - 1)
        });
        let freezer_eu = FREEZER_POWER * cycle.swaps.freezers;
        let (mut lutetium_per_load, mut lutetium_per_hour) = (0.0, 0.0);
        for part in design.layout.parts().filter(|it| it.fuel() == Some(Fuel::Thorium)) {
            let rod = &pack[part];
            let dust = LUTETIUM_PER_CELL * rod.cells as f64;
            lutetium_per_load += dust;
            lutetium_per_hour += dust * 3600.0 * uptime / rod.life as f64;
        }
        Self {
            tier: tier.map(|tier| TIERS[tier]),
            voltage: tier.map(voltage),
            amps: power.zip(tier).map(|(power, tier)| power / voltage(tier) as f64),
            freezer_eu,
            net_eu: power.map(|_| cycle.rate - freezer_eu),
            lutetium_per_load,
            lutetium_per_hour,
        }
    }

    pub fn sentences(&self) -> Vec<String> {
        let mut sentences = Vec::new();
        if let (Some(tier), Some(voltage), Some(amps)) = (self.tier, self.voltage, self.amps) {
            let lower = TIERS.windows(2).find(|pair| pair[1] == tier);
            let or_lower =
                lower.map(|pair| format!(", or {} A at {}", rounded(4.0 * amps, 2), pair[0]));
            sentences.push(format!(
                "While it is on, it gives {} A at {tier} ({} V){}.",
                rounded(amps, 2),
                grouped(voltage),
                or_lower.unwrap_or_default()
            ));
        }
        if self.freezer_eu > 0.0 {
            let net = self.net_eu.map(|net| format!(", which leaves {} EU/t", rounded(net, 1)));
            sentences.push(format!(
                "The freezers use {} EU/t{}.",
                rounded(self.freezer_eu, 1),
                net.unwrap_or_default()
            ));
        }
        if self.lutetium_per_load > 0.0 {
            sentences.push(format!(
                "Its spent thorium gives {} lutetium dust for each load, or {} an hour.",
                rounded(self.lutetium_per_load, 1),
                rounded(self.lutetium_per_hour, 3)
            ));
        }
        sentences
    }
}
