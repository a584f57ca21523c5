//! A scene as lines of text.

use console::{Term, style};
use gridsmith_puzzles::scene::{Colour, Scene, Square, Style};
use gridsmith_puzzles::text::printable;

const GAUGE: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

pub fn has_colour(terminal: &Term) -> bool {
    let is_set = |name, to: fn(&str) -> bool| std::env::var(name).is_ok_and(|value| to(&value));
    terminal.is_term()
        && !is_set("NO_COLOR", |value| !value.is_empty())
        && !is_set("TERM", |value| value == "dumb")
}

/// The nearest of the 6 x 6 x 6 colours that nearly every terminal has.
fn palette_index(Colour(red, green, blue): Colour) -> u8 {
    let level = |value: u8| if value < 48 { 0 } else { (value.max(75) - 35) / 40 };
    16 + 36 * level(red) + 6 * level(green) + level(blue)
}

/// Two columns that join up with their neighbours.
fn line_cell(square: &Square) -> String {
    let glyphs =
        [square.glyph, square.second].map(|it| it.filter(|it| !it.is_control()).unwrap_or(' '));
    let cell = style(String::from_iter(glyphs)).force_styling(true);
    let plain = |cell: console::StyledObject<_>| {
        cell.color256(palette_index(square.ink)).on_color256(palette_index(square.fill))
    };
    if square.is_alarm { cell.white().bold().on_color256(160) } else { plain(cell) }.to_string()
}

/// The glyph, then its gauge: two columns, which is about square, unless there is a second glyph.
fn cell(square: &Square) -> String {
    let glyphs =
        [square.glyph].into_iter().chain(square.second.map(|it| square.glyph.and(Some(it))));
    let glyph: String = glyphs.map(|it| it.filter(|it| !it.is_control()).unwrap_or(' ')).collect();
    let cell = if square.is_alarm {
        style(format!("{glyph}!")).white().bold().on_color256(160)
    } else {
        let gauge = GAUGE[(square.gauge.unwrap_or(0.0).clamp(0.0, 1.0) * 8.0).round() as usize];
        style(format!("{glyph}{gauge}"))
            .color256(palette_index(square.ink))
            .on_color256(palette_index(square.fill))
    };
    cell.force_styling(true).to_string()
}

/// The grid, the legend, then the captions. Without colour the grid is in the form that `check` reads.
pub fn terminal(scene: &Scene, in_colour: bool) -> Vec<String> {
    let draw = |square: &Square| match square.second {
        _ if in_colour && scene.style == Style::Lines => line_cell(square),
        _ if in_colour => cell(square),
        Some(second) if scene.style != Style::Lines => {
            printable(&format!("{}{second} ", square.plain))
        }
        _ => printable(&square.plain.to_string()),
    };
    let mut lines: Vec<String> =
        scene.rows.iter().map(|row| row.iter().map(draw).collect()).collect();
    let longest = scene.legend.iter().map(|(_, text)| text.chars().count() + 1).max();
    let width = longest.unwrap_or(0).max(23);
    if !lines.is_empty() {
        lines.push(String::new());
    }
    let legend: Vec<_> =
        scene.legend.iter().filter(|(square, _)| in_colour || square.plain != ' ').collect();
    for entries in legend.chunks((80 / (width + 3)).max(1)) {
        let entries = entries.iter().map(|(square, text)| {
            format!("{} {:width$}", draw(square).trim_end(), printable(text))
        });
        lines.push(entries.collect::<String>().trim_end().into());
    }
    if !legend.is_empty() {
        lines.push(String::new());
    }
    lines.extend(scene.captions.iter().map(|caption| printable(caption)));
    lines
}
