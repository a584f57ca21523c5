//! An embedding for Graphviz.

use crate::refraction::referee::Layout;
use crate::refraction::rules::{Kind, Task};
use crate::text::printable;

fn quoted(text: &str) -> String {
    format!("\"{}\"", printable(text).replace('\\', "\\\\").replace('"', "\\\""))
}

/// A `digraph` for `neato`, with each piece pinned to its steps on axes 0 and 1. Any further axes make
/// layers, side by side. Blockers are squares, and names that start with `x` are grey.
pub fn write_dot(task: &Task, layout: &Layout) -> String {
    let (pieces, layers) = (task.mission.pieces(), layout.layers());
    let mut dot = String::from(
        "digraph embedding {\n  node [shape=circle, fixedsize=true, width=0.7, fontsize=10];\n",
    );
    for (piece, cell) in
        pieces.iter().zip(&layout.cells).filter_map(|(piece, cell)| Some((piece, (*cell)?)))
    {
        let layer = layers.partition_point(|layer| layer[..] < cell[2..]) as u64;
        let x = u64::from(cell[0]) + layer * (u64::from(task.grid.width()) + 1);
        let shape = if piece.kind == Kind::Blocker { ", shape=square" } else { "" };
        let colour =
            if piece.name.starts_with('x') { ", style=filled, fillcolor=grey" } else { "" };
        // Graphviz would read `&lt;` in a label as `<`.
        let label = piece
            .name
            .contains('&')
            .then(|| format!(", label={}", quoted(&piece.name.replace('&', "&amp;"))));
        let (name, label) = (quoted(&piece.name), label.unwrap_or_default());
        dot += &format!("  {name} [pos=\"{x},{}!\"{shape}{colour}{label}];\n", cell[1]);
    }
    for &(from, to) in task.mission.edges() {
        dot += &format!("  {} -> {};\n", quoted(&pieces[from].name), quoted(&pieces[to].name));
    }
    dot + "}\n"
}
