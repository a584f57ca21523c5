//! A scene as lines of text.

use std::fmt;

use crate::{Colour, Panel, Scene, Square, Style, is_unprintable, printable};

const GAUGE: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
/// The legend and the panels wrap at this column.
const WIDTH: usize = 80;
/// The room for the numbers of a panel's rows.
const GUTTER: usize = 4;

/// The nearest of the 6 x 6 x 6 colours that nearly every terminal has.
fn palette_index(Colour(red, green, blue): Colour) -> u8 {
    let level = |value: u8| if value < 48 { 0 } else { (value.max(75) - 35) / 40 };
    16 + 36 * level(red) + 6 * level(green) + level(blue)
}

/// `text` in the square's colours, or bold white on red if something is wrong there. A marked one is underlined.
fn painted(square: &Square, text: &str) -> String {
    if square.is_alarm {
        return format!("\x1b[37m\x1b[48;5;160m\x1b[1m{text}\x1b[0m");
    }
    let [ink, fill] = [square.ink, square.fill].map(palette_index);
    let underline = if square.is_marked { "\x1b[4m" } else { "" };
    format!("\x1b[38;5;{ink}m\x1b[48;5;{fill}m{underline}{text}\x1b[0m")
}

/// How squares become text.
#[derive(Clone, Copy)]
struct Pen {
    style: Style,
    in_colour: bool,
}

impl Pen {
    /// The square's characters. In colour they are at least two, which is about square.
    fn characters(self, square: &Square) -> String {
        let shown = |glyph: Option<char>| glyph.filter(|&it| !is_unprintable(it)).unwrap_or(' ');
        match (self.in_colour, self.style, square.second) {
            (true, Style::Lines, second) => String::from_iter([square.glyph, second].map(shown)),
            (true, _, second) => {
                let load = square.gauge.unwrap_or(0.0).clamp(0.0, 1.0);
                let mark = match (square.is_alarm, square.is_marked && square.gauge.is_none()) {
                    (true, _) => '!',
                    (_, true) => '*',
                    _ => GAUGE[(load * 8.0).round() as usize],
                };
                let second = second.map(|second| shown(square.glyph.and(Some(second))));
                [Some(shown(square.glyph)), second, Some(mark)].into_iter().flatten().collect()
            }
            (false, Style::Parts, Some(second)) => printable(&format!("{}{second} ", square.plain)),
            (false, ..) => printable(&square.plain.to_string()),
        }
    }

    fn square(self, square: &Square) -> String {
        let characters = self.characters(square);
        if self.in_colour { painted(square, &characters) } else { characters }
    }

    fn row(self, row: &[Square]) -> String {
        row.iter().map(|square| self.square(square)).collect()
    }

    fn width(self, squares: &[Square]) -> usize {
        squares.iter().map(|square| self.characters(square).chars().count()).sum()
    }

    /// The title, the last digit of each column's number, and the numbered rows, each with its width.
    fn panel(self, panel: &Panel) -> Vec<(String, usize)> {
        let widest = panel.rows.iter().max_by_key(|row| row.len()).into_iter().flatten();
        let digit =
            |(x, &square): (usize, &Square)| format!("{:<1$}", x % 10, self.width(&[square]));
        let heading = [printable(&panel.title), widest.enumerate().map(digit).collect()];
        let heading =
            heading.map(|text| (format!("{:GUTTER$}{text}", ""), GUTTER + text.chars().count()));
        let rows = panel.rows.iter().enumerate().map(|(y, row)| {
            (format!("{y:>0$} {1}", GUTTER - 1, self.row(row)), GUTTER + self.width(row))
        });
        heading.into_iter().chain(rows).collect()
    }

    fn panels(self, panels: &[Panel]) -> Vec<String> {
        let panels: Vec<_> = panels.iter().map(|panel| self.panel(panel)).collect();
        let pitch = 1 + panels.iter().flatten().map(|(_, width)| *width).max().unwrap_or(0);
        let mut lines = Vec::new();
        for band in panels.chunks((WIDTH / pitch).max(1)) {
            for y in 0..band.iter().map(Vec::len).max().unwrap_or(0) {
                let pieces = band.iter().map(|panel| {
                    let (text, width) = panel.get(y).cloned().unwrap_or_default();
                    text + &" ".repeat(pitch - width)
                });
                lines.push(pieces.collect::<String>().trim_end().into());
            }
            lines.push(String::new());
        }
        lines
    }

    fn legend(self, legend: &[(Square, String)]) -> Vec<String> {
        let longest = legend.iter().map(|(_, text)| text.chars().count() + 1).max();
        let width = longest.unwrap_or(0).clamp(23, WIDTH);
        let shown = legend.iter().filter(|(square, _)| self.in_colour || square.plain != ' ');
        let entries = shown.map(|(square, text)| {
            format!("{} {:width$}", self.square(square).trim_end(), printable(text))
        });
        let entries: Vec<String> = entries.collect();
        let lines = entries.chunks((WIDTH / (width + 3)).max(1));
        let lines = lines.map(|line| line.concat().trim_end().into());
        lines.chain((!entries.is_empty()).then(String::new)).collect()
    }
}

impl Scene {
    /// The grid, the panels, the legend and then the captions, for a terminal. Colour is ANSI's, of 256.
    /// Without it, each square is its [`plain`](Square::plain) character.
    pub fn to_lines(&self, in_colour: bool) -> Vec<String> {
        let pen = Pen { style: self.style, in_colour };
        let mut lines: Vec<String> = if self.has_coordinates && in_colour {
            let numbered = pen.panel(&Panel::new("", self.rows.clone()));
            numbered.into_iter().skip(1).map(|(line, _)| line).collect()
        } else {
            self.rows.iter().map(|row| pen.row(row)).collect()
        };
        if !lines.is_empty() {
            lines.push(String::new());
        }
        lines.extend(pen.panels(&self.panels));
        lines.extend(pen.legend(&self.legend));
        lines.extend(self.captions.iter().map(|caption| printable(caption)));
        lines
    }
}

/// Its [lines](Scene::to_lines) without colour.
impl fmt::Display for Scene {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.to_lines(false).join("\n"))
    }
}
