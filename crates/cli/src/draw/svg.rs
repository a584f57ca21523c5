//! A sheet as SVG.

use gridsmith_puzzles::scene::Colour;

use super::sheet::{Mark, Sheet};

fn hex(Colour(red, green, blue): Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

pub fn encode(Sheet { width, height, marks }: &Sheet) -> String {
    let elements = marks.iter().map(|mark| match mark {
        Mark::Rectangle { x, y, width, height, colour } => {
            format!(
                "<rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" fill=\"{}\"/>\n",
                hex(*colour)
            )
        }
        Mark::Line { points, width, colour } => {
            // The repeated first point makes a disc of a lone one.
            let points = points.iter().take(1).chain(points);
            let points: Vec<String> = points.map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
            let (points, colour) = (points.join(" "), hex(*colour));
            format!(
                "<polyline points=\"{points}\" stroke=\"{colour}\" stroke-width=\"{width:.2}\"/>\n"
            )
        }
        Mark::Text { x, y, size, colour, text } => {
            let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
            format!(
                "<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\" fill=\"{}\">{text}</text>\n",
                hex(*colour)
            )
        }
    });
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" font-family=\"DejaVu Sans Mono, Menlo, Consolas, monospace\" \
         fill=\"none\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n\
         <style>rect {{ shape-rendering: crispEdges }}</style>\n{}</svg>\n",
        elements.collect::<String>()
    )
}
