//! A sheet as PNG. The font is built in, so the picture is the same on every machine.

use ab_glyph::{Font, FontRef, point};
use anyhow::Result;
use gridsmith_puzzles::scene::Colour;

use super::sheet::{ADVANCE, Mark, Sheet};

struct Canvas {
    width: u32,
    height: u32,
    pixels: Vec<[u8; 3]>,
}

impl Canvas {
    fn blend(&mut self, x: u32, y: u32, Colour(red, green, blue): Colour, coverage: f32) {
        if x < self.width && y < self.height {
            let pixel = &mut self.pixels[y as usize * self.width as usize + x as usize];
            for (old, new) in pixel.iter_mut().zip([red, green, blue]) {
                *old = (f32::from(*old) + (f32::from(new) - f32::from(*old)) * coverage.min(1.0))
                    .round() as u8;
            }
        }
    }

    /// Paints what is within `radius` of the segment, with a soft edge.
    fn segment(&mut self, from: (f32, f32), to: (f32, f32), radius: f32, colour: Colour) {
        let span = |a: f32, b: f32| (a.min(b) - radius) as u32..=(a.max(b) + radius) as u32;
        let along = (to.0 - from.0, to.1 - from.1);
        let length_squared = (along.0 * along.0 + along.1 * along.1).max(f32::EPSILON);
        for (x, y) in span(from.1, to.1).flat_map(|y| span(from.0, to.0).map(move |x| (x, y))) {
            let (dx, dy) = (x as f32 + 0.5 - from.0, y as f32 + 0.5 - from.1);
            let share = ((dx * along.0 + dy * along.1) / length_squared).clamp(0.0, 1.0);
            let coverage = radius + 0.5 - (dx - share * along.0).hypot(dy - share * along.1);
            if coverage > 0.0 {
                self.blend(x, y, colour, coverage);
            }
        }
    }

    fn write(&mut self, font: &FontRef, (x, y): (u32, u32), size: f32, colour: Colour, text: &str) {
        // The library scales by the height of a line, and SVG by the em.
        let scale = size * font.height_unscaled() / font.units_per_em().unwrap_or(1.0);
        for (index, character) in text.chars().enumerate() {
            let origin = point(x as f32 + index as f32 * ADVANCE * size, y as f32);
            if let Some(glyph) =
                font.outline_glyph(font.glyph_id(character).with_scale_and_position(scale, origin))
            {
                let corner = glyph.px_bounds().min;
                glyph.draw(|dx, dy, coverage| {
                    self.blend(corner.x as u32 + dx, corner.y as u32 + dy, colour, coverage)
                });
            }
        }
    }
}

pub fn encode(&Sheet { width, height, ref marks }: &Sheet) -> Result<Vec<u8>> {
    let font = FontRef::try_from_slice(dejavu::sans_mono::regular())?;
    let mut canvas =
        Canvas { width, height, pixels: vec![[0; 3]; width as usize * height as usize] };
    for mark in marks {
        match *mark {
            Mark::Rectangle { x, y, width, height, colour } => {
                (y..y + height)
                    .for_each(|y| (x..x + width).for_each(|x| canvas.blend(x, y, colour, 1.0)));
            }
            Mark::Line { ref points, width, colour } => {
                for (&from, &to) in points.iter().take(1).chain(points).zip(points) {
                    canvas.segment(from, to, width / 2.0, colour);
                }
            }
            Mark::Text { x, y, size, colour, ref text } => {
                canvas.write(&font, (x, y), size as f32, colour, text)
            }
        }
    }
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(canvas.pixels.as_flattened())?;
    writer.finish()?;
    Ok(bytes)
}
