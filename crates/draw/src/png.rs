//! A scene as PNG. `skrifa` reads the font's outlines, and `tiny-skia` rasterises.

use std::io;

use skrifa::instance::{LocationRef, Size};
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::{FontRef, MetadataProvider};
use tiny_skia::{
    FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Rect, Stroke, Transform,
};

use crate::sheet::{ADVANCE, Mark, Sheet};
use crate::{Colour, Scene};

const MAX_PIXELS: u64 = 100_000_000;

/// Why a scene cannot be a PNG.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PngError {
    /// It would have more than 100 million pixels.
    #[error("the picture would have {0} x {1} pixels, and the limit is 100 million")]
    TooLarge(u32, u32),
    /// The encoder failed.
    #[error("the picture cannot be encoded: {0}")]
    Encoding(io::Error),
}

/// Collects outlines in pixels. A font's y runs up from the baseline, and a picture's down.
struct Outlines {
    left: f32,
    baseline: f32,
    path: PathBuilder,
}

impl OutlinePen for Outlines {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.left + x, self.baseline - y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.left + x, self.baseline - y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let Self { left, baseline, .. } = *self;
        self.path.quad_to(left + x1, baseline - y1, left + x, baseline - y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let Self { left, baseline, .. } = *self;
        let [x1, x2, x] = [x1, x2, x].map(|x| left + x);
        let [y1, y2, y] = [y1, y2, y].map(|y| baseline - y);
        self.path.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}

fn text_path(font: &FontRef, (x, y): (u32, u32), size: f32, text: &str) -> Option<Path> {
    let (characters, glyphs) = (font.charmap(), font.outline_glyphs());
    let mut pen = Outlines { left: x as f32, baseline: y as f32, path: PathBuilder::new() };
    for character in text.chars() {
        let glyph = glyphs.get(characters.map(character).unwrap_or_default())?;
        glyph
            .draw(DrawSettings::unhinted(Size::new(size), LocationRef::default()), &mut pen)
            .ok()?;
        pen.left += ADVANCE * size;
    }
    pen.path.finish()
}

fn line_path(points: &[(f32, f32)]) -> Option<Path> {
    let (mut path, (&(x, y), rest)) = (PathBuilder::new(), points.split_first()?);
    path.move_to(x, y);
    rest.iter().for_each(|&(x, y)| path.line_to(x, y));
    path.finish()
}

fn paint(Colour(red, green, blue): Colour, anti_alias: bool) -> Paint<'static> {
    let mut paint = Paint { anti_alias, ..Paint::default() };
    paint.set_color_rgba8(red, green, blue, u8::MAX);
    paint
}

/// Gives `None` for a mark that has no extent.
fn draw(pixmap: &mut Pixmap, mark: &Mark, font: &FontRef) -> Option<()> {
    let in_place = Transform::identity();
    match *mark {
        Mark::Rectangle { x, y, width, height, colour } => {
            let area = Rect::from_xywh(x as f32, y as f32, width as f32, height as f32)?;
            if width > 0 {
                pixmap.fill_rect(area, &paint(colour, false), in_place, None);
            }
        }
        Mark::Line { ref points, width, colour } if points.len() == 1 => {
            let disc = PathBuilder::from_circle(points[0].0, points[0].1, width / 2.0)?;
            pixmap.fill_path(&disc, &paint(colour, true), FillRule::Winding, in_place, None);
        }
        Mark::Line { ref points, width, colour } => {
            let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
            let stroke = Stroke { width, line_cap, line_join, ..Stroke::default() };
            pixmap.stroke_path(&line_path(points)?, &paint(colour, true), &stroke, in_place, None);
        }
        Mark::Text { x, y, size, colour, ref text } => {
            let path = text_path(font, (x, y), size as f32, text)?;
            pixmap.fill_path(&path, &paint(colour, true), FillRule::Winding, in_place, None);
        }
    }
    Some(())
}

impl Scene {
    /// The picture as a PNG file. The font is built in, so it is the same on every machine.
    pub fn to_png(&self) -> Result<Vec<u8>, PngError> {
        let Sheet { width, height, marks } = Sheet::of(self);
        let fits = u64::from(width) * u64::from(height) <= MAX_PIXELS;
        let pixmap = fits.then(|| Pixmap::new(width, height)).flatten();
        let mut pixmap = pixmap.ok_or(PngError::TooLarge(width, height))?;
        let font = FontRef::new(dejavu::sans_mono::regular()).expect("the built-in font is valid");
        for mark in &marks {
            draw(&mut pixmap, mark, &font);
        }
        pixmap.encode_png().map_err(|error| PngError::Encoding(error.into()))
    }
}
