//! A layout as a picture.

use super::{Layout, Outcome, Part, PartSet, Report, Role, Scenario, Terrain};
use crate::scene::{Colour, Scene, Square};

fn ground(terrain: Terrain) -> Square {
    let fill = match terrain {
        Terrain::Grass => Colour(0x5f, 0x93, 0x52),
        Terrain::Water => Colour(0x1f, 0x4a, 0x73),
        Terrain::Mountain => Colour(0x5c, 0x54, 0x4c),
        Terrain::Nothing => Colour(0x20, 0x24, 0x2a),
    };
    Square::ground(fill, terrain.symbol())
}

/// Warm colours for the parts that handle heat, and cool ones for those that handle water.
fn built(part: Part) -> Square {
    let fill = match part.role() {
        Role::Cell(_) => Colour(0xf2, 0x6b, 0x5b),
        Role::Turbine => Colour(0xc4, 0xe8, 0xb0),
        Role::Generator => Colour(0xf5, 0xd7, 0x5e),
        Role::HeatPipe => Colour(0xf5, 0xa2, 0x5d),
        Role::Inlet | Role::Outlet => Colour(0xe8, 0x93, 0xc3),
        Role::Isolation => Colour(0xf2, 0xee, 0xe6),
        Role::Sink | Role::BoilerHouse => Colour(0xc2, 0xa3, 0x85),
        Role::ShorePump => Colour(0x6a, 0xb0, 0xf0),
        Role::GroundPump => Colour(0x8f, 0xd0, 0xc6),
        Role::WaterPipe => Colour(0xc0, 0xe2, 0xfa),
        Role::Circulator => Colour(0xb9, 0xa5, 0xf0),
        Role::Building | Role::Battery => Colour(0xb8, 0xbc, 0xc2),
    };
    Square::lettered(fill, part.symbol())
}

/// Draws `layout`, with a legend of its parts. With the referee's `report` it also shows each part's
/// load, and marks where the layout fails. The captions are left to the caller.
pub fn scene(scenario: &Scenario, layout: &Layout, report: Option<&Report>) -> Scene {
    let failure = report.and_then(|report| match report.outcome {
        Outcome::Stable(_) => None,
        Outcome::Drifting(settling) => Some(settling.most_drifting),
        Outcome::Exploded(explosion) => Some((explosion.x, explosion.y)),
    });
    let square = |x: usize, y: usize, terrain: Terrain| {
        let square = layout.get(x, y).copied().flatten().map_or(ground(terrain), built);
        let load = report.and_then(|report| *report.loads.get(x, y)?);
        square.with_gauge(load).with_alarm(failure == Some((x, y)))
    };
    let rows = scenario.terrain().rows().enumerate();
    let rows = rows.map(|(y, row)| {
        row.iter().enumerate().map(|(x, &terrain)| square(x, y, terrain)).collect()
    });

    let parts = layout.values().iter().flatten().copied();
    let count = |part: Part| parts.clone().filter(|&other| other == part).count();
    let legend = parts.clone().collect::<PartSet>().iter();
    let legend = legend.map(|part| (built(part), format!("{} x{}", part.name(), count(part))));
    let bar = Square::lettered(Colour(0xf2, 0xee, 0xe6), ' ').with_gauge(Some(0.5));
    let legend = legend.chain(report.map(|_| (bar, "Load (here, half)".into())));
    Scene::new(rows.collect()).with_legend(legend)
}
