//! Lays panels out side by side, each with its title and coordinates.

use super::{LINE, MARGIN, NUMBER_SIZE, Sheet, TEXT_SIZE, TILE, text_width};
use crate::{Panel, printable};

/// The room for the numbers of the rows.
pub const GUTTER: u32 = 26;
/// Panels go on to a new band rather than make the sheet wider than this.
const WIDEST_BAND: u32 = 1400;

/// The room across that each of `panels` gets, and how many stand in a band.
pub fn pitch_and_count(panels: &[Panel]) -> (u32, u32) {
    let width = |panel: &Panel| {
        (panel.width() as u32 * TILE).max(text_width(&printable(&panel.title), TEXT_SIZE))
    };
    let pitch = GUTTER + panels.iter().map(width).max().unwrap_or(0) + MARGIN;
    (pitch, (WIDEST_BAND / pitch).max(1).min(panels.len() as u32))
}

impl Sheet {
    /// Adds `panels` at the bottom.
    pub(super) fn panels(&mut self, panels: &[Panel]) {
        let (pitch, count) = pitch_and_count(panels);
        for band in panels.chunks(count.max(1) as usize) {
            for (place, panel) in (0..).zip(band) {
                self.panel(MARGIN + place * pitch + GUTTER, panel);
            }
            let rows = band.iter().map(|panel| panel.rows.len()).max().unwrap_or(0) as u32;
            self.height += 2 * LINE + rows * TILE + MARGIN;
        }
    }

    fn panel(&mut self, left: u32, panel: &Panel) {
        let top = self.height + 2 * LINE;
        self.text(left, self.height + TEXT_SIZE, TEXT_SIZE, printable(&panel.title));
        self.coordinates((left, top), (panel.width(), panel.rows.len()), TILE);
        for (y, row) in (0..).zip(&panel.rows) {
            for (x, square) in (0..).zip(row) {
                self.square(left + x * TILE, top + y * TILE, TILE, square);
            }
        }
    }

    /// Numbers the columns and the rows of a grid whose corner is at `(left, top)`.
    pub(super) fn coordinates(
        &mut self,
        (left, top): (u32, u32),
        (columns, rows): (usize, usize),
        tile: u32,
    ) {
        for x in 0..columns as u32 {
            self.centred_text(left + x * tile + tile / 2, top - 6, NUMBER_SIZE, x.to_string());
        }
        for y in 0..rows as u32 {
            self.centred_text(
                left - GUTTER / 2,
                top + y * tile + tile / 2 + 4,
                NUMBER_SIZE,
                y.to_string(),
            );
        }
    }
}
