//! Shrinks a scene to a terminal.

use crate::{Scene, Square, Style};

impl Scene {
    /// Makes a grid of [lines](Style::Lines) at most `width` by `height` characters, by showing the most
    /// salient square of each block. Parts cannot be summed up that way, so they are left as they are.
    pub fn shrink_to(&mut self, width: usize, height: usize) {
        let (columns, rows) = (self.width(), self.rows.len());
        let block = (2 * columns).div_ceil(width.max(2)).max(rows.div_ceil(height.max(1)));
        if self.style != Style::Lines || block <= 1 {
            return;
        }
        let most_salient = |band: &[Vec<Square>], x: usize| {
            let squares = band.iter().flat_map(|row| row.iter().skip(x).take(block));
            squares.max_by_key(|square| square.salience).copied()
        };
        let shrink = |band: &[Vec<Square>]| {
            (0..columns).step_by(block).filter_map(|x| most_salient(band, x)).collect()
        };
        self.rows = self.rows.chunks(block).map(shrink).collect();
        self.captions.push(format!("Each square stands for {block} x {block} cells."));
    }
}
