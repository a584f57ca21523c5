//! A layout as a picture. Cells lie on every second square, so that there is room between them for ports.

use std::collections::BTreeSet;

use super::referee::Layout;
use super::rules::{Cell, Kind, Sense, Side, Task};
use crate::scene::{ALARM, Colour, FAINT, INK, Label, PAPER, Scene, Square, Stroke, Style};

const BEAM: Colour = Colour(0xd5, 0x3e, 0x00);
const EXTRA: Colour = Colour(0x00, 0x72, 0xb2);
/// On a wider grid, only the steps that hold a piece are drawn.
const WHOLE_WIDTH: u32 = 40;
/// A layout that needs more squares than this is not drawn.
const MOST_SQUARES: usize = 400_000;
/// A piece's radius, in squares.
const RADIUS: f32 = 0.68;

fn square(kind: Kind) -> Square {
    let (fill, glyph, second) = match kind {
        Kind::Source => (Colour(0xf7, 0xd0, 0x60), 'S', ' '),
        Kind::Target => (Colour(0x86, 0xdc, 0x6e), 'T', ' '),
        Kind::Bender => (Colour(0xa8, 0xd4, 0xf5), 'B', ' '),
        Kind::Splitter2 => (Colour(0xd4, 0xb8, 0xf0), 'Y', '2'),
        Kind::Splitter3 => (Colour(0xd4, 0xb8, 0xf0), 'Y', '3'),
        Kind::Combiner2 => (Colour(0xf5, 0xb8, 0x9a), 'C', '2'),
        Kind::Combiner3 => (Colour(0xf5, 0xb8, 0x9a), 'C', '3'),
        Kind::Blocker => (Colour(0xb4, 0xb8, 0xbe), '#', ' '),
    };
    Square::lettered(fill, glyph).followed_by(second).with_salience(2)
}

/// Where cells go among the squares.
struct Map {
    /// The steps that are drawn on axes 0 and 1, and on the rest together.
    steps: [Vec<u32>; 2],
    layers: Vec<Vec<u32>>,
    layers_across: usize,
}

impl Map {
    fn new(task: &Task, layout: &Layout) -> Self {
        let steps = [0, 1].map(|axis| match task.grid.width() {
            _ if axis >= task.grid.dimensions() => vec![0],
            width @ ..=WHOLE_WIDTH => (0..width).collect(),
            _ => Vec::from_iter(
                layout.cells.iter().flatten().map(|cell| cell[axis]).collect::<BTreeSet<_>>(),
            ),
        });
        let layers = layout.layers();
        Self {
            layers_across: (40 / (2 * steps[0].len() + 2)).max(layers.len().isqrt()).max(1),
            steps,
            layers,
        }
    }

    /// The squares that one layer takes across and down, with its margin.
    fn pitch(&self) -> [usize; 2] {
        self.steps.each_ref().map(|steps| 2 * steps.len() + 2)
    }

    fn corner(&self, layer: usize) -> [usize; 2] {
        [layer % self.layers_across * self.pitch()[0], layer / self.layers_across * self.pitch()[1]]
    }

    fn place(&self, cell: Cell) -> [usize; 2] {
        let corner = self.corner(self.layers.partition_point(|layer| layer[..] < cell[2..]));
        [0, 1].map(|axis| {
            corner[axis] + 1 + 2 * self.steps[axis].partition_point(|&step| step < cell[axis])
        })
    }
}

fn centre([x, y]: [usize; 2]) -> (f32, f32) {
    (x as f32 + 0.5, y as f32 + 0.5)
}

/// The way that a side faces on the page. The further axes run along the diagonal.
fn heading(side: Side) -> [isize; 2] {
    let sign = if side.faces_larger() { 1 } else { -1 };
    [[sign, 0], [0, sign], [sign, -sign]][side.axis().min(2)]
}

fn arrow(side: Side) -> char {
    ['→', '←', '↓', '↑', '↗', '↙'][2 * side.axis().min(2) + usize::from(!side.faces_larger())]
}

fn mark(scene: &mut Scene, [x, y]: [usize; 2], glyph: char, ink: Colour) {
    let square = &mut scene.rows[y][x];
    let glyph = if square.salience == 1 && "─│".contains(glyph) && square.glyph != Some(glyph) {
        '┼'
    } else {
        glyph
    };
    if square.salience < 2 {
        *square = Square::lettered(PAPER, glyph).with_ink(ink).with_salience(1);
        square.second = Some(if "─┼".contains(glyph) { '─' } else { ' ' });
    }
}

fn add_beam(scene: &mut Scene, [from, to]: [[usize; 2]; 2], side: Side, colour: Colour) {
    let axis = side.axis();
    for step in from[axis].min(to[axis]) + 2..from[axis].max(to[axis]) - 1 {
        let mut place = from;
        place[axis] = step;
        mark(scene, place, ['─', '│'][axis], colour);
    }
    scene.strokes.push(Stroke::new(vec![centre(from), centre(to)], colour, 0.11));
}

/// Parts a layer from those to its right and below it.
fn add_frame(scene: &mut Scene, [left, top]: [usize; 2], [across, down]: [usize; 2]) {
    let (right, bottom) = (left + across - 1, top + down - 1);
    for (x, y) in (top..=bottom).map(|y| (right, y)).chain((left..right).map(|x| (x, bottom))) {
        if let Some(square) = scene.rows.get_mut(y).and_then(|row| row.get_mut(x)) {
            *square = Square::ground(FAINT, '░');
        }
    }
}

