//! A layout as a picture.

use gridsmith_grid::Tile;

use super::format::Layout;
use super::rules::document::{BLOCKED, Document, FREE, Kind, Named};
use crate::figures::grouped;
use crate::scene::{Colour, PAPER, Panel, Square};

/// For parts that name no colour.
const COLOURS: [Colour; 12] = [
    Colour(0x7d, 0xb8, 0xf5),
    Colour(0x8f, 0xd9, 0xa0),
    Colour(0xf5, 0xd7, 0x5e),
    Colour(0xf5, 0x8b, 0x7d),
    Colour(0xb9, 0xa5, 0xf0),
    Colour(0xf5, 0xa8, 0x5d),
    Colour(0x6f, 0xd6, 0xd0),
    Colour(0xec, 0x93, 0xd0),
    Colour(0xc2, 0xa3, 0x85),
    Colour(0xc4, 0xe0, 0x70),
    Colour(0xb8, 0xbc, 0xc2),
    Colour(0xc3, 0xe0, 0xfa),
];

/// The parts, and then the terrains.
fn kinds(document: &Document) -> impl Iterator<Item = &Named<Kind>> {
    document.kinds[1..].iter().chain(&document.terrains)
}

pub fn square(document: &Document, symbol: char) -> Square {
    let Some((number, kind)) =
        kinds(document).enumerate().find(|it| it.1.item.symbols.contains(&symbol))
    else {
        let is_blocked = symbol == BLOCKED;
        return Square::ground(
            if is_blocked { Colour(0x3a, 0x3f, 0x47) } else { Colour(0xee, 0xee, 0xea) },
            if is_blocked { BLOCKED } else { FREE },
        );
    };
    let fill @ Colour(red, green, blue) =
        kind.item.colour.unwrap_or(COLOURS[number % COLOURS.len()]);
    let square = Square::lettered(fill, symbol);
    let is_dark = 0.3 * f32::from(red) + 0.59 * f32::from(green) + 0.11 * f32::from(blue) < 110.0;
    if is_dark { square.with_ink(PAPER) } else { square }
}

/// A panel for each level. `mark` may add to the square of a tile.
pub fn panels(
    document: &Document,
    layout: &Layout,
    title: &str,
    mark: impl Fn(Tile, Square) -> Square,
) -> Vec<Panel> {
    let (symbols, size) = (&layout.symbols, layout.symbols.size());
    let squares =
        gridsmith_grid::Layer3::from_fn(size, |tile| mark(tile, square(document, symbols[tile])));
    let title = |level: usize| match (document.has_levels, title) {
        (false, "") => "Layout".into(),
        (false, _) => title.into(),
        (true, "") => format!("Level {level}"),
        (true, _) => format!("{title}, level {level}"),
    };
    squares
        .levels()
        .enumerate()
        .map(|(level, rows)| Panel::new(title(level), rows.map(<[_]>::to_vec).collect()))
        .collect()
}

/// Each of `kinds` that `layout` has, with how many.
pub fn counts<'a>(kinds: &'a [Named<Kind>], layout: &Layout) -> Vec<(&'a Named<Kind>, usize)> {
    let count = |kind: &Named<Kind>| {
        layout.symbols.values().iter().filter(|it| kind.item.symbols.contains(it)).count()
    };
    kinds.iter().map(|it| (it, count(it))).filter(|it| it.1 > 0).collect()
}

/// The list of parts to build, and then the terrains that show.
pub fn legend(document: &Document, layout: &Layout) -> Vec<(Square, String)> {
    let entry = |kind: &Named<Kind>, text: String| (square(document, kind.item.symbols[0]), text);
    let parts = counts(&document.kinds[1..], layout).into_iter().map(|(kind, count)| {
        let turns = &kind.item.symbols;
        let turns = if turns.len() > 1 {
            format!(" ({})", String::from_iter(turns))
        } else {
            String::new()
        };
        entry(kind, format!("{}{turns} x{}", kind.label(), grouped(count)))
    });
    parts
        .chain(counts(&document.terrains, layout).into_iter().map(|it| entry(it.0, it.0.label())))
        .collect()
}
