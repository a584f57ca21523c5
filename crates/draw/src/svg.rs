//! A scene as SVG.

use crate::Scene;
use crate::sheet::{Mark, Sheet};

fn element(mark: &Mark) -> String {
    match mark {
        Mark::Rectangle { x, y, width, height, colour } => format!(
            "<rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" fill=\"{colour}\"/>\n"
        ),
        Mark::Line { points, width, colour } => {
            // The repeated first point makes a disc of a lone one.
            let points = points.iter().take(1).chain(points);
            let points =
                points.map(|(x, y)| format!("{x:.1},{y:.1}")).collect::<Vec<_>>().join(" ");
            format!(
                "<polyline points=\"{points}\" stroke=\"{colour}\" stroke-width=\"{width:.2}\"/>\n"
            )
        }
        Mark::Text { x, y, size, colour, text } => {
            let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
            format!(
                "<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\" fill=\"{colour}\">{text}</text>\n"
            )
        }
    }
}

impl Scene {
    /// The picture as an SVG document, which has no script and refers to no other file.
    pub fn to_svg(&self) -> String {
        let Sheet { width, height, marks } = Sheet::of(self);
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" font-family=\"DejaVu Sans Mono, Menlo, Consolas, monospace\" \
             fill=\"none\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n\
             <style>rect {{ shape-rendering: crispEdges }}</style>\n{}</svg>\n",
            marks.iter().map(element).collect::<String>()
        )
    }
}
