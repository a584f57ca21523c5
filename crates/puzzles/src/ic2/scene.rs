//! A design as a picture.

use super::referee::{Endless, Verdict};
use super::rules::design::{COLUMNS, Design};
use super::rules::{Part, Role};
use crate::scene::{Colour, Scene, Square};

fn square(part: Part) -> Square {
    let fill = match part.role() {
        Role::Empty => return Square::ground(Colour(0xec, 0xee, 0xf1), '.').followed_by('.'),
        Role::Rod(_) if part.standard().slope > 0.0 => Colour(0xf0, 0x8c, 0x8c),
        Role::Rod(_) => Colour(0x86, 0xdc, 0x6e),
        Role::Reflector => Colour(0xd4, 0xb8, 0xf0),
        Role::Vent if part.standard().draw > 0 => Colour(0xf7, 0xd0, 0x60),
        Role::Vent => Colour(0x9c, 0xe0, 0xd8),
        Role::ComponentVent => Colour(0xc4, 0xcc, 0xd6),
        Role::Coolant | Role::Condensator => Colour(0x8c, 0xbc, 0xf5),
        Role::Exchanger => Colour(0xf5, 0xa6, 0x62),
        Role::Plating => Colour(0xb0, 0xa8, 0x98),
        Role::Breeder => Colour(0xff, 0xf0, 0x90),
    };
    let mut tag = part.tag().chars();
    Square::lettered(fill, tag.next().unwrap_or(' ')).followed_by(tag.next().unwrap_or(' '))
}

impl Part {
    /// Its colour in pictures.
    pub fn colour(self) -> Colour {
        square(self).fill
    }
}

/// The first `columns` of the grid, with a legend that counts the parts. From `run`, each vent shows the
/// share of its cooling that is used, and the store that breaks first is marked. It has no captions.
pub fn scene(design: &Design, columns: usize, run: &Endless) -> Scene {
    let draw = |slot: usize| {
        let (mut square, rates) = (square(design.layout[slot]), run.slots[slot]);
        square.gauge = (rates.cooling > 0.0).then(|| rates.vented / rates.cooling);
        square.is_alarm =
            matches!(run.verdict, Verdict::Fails(failure) if failure.slot == Some(slot));
        square
    };
    let row = |y: usize| (0..columns.min(COLUMNS)).map(|x| draw(y * COLUMNS + x)).collect();
    let entry = |(part, count): (Part, usize)| (square(part), format!("{count} {}", part.name()));
    Scene::new((0..design.layout.0.len()).map(row).collect())
        .with_legend(design.layout.counts().into_iter().map(entry))
}
