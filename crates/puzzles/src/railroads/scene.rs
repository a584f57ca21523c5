//! A grid as a picture.

use gridsmith_grid::{Layer, Size, Tile};
use gridsmith_paths::{Labelling, Ports, Side};
use gridsmith_run::Random;

use super::rules::{Alphabet, Grid, World};
use crate::scene::{
    ALARM, Colour, FAINT, INK, Label, PALETTE, PAPER, Scene, Square, Stroke, Style,
};

const SWAPPED: Colour = Colour(0xff, 0xe9, 0xa8);
const END: Colour = Colour(0x9c, 0xe0, 0x9c);
/// In a larger world, idle track and swaps are too small to see, and are left out of pictures.
const DETAILED: usize = 200;
/// Routes are drawn, in the trains' order, until they have this many cells in all.
const ROUTE_CELLS: usize = 300_000;

fn centre(size: Size, cell: Tile, shift: f32) -> (f32, f32) {
    let (x, y) = size.position(cell);
    (x as f32 + 0.5 + shift, y as f32 + 0.5 + shift)
}

/// The ports that trains use: the spanning trees' edges that part some train's ends.
fn used_ports(world: &World, labelling: &Labelling) -> Layer<Ports> {
    let size = world.size();
    let (mut used, mut keys) = (Layer::filled(size, Ports::NONE), Layer::filled(size, 0));
    let mut random = Random::new(1);
    for train in world.trains().iter().filter(|it| labelling.connects(it.origin, it.destination)) {
        let key = random.bits();
        keys[train.origin] ^= key;
        keys[train.destination] ^= key;
    }
    let mut edges: Vec<_> =
        size.tiles().filter_map(|cell| Some((labelling.way_home(cell)?, cell))).collect();
    edges.sort_unstable_by_key(|&((depth, _), _)| std::cmp::Reverse(depth));
    for ((_, side), cell) in edges {
        if let Some(parent) = size.step(cell, side.offset()).filter(|_| keys[cell] != 0) {
            keys[parent] ^= keys[cell];
            used[cell] |= side;
            used[parent] |= side.opposite();
        }
    }
    used
}

/// Strokes from each cell's centre through its `ports`, joined up along rows and columns.
fn track(ports: &Layer<Ports>, colour: Colour, width: f32) -> Vec<Stroke> {
    let (size, mut strokes) = (ports.size(), Vec::new());
    for (back, on) in [(Side::West, Side::East), (Side::North, Side::South)] {
        let (dx, dy) = (on.offset().0 as f32 / 2.0, on.offset().1 as f32 / 2.0);
        let next = |cell: Tile, side: Side| {
            size.step(cell, side.offset())
                .filter(|&it| ports[cell].has(side) && ports[it].has(side.opposite()))
        };
        for first in size
            .tiles()
            .filter(|&it| next(it, back).is_none() && (ports[it].has(back) || ports[it].has(on)))
        {
            let last =
                std::iter::successors(Some(first), |&cell| next(cell, on)).last().unwrap_or(first);
            // A port that leads nowhere stops short of the edge.
            let [(before, (x1, y1)), (after, (x2, y2))] = [(first, back), (last, on)]
                .map(|(it, side)| (0.7 * f32::from(ports[it].has(side)), centre(size, it, 0.0)));
            let points =
                vec![(x1 - before * dx, y1 - before * dy), (x2 + after * dx, y2 + after * dy)];
            strokes.push(Stroke::new(points, colour, width));
        }
    }
    strokes
}

fn add_trains(scene: &mut Scene, world: &World, labelling: &Labelling) {
    let (size, mut drawn) = (world.size(), 0);
    // Ends stay a few pixels wide however small the cells get.
    let disc = (size.width().max(size.height()) as f32 / 250.0).max(0.72);
    let mut discs = Vec::new();
    for (number, train) in world.trains().iter().enumerate().take(ROUTE_CELLS / 10) {
        let arrives = labelling.connects(train.origin, train.destination);
        let colour = if arrives { PALETTE[number % 6] } else { ALARM };
        if let Some(route) = (drawn < ROUTE_CELLS)
            .then(|| labelling.route(train.origin, train.destination))
            .flatten()
        {
            drawn += route.len();
            let shift = (number % 6) as f32 * 0.07 - 0.175;
            let points = route.into_iter().map(|cell| centre(size, cell, shift)).collect();
            scene.strokes.push(Stroke::new(points, colour, 0.08));
        }
        for cell in [train.origin, train.destination] {
            let at = centre(size, cell, 0.0);
            discs.push(Stroke::new(vec![at], colour, disc));
            discs.push(Stroke::new(vec![at], PAPER, if arrives { 0.8 } else { 0.6 } * disc));
            scene.labels.push(Label::new(at, number.to_string(), 0.55));
        }
    }
    scene.strokes.extend(discs);
}

/// `grid` as a solution of `world`, with the track in use, the swaps, and the trains' ends, of which the
/// stranded are marked. With `has_routes` it also has the strokes that a picture needs. It has no captions.
pub fn scene(world: &World, grid: &Grid, alphabet: Alphabet, has_routes: bool) -> Scene {
    let mut scene = Scene::default().with_style(Style::Lines);
    if grid.size() != world.size() {
        return scene;
    }
    let (ports, mut labelling) = (grid.map(|track| track.ports()), Labelling::new());
    labelling.label_from(&ports, world.trains().iter().map(|train| train.origin));
    let (used, is_detailed) =
        (used_ports(world, &labelling), grid.size().width().max(grid.size().height()) <= DETAILED);
    let mut squares = Layer::from_fn(grid.size(), |cell| {
        let fill = if is_detailed && grid[cell] != world.tiles()[cell] { SWAPPED } else { PAPER };
        let mut square = Square::lettered(fill, grid[cell].symbol(Alphabet::Boxes));
        square.plain = grid[cell].symbol(alphabet);
        square.second = Some(if ports[cell].has(Side::East) { '─' } else { ' ' });
        (square.ink, square.salience) = if used[cell].is_empty() { (FAINT, 0) } else { (INK, 1) };
        square
    });
    for train in world.trains() {
        for cell in [train.origin, train.destination] {
            let square = &mut squares[cell];
            square.is_alarm |= !labelling.connects(train.origin, train.destination);
            (square.ink, square.salience) = (INK, 2 + u8::from(square.is_alarm));
            square.fill = if is_detailed || !has_routes { END } else { square.fill };
        }
    }
    scene.rows = squares.rows().map(<[Square]>::to_vec).collect();
    let key = |fill: Colour, words: &str| (Square::ground(fill, ' '), words.into());
    scene.legend.extend(
        [key(END, "a train's end"), key(SWAPPED, "swapped")].into_iter().filter(|_| is_detailed),
    );
    if has_routes {
        scene.strokes.extend(is_detailed.then(|| track(&ports, FAINT, 0.1)).into_iter().flatten());
        scene.strokes.extend(track(
            &used,
            if is_detailed { Colour(0xe2, 0xe5, 0xe9) } else { INK },
            0.56,
        ));
        add_trains(&mut scene, world, &labelling);
    }
    scene
}
