//! A layout as a picture. Cells lie on every second square, so that there is room between them for ports.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::referee::{Layer, Layout};
use super::rules::{Cell, Kind, Piece, Sense, Side, Task};
use crate::figures::{counted, grouped};
use crate::scene::{ALARM, Colour, FAINT, INK, Label, PAPER, Scene, Square, Stroke, Style};

const BEAM: Colour = Colour(0xd5, 0x3e, 0x00);
const GREY: Colour = Colour(0xb4, 0xb8, 0xbe);
const EXTRA: Colour = Colour(0x00, 0x72, 0xb2);
/// On a wider grid, only the steps that hold a piece are drawn.
const WHOLE_WIDTH: u32 = 40;
/// A layout that needs more squares than this is drawn in blocks of cells, so many across and down.
const MOST_SQUARES: usize = 400_000;
const BLOCKS: usize = 120;
/// The most types in the legend.
const MOST_TYPES: usize = 24;
/// A piece's radius, in squares.
const RADIUS: f32 = 0.68;

/// A piece looks like the built-in type that is nearest to it in its ports.
fn square(piece: &Piece) -> Square {
    let digit = |ports: usize| match ports {
        ..=1 => ' ',
        2..=9 => char::from(b'0' + ports as u8),
        _ => '+',
    };
    let (fill, glyph, second) = match Sense::ALL.map(|sense| piece.ports(sense)) {
        [0, 0] => (GREY, '#', ' '),
        [0, outputs] => (Colour(0xf7, 0xd0, 0x60), 'S', digit(outputs)),
        [inputs, 0] => (Colour(0x86, 0xdc, 0x6e), 'T', digit(inputs)),
        _ if piece.kind == Kind::Bender => (Colour(0xa8, 0xd4, 0xf5), 'B', ' '),
        [1, outputs] if outputs > 1 => (Colour(0xd4, 0xb8, 0xf0), 'Y', digit(outputs)),
        [inputs, 1] if inputs > 1 => (Colour(0xf5, 0xb8, 0x9a), 'C', digit(inputs)),
        [inputs, _] => (Colour(0x9a, 0xe0, 0xd8), 'P', digit(inputs)),
    };
    Square::lettered(fill, glyph).followed_by(second).with_salience(2)
}

/// At most `most` of `steps`, evenly spread, and the first among them.
fn thinned(steps: impl IntoIterator<Item = u32>, most: usize) -> Vec<u32> {
    let steps = Vec::from_iter(BTreeSet::from_iter(steps));
    let count = steps.len().min(most);
    (0..count).map(|index| steps[index * steps.len() / count]).collect()
}

/// Where cells go among the squares.
struct Map {
    /// The steps that are drawn on axes 0 and 1, and on the rest together.
    steps: [Vec<u32>; 2],
    layers: Vec<Layer>,
    layers_across: usize,
    /// Whether each step stands for all up to the next one, and one layer for all layers.
    is_in_blocks: bool,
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
        let map = Self {
            is_in_blocks: false,
            layers_across: (40 / (2 * steps[0].len() + 2)).max(layers.len().isqrt()).max(1),
            steps,
            layers,
        };
        let [width, height] = map.size();
        if width.saturating_mul(height) <= MOST_SQUARES { map } else { map.in_blocks(task, layout) }
    }

    /// The ends of the mission's edges get rows and columns of their own, as far as there are enough.
    fn in_blocks(self, task: &Task, layout: &Layout) -> Self {
        let ends = task.mission.edges.iter().flat_map(|&(from, to)| [from, to]);
        let ends = ends.filter_map(|piece| layout.cells[piece]);
        let steps = [0, 1].map(|axis| {
            let all = &self.steps[axis];
            let and_next = |cell: Cell| {
                all[all.partition_point(|&step| step < cell[axis])..].iter().take(2).copied()
            };
            let own = thinned(ends.clone().flat_map(and_next), BLOCKS / 2);
            let others = thinned(all.iter().copied(), BLOCKS - own.len());
            thinned([own, others].concat(), BLOCKS)
        });
        Self { steps, layers: Vec::new(), layers_across: 1, is_in_blocks: true }
    }

    /// The squares across and down, with a margin at the end of each.
    fn size(&self) -> [usize; 2] {
        let (count, pitch) = (self.layers.len().max(1), self.pitch());
        [count.min(self.layers_across) * pitch[0], count.div_ceil(self.layers_across) * pitch[1]]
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
            corner[axis] + 2 * self.steps[axis].partition_point(|&step| step <= cell[axis]) - 1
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
    let [width, height] = map.size();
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
    let pieces = &task.mission.pieces;
    let places = Vec::from_iter(layout.cells.iter().map(|cell| cell.map(|cell| map.place(cell))));
    let (edges, mut colours) = (BTreeSet::from_iter(&task.mission.edges), HashMap::new());
    let mut drawn = HashSet::new();
    for &(from, to, side) in &layout.beams {
        let colour = if edges.contains(&(from, to)) { BEAM } else { EXTRA };
        colours.extend([((from, side), colour), ((to, side.opposite()), colour)]);
        if let (Some(from), Some(to), ..2) = (places[from], places[to], side.axis())
            && drawn.insert([from, to])
        {
            add_beam(&mut scene, [from, to], side, colour);
        }
    }
    let at_fault: BTreeSet<_> =
        layout.violations.iter().flat_map(|violation| &violation.pieces).collect();
    let mut shown = Vec::from_iter((0..pieces.len()).filter_map(|it| Some((it, places[it]?))));
    if map.is_in_blocks {
        let linked = HashSet::<usize>::from_iter(edges.iter().flat_map(|edge| [edge.0, edge.1]));
        shown.sort_by_cached_key(|(it, _)| (!at_fault.contains(it), !linked.contains(it)));
        let mut taken = HashSet::new();
        shown.retain(|&(_, place)| taken.insert(place));
    }
    for &(number, place) in &shown {
        let piece = &pieces[number];
        for &port in &layout.ports[number] {
            let colour = colours.get(&(number, port.0)).copied().unwrap_or(INK);
            add_port(&mut scene, place, port, colour);
        }
        let mut square = square(piece).with_alarm(at_fault.contains(&number));
        if piece.name.starts_with('x') {
            square.fill = GREY;
        }
        add_piece(&mut scene, place, &piece.name, square);
    }
    let types = BTreeMap::from_iter(pieces.iter().map(|it| ((it.kind as u8, it.type_name()), it)));
    let entry = |piece: &Piece| (square(piece), format!("{:.40}", piece.type_name()));
    scene.legend = types.into_values().take(MOST_TYPES).map(entry).collect();
    scene.captions = explanation(task, &map, shown.len());
    scene
}

fn explanation(task: &Task, map: &Map, shown: usize) -> Vec<String> {
    let further = task.grid.dimensions().saturating_sub(2);
    if map.is_in_blocks {
        let (shown, all) = (grouped(shown), counted(task.mission.pieces.len(), "piece"));
        let depth = if further > 0 { " through all layers" } else { "" };
        return vec![format!(
            "Each dot stands for a block of cells{depth}, and shows one piece in it: {shown} of {all} are drawn."
        )];
    }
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
        .collect()
}
