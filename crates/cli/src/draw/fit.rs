//! Shrinks a scene to a terminal.

use gridsmith_puzzles::scene::{Scene, Square, Style};

/// Makes the grid at most `width` by `height` characters, by showing the most salient square of each block.
/// Parts cannot be summed up that way, so they are left as they are.
pub fn fit(scene: &mut Scene, width: usize, height: usize) {
    let (columns, rows) = (scene.rows.iter().map(Vec::len).max().unwrap_or(0), scene.rows.len());
    let block = (2 * columns).div_ceil(width.max(2)).max(rows.div_ceil(height.max(1)));
    if scene.style != Style::Lines || block <= 1 {
        return;
    }
    let most_salient = |band: &[Vec<Square>], x: usize| {
        band.iter()
            .flat_map(|row| row.iter().skip(x).take(block))
            .max_by_key(|square| square.salience)
            .copied()
    };
    let shrink = |band: &[Vec<Square>]| {
        (0..columns).step_by(block).filter_map(|x| most_salient(band, x)).collect()
    };
    scene.rows = scene.rows.chunks(block).map(shrink).collect();
    scene.captions.push(format!("Each square stands for {block} x {block} cells."));
}
