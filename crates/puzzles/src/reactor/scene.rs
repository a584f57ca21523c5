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

/// The heat cells' colours, in the order of the game. A map mixes cells that are close in that order, so those differ
/// the most.
const CELLS: [(char, Colour); 10] = [
    ('s', Colour(0xff, 0x9a, 0x1f)),
    ('c', Colour(0xb0, 0x6a, 0x5a)),
    ('g', Colour(0xf2, 0x6b, 0x5b)),
    ('n', Colour(0xa6, 0xe2, 0x2e)),
    ('t', Colour(0xff, 0x5f, 0xc8)),
    ('f', Colour(0xff, 0x80, 0x30)),
    ('h', Colour(0xc8, 0x6b, 0xf0)),
    ('p', Colour(0xff, 0x4f, 0x70)),
    ('u', Colour(0x2e, 0xe2, 0x7a)),
    ('b', Colour(0x8a, 0x84, 0xff)),
];

/// The colour of `part` in pictures: a strong one for each kind of cell, pale warm ones for the other parts that
/// handle heat, and cool ones for those that handle water.
pub fn colour(part: Part) -> Colour {
    match part.role() {
        Role::Cell(_) => CELLS.iter().find(|it| it.0 == part.symbol()).unwrap_or(&CELLS[0]).1,
        Role::Turbine => Colour(0xc4, 0xe8, 0xb0),
        Role::Generator => Colour(0xf5, 0xd7, 0x5e),
        Role::HeatPipe => Colour(0xf8, 0xbe, 0x8e),
        Role::Inlet | Role::Outlet => Colour(0xe8, 0x93, 0xc3),
        Role::Isolation => Colour(0xf2, 0xee, 0xe6),
        Role::Sink | Role::BoilerHouse => Colour(0xc2, 0xa3, 0x85),
        Role::ShorePump => Colour(0x6a, 0xb0, 0xf0),
        Role::GroundPump => Colour(0x8f, 0xd0, 0xc6),
        Role::WaterPipe => Colour(0xc0, 0xe2, 0xfa),
        Role::Circulator => Colour(0xb9, 0xa5, 0xf0),
        Role::Building | Role::Battery => Colour(0xb8, 0xbc, 0xc2),
    }
}

pub(super) fn built(part: Part) -> Square {
    Square::lettered(colour(part), part.symbol())
}

/// The legend's entry for the tiles that differ from the start.
pub(super) fn key_to_marks() -> (Square, String) {
    (Square::lettered(Colour(0xf2, 0xee, 0xe6), ' ').with_mark(true), "Changed".into())
}

/// Draws `layout`, with coordinates and a legend of its parts, and marks the tiles that differ from the scenario's
/// start. With the referee's `report` it also shows each part's load, and where the layout fails. The captions are left
/// to the caller.
pub fn scene(scenario: &Scenario, layout: &Layout, report: Option<&Report>) -> Scene {
    let failure = report.and_then(|report| match report.outcome {
        Outcome::Stable(_) => None,
        Outcome::Drifting(settling) => Some(settling.most_drifting),
        Outcome::Exploded(explosion) => Some((explosion.x, explosion.y)),
    });
    // On an empty map every part would be marked.
    let start = scenario.start().filter(|start| start.values().iter().any(Option::is_some));
    let is_changed = |x, y| start.is_some_and(|start| start.get(x, y) != layout.get(x, y));
    let square = |x: usize, y: usize, terrain: Terrain| {
        let square = layout.get(x, y).copied().flatten().map_or(ground(terrain), built);
        let load = report.and_then(|report| *report.loads.get(x, y)?);
        square.with_gauge(load).with_alarm(failure == Some((x, y))).with_mark(is_changed(x, y))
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
    let changes = start.filter(|&start| start != layout);
    let legend = legend.chain(changes.map(|_| key_to_marks()));
    Scene::new(rows.collect()).with_coordinates().with_legend(legend)
}