/// An arrowhead beside the piece, which points the way that the light goes.
fn add_port(scene: &mut Scene, place: [usize; 2], (side, sense): (Side, Sense), colour: Colour) {
    let (outwards, (x, y)) = (heading(side), centre(place));
    let light = if sense == Sense::Out { side } else { side.opposite() };
    mark(
        scene,
        [0, 1].map(|axis| place[axis].saturating_add_signed(outwards[axis])),
        arrow(light),
        colour,
    );
    let [dx, dy] = outwards.map(|it| it as f32 * if side.axis() < 2 { 1.0 } else { 0.707 });
    let (tip, base) = if sense == Sense::Out {
        (RADIUS + 0.26, RADIUS + 0.04)
    } else {
        (RADIUS + 0.04, RADIUS + 0.26)
    };
    let wing = |turn: f32| (x + base * dx - turn * dy, y + base * dy + turn * dx);
    scene.strokes.push(Stroke::new(
        vec![wing(0.18), (x + tip * dx, y + tip * dy), wing(-0.18)],
        colour,
        0.09,
    ));
}

fn add_piece(scene: &mut Scene, place: [usize; 2], name: &str, square: Square) {
    let at = centre(place);
    let rim = if square.is_alarm { (ALARM, 0.3) } else { (INK, 0.08) };
    scene.strokes.push(Stroke::new(vec![at], rim.0, 2.0 * RADIUS));
    scene.strokes.push(Stroke::new(vec![at], square.fill, 2.0 * RADIUS - rim.1));
    scene.labels.push(Label::new(at, name, 1.7 * RADIUS));
    scene.rows[place[1]][place[0]] = square;
}

/// The pieces with their ports, the mission's beams and any extra ones, and the pieces at fault marked.
/// Axes past the second make layers. Its captions only explain the picture.
pub fn scene(task: &Task, layout: &Layout) -> Scene {
    let (map, mut scene) = (Map::new(task, layout), Scene::default().with_style(Style::Lines));
    let count = map.layers.len().max(1);
    let [width, height] = [
        count.min(map.layers_across) * map.pitch()[0],
        count.div_ceil(map.layers_across) * map.pitch()[1],
    ];
    if width.saturating_mul(height) > MOST_SQUARES {
        scene.captions.push("The layout is too large to draw.".into());
        return scene;
    }
    scene.rows = vec![vec![Square::ground(PAPER, ' '); width - 1]; height - 1];
    for layer in 0..count {
        let [left, top] = map.corner(layer);
        if count > 1 {
            add_frame(&mut scene, [left, top], map.pitch());
        }
        for (x, y) in (0..map.steps[1].len())
            .flat_map(|y| (0..map.steps[0].len()).map(move |x| (left + 1 + 2 * x, top + 1 + 2 * y)))
        {
            scene.rows[y][x] = Square::lettered(PAPER, '·').with_ink(FAINT);
            scene.strokes.push(Stroke::new(vec![centre([x, y])], FAINT, 0.16));
        }
    }
    let place = |piece: usize| layout.cells[piece].map(|cell| map.place(cell));
    let (edges, mut colours) =
        (BTreeSet::from_iter(&task.mission.edges), std::collections::HashMap::new());
    for &(from, to, side) in &layout.beams {
        let colour = if edges.contains(&(from, to)) { BEAM } else { EXTRA };
        colours.extend([((from, side), colour), ((to, side.opposite()), colour)]);
        if let (Some(from), Some(to), ..2) = (place(from), place(to), side.axis()) {
            add_beam(&mut scene, [from, to], side, colour);
        }
    }
    let at_fault: BTreeSet<_> =
        layout.violations.iter().flat_map(|violation| &violation.pieces).collect();
    for (number, piece) in task.mission.pieces.iter().enumerate() {
        let Some(place) = place(number) else { continue };
        for &port in &layout.ports[number] {
            add_port(
                &mut scene,
                place,
                port,
                colours.get(&(number, port.0)).copied().unwrap_or(INK),
            );
        }
        let fill = if piece.name.starts_with('x') {
            square(Kind::Blocker).fill
        } else {
            square(piece.kind).fill
        };
        let mut square = square(piece.kind).with_alarm(at_fault.contains(&number));
        square.fill = fill;
        add_piece(&mut scene, place, &piece.name, square);
    }
    let mut kinds: Vec<Kind> = task.mission.pieces.iter().map(|piece| piece.kind).collect();
    kinds.sort_by_key(|&kind| kind as u8);
    kinds.dedup();
    scene.legend = kinds.into_iter().map(|kind| (square(kind), kind.name().into())).collect();
    scene.captions.extend(explanation(task, &map));
    scene
}

fn explanation(task: &Task, map: &Map) -> impl Iterator<Item = String> {
    let further = task.grid.dimensions().saturating_sub(2);
    let steps = map
        .layers
        .iter()
        .map(|layer| Vec::from_iter(layer[..further].iter().map(u32::to_string)).join(","));
    let layers = format!(
        "Layers, in reading order: {}. Slanted arrows lead between them, ↗ to later ones.",
        Vec::from_iter(steps).join("; ")
    );
    let gaps = "Rows and columns that hold no piece are left out.".into();
    [(further > 0).then_some(layers), (task.grid.width() > WHOLE_WIDTH).then_some(gaps)]
        .into_iter()
        .flatten()
}
