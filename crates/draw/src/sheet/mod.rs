//! Lays a scene out as rectangles and text, so that SVG and PNG show the same.

mod panels;
mod plot;

use crate::{ALARM, Colour, PAPER, Scene, Square, Style, printable};

const TILE: u32 = 32;
/// In the style of lines, tiles are at most this large, and shrink until the grid fits `LARGEST_GRID`.
const LINE_TILE: u32 = 56;
const LARGEST_GRID: u32 = 2000;
/// The least size of a label.
const LEGIBLE: f32 = 6.5;
const MARGIN: u32 = 16;
const LINE: u32 = 22;
const TEXT_SIZE: u32 = 14;
const NUMBER_SIZE: u32 = 11;
const LEGEND_COLUMN: u32 = 230;
/// The width of a character of a monospaced font, as a share of its size.
pub const ADVANCE: f32 = 0.602;

const INK: Colour = Colour(0x1c, 0x20, 0x26);

pub enum Mark {
    Rectangle {
        x: u32,
        y: u32,
        width: u32,
        height: u32,
        colour: Colour,
    },
    /// Straight pieces with round ends. One point makes a disc.
    Line {
        points: Vec<(f32, f32)>,
        width: f32,
        colour: Colour,
    },
    /// `y` is the baseline.
    Text {
        x: u32,
        y: u32,
        size: u32,
        colour: Colour,
        text: String,
    },
}

/// Marks in the order of painting, in pixels.
pub struct Sheet {
    pub width: u32,
    pub height: u32,
    pub marks: Vec<Mark>,
}

/// Breaks `text` into lines of at most `columns` characters, at spaces where there are any.
fn wrap(text: &str, columns: usize) -> Vec<String> {
    let mut lines = vec![String::new()];
    for word in text.split(' ') {
        for piece in word.chars().collect::<Vec<_>>().chunks(columns) {
            match lines.last_mut() {
                Some(line) if line.is_empty() => line.extend(piece),
                Some(line) if line.chars().count() + piece.len() < columns => {
                    line.extend([' '].iter().chain(piece))
                }
                _ => lines.push(piece.iter().collect()),
            }
        }
    }
    lines
}

fn text_width(text: &str, size: u32) -> u32 {
    (text.chars().count() as f32 * ADVANCE * size as f32) as u32
}

impl Sheet {
    pub fn of(scene: &Scene) -> Self {
        let columns = scene.width() as u32;
        let side = columns.max(scene.rows.len() as u32).max(1);
        let tile = match scene.style {
            Style::Lines => (LARGEST_GRID / (side + 24)).clamp(2, LINE_TILE),
            _ => TILE,
        };
        let longest = scene.legend.iter().map(|(_, text)| text_width(text, TEXT_SIZE)).max();
        let legend_column = LEGEND_COLUMN.max(LINE + 16 + longest.unwrap_or(0));
        let least = if scene.plots.is_empty() { 2 } else { 3 } * LEGEND_COLUMN;
        let (pitch, panels) = panels::pitch_and_count(&scene.panels);
        let gutter = if scene.has_coordinates { panels::GUTTER } else { 0 };
        let inner = (gutter + columns * tile).max(pitch * panels).max(least);
        let mut sheet = Self { width: inner + 2 * MARGIN, height: MARGIN, marks: Vec::new() };
        let characters = (inner as f32 / (ADVANCE * TEXT_SIZE as f32)) as usize;
        for line in scene.captions.iter().flat_map(|caption| wrap(&printable(caption), characters))
        {
            sheet.text(MARGIN, sheet.height + TEXT_SIZE, TEXT_SIZE, line);
            sheet.height += LINE;
        }
        sheet.height += MARGIN / 2;
        if scene.has_coordinates {
            sheet.height += MARGIN;
            sheet.coordinates(
                (MARGIN + gutter, sheet.height),
                (scene.width(), scene.rows.len()),
                tile,
            );
        }
        sheet.grid(scene, MARGIN + gutter, tile);
        sheet.panels(&scene.panels);
        sheet.height += MARGIN;
        for entries in scene.legend.chunks((inner / legend_column).max(1) as usize) {
            for (column, (square, text)) in (0..).zip(entries) {
                let x = MARGIN + column * legend_column;
                sheet.square(x, sheet.height, LINE, square);
                sheet.text(x + LINE + 6, sheet.height + TEXT_SIZE + 2, TEXT_SIZE, printable(text));
            }
            sheet.height += LINE + 4;
        }
        scene.plots.iter().for_each(|plot| sheet.plot(plot));
        sheet.height += MARGIN;
        let (width, height) = (sheet.width, sheet.height);
        sheet.marks.insert(0, Mark::Rectangle { x: 0, y: 0, width, height, colour: PAPER });
        sheet
    }

