//! The GregTech packs as their source has them, where the planners differ.
//!
//! GTNH's rods are from `LoaderGTBlockFluid.java` in GTNewHorizons/GT5-Unofficial at commit 00e3b9f. Those of
//! GregTech 5.09, in Blood-Asp/GT5-Unofficial at 13851fe, have the planner's numbers.

use super::numbers::Numbers;
use super::part::Part;
use super::role::{Fuel, Role};

/// The EU in a reactor tick for each unit of a rod's energy: IC2's 5 EU/t, times GTNH's configured 5.
const GTNH_ENERGY: f64 = 25.0 * 20.0;

/// What both packs change: GregTech's rods replace IC2's, its cells add to the blast, and reflectors are those of
/// Minecraft 1.7.10.
pub(super) fn correct(part: Part, numbers: &mut Numbers) {
    numbers.is_gregtech_rod = numbers.is_rod();
    numbers.is_gregtech_cell = numbers.role == Role::Coolant && !part.is_base();
    if numbers.role == Role::Reflector {
        numbers.life /= 3;
    }
}

/// Gives a rod that GTNH has the numbers that it has there.
pub(super) fn correct_gtnh_rod(rod: &mut Numbers) {
    let Role::Rod(fuel) = rod.role else { return };
    // For one cell: the energy of a pulse, and the heat that multiplies `p * (p + 1) / 2`.
    let (energy, heat, slope, life) = match fuel {
        Fuel::Thorium => (0.4, 1.0, 0.0, 50_000),
        Fuel::Uranium => (2.0, 4.0, 0.0, 20_000),
        Fuel::Mox => (2.0, 4.0, 1.5, 10_000),
        Fuel::CompressedUranium => (4.0, 4.0, 0.0, 70_000),
        Fuel::CompressedPlutonium => (2.0, 4.0, 6.0, 70_000),
        Fuel::LiquidUranium => (48.0, 64.0, 0.0, 6_000),
        Fuel::LiquidPlutonium => (64.0, 64.0, 2.0, 10_000),
        // The quad's heat looks like a slip in the mod, but it is what players get.
        Fuel::Naquadah | Fuel::GtnhNaquadah if rod.cells == 4 => (4.0, 1.0, 0.0, 100_000),
        Fuel::Naquadah | Fuel::GtnhNaquadah => (4.0, 4.0, 0.0, 100_000),
        Fuel::TheCore => (8.0, 4.0, 0.0, 100_000),
        Fuel::Naquadria => (4.0, 4.0, 1.5, 100_000),
        Fuel::Tiberium => (2.0, 2.0, 0.0, 50_000),
        Fuel::Coaxium | Fuel::Cesium => return,
    };
    rod.pulses = 1 + rod.cells / 2;
    rod.energy = GTNH_ENERGY * energy * rod.cells as f64;
    rod.heat = heat * rod.cells as f64 / 2.0;
    rod.slope = slope;
    rod.life = life;
}