    fn grid(&mut self, scene: &Scene, left: u32, tile: u32) {
        let (top, scale) = (self.height, tile as f32);
        for row in &scene.rows {
            for (x, square) in (left..).step_by(tile as usize).zip(row) {
                match scene.style {
                    Style::Lines if square.fill == PAPER => {}
                    Style::Lines => self.rectangle((x, self.height), (tile, tile), square.fill),
                    _ => self.square(x, self.height, tile, square),
                }
            }
            self.height += tile;
        }
        let place = |&(x, y): &(f32, f32)| (left as f32 + x * scale, top as f32 + y * scale);
        let is_finite = |(x, y): &(f32, f32)| x.is_finite() && y.is_finite();
        self.marks.extend(scene.strokes.iter().map(|stroke| Mark::Line {
            points: stroke.points.iter().map(place).filter(is_finite).collect(),
            width: (stroke.width * scale).max(1.0),
            colour: stroke.colour,
        }));
        for label in &scene.labels {
            let (text, (x, y)) = (printable(&label.text), place(&label.at));
            let length = text.chars().count() as f32 * ADVANCE;
            let size =
                (label.width * scale / length).min(0.42 * scale).min(TEXT_SIZE as f32).floor();
            if size >= LEGIBLE {
                self.text(
                    (x - size * length / 2.0).round() as u32,
                    (y + 0.36 * size).round() as u32,
                    size as u32,
                    text,
                );
            }
        }
    }

    fn rectangle(&mut self, (x, y): (u32, u32), (width, height): (u32, u32), colour: Colour) {
        self.marks.push(Mark::Rectangle { x, y, width, height, colour });
    }

    fn text(&mut self, x: u32, y: u32, size: u32, text: String) {
        self.marks.push(Mark::Text { x, y, size, colour: INK, text });
    }

    fn centred_text(&mut self, middle: u32, y: u32, size: u32, text: String) {
        self.text(middle.saturating_sub(text_width(&text, size) / 2), y, size, text);
    }

    fn square(&mut self, x: u32, y: u32, side: u32, square: &Square) {
        self.face(x, y, side, square);
        if square.is_marked {
            // A ringed dot in the corner shows on any fill.
            let centre = (x as f32 + 0.8 * side as f32, y as f32 + 0.2 * side as f32);
            self.marks.extend([(0.34, PAPER), (0.24, INK)].map(|(share, colour)| Mark::Line {
                points: vec![centre],
                width: share * side as f32,
                colour,
            }));
        }
    }

    fn face(&mut self, x: u32, y: u32, side: u32, square: &Square) {
        let Some(glyph) = square.glyph else {
            return self.rectangle((x, y), (side, side), square.fill);
        };
        let (edge, border) = if square.is_alarm { (ALARM, 4) } else { (INK, 1) };
        self.rectangle((x, y), (side, side), edge);
        self.rectangle(
            (x + border, y + border),
            (side - 2 * border, side - 2 * border),
            square.fill,
        );
        let letters: String = [glyph].into_iter().chain(square.second).collect();
        let (count, size) =
            if square.second.is_some() { (2.0, side / 2) } else { (1.0, side * 5 / 8) };
        let left = x + (side - (count * size as f32 * ADVANCE) as u32) / 2;
        let lift = if square.gauge.is_some() { 3 } else { 0 };
        self.text(left, y + side / 2 + size * 3 / 8 - lift, size, printable(&letters));
        if let Some(load) = square.gauge {
            let (corner, length) = ((x + 4, y + side - 8), side - 8);
            self.rectangle(corner, (length, 4), PAPER);
            self.rectangle(
                corner,
                ((load.clamp(0.0, 1.0) * f64::from(length)).round() as u32, 4),
                INK,
            );
        }
    }
}
