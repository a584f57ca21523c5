//! What to draw, as plain data.

use std::fmt;

/// A colour in sRGB.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Colour(pub u8, pub u8, pub u8);

/// As in CSS: `#0072b2`.
impl fmt::Display for Colour {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(red, green, blue) = self;
        write!(out, "#{red:02x}{green:02x}{blue:02x}")
    }
}

/// The background of every picture.
pub const PAPER: Colour = Colour(0xff, 0xff, 0xff);

/// For lines and letters that matter.
pub const INK: Colour = Colour(0x30, 0x36, 0x40);
/// For lines and letters in the background.
pub const FAINT: Colour = Colour(0xc4, 0xc9, 0xd0);
/// For what is wrong.
pub const ALARM: Colour = Colour(0xe0, 0x00, 0x20);

/// Okabe and Ito's colours, which the colour-blind can tell apart, and a grey.
pub const PALETTE: [Colour; 8] = [
    Colour(0x00, 0x72, 0xb2),
    Colour(0xd5, 0x5e, 0x00),
    Colour(0x00, 0x9e, 0x73),
    Colour(0xcc, 0x79, 0xa7),
    Colour(0xe6, 0x9f, 0x00),
    Colour(0x56, 0xb4, 0xe9),
    Colour(0x00, 0x00, 0x00),
    Colour(0x99, 0x99, 0x99),
];

/// What a scene's squares are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Style {
    /// Each is a thing of its own, with a border, its letters and perhaps a gauge.
    #[default]
    Parts,
    /// Their characters join up into lines. A picture shows only their fills, and the scene's strokes and
    /// labels in their place. Without colour, the second characters are left out.
    Lines,
}

/// A line over the grid, with round ends; one point makes a disc. A tile is 1 wide, from (0, 0) at the top left.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Stroke {
    /// Its corners, as `(x, y)`.
    pub points: Vec<(f32, f32)>,
    /// Its colour.
    pub colour: Colour,
    /// Its width.
    pub width: f32,
}

impl Stroke {
    /// A line through `points`.
    pub fn new(points: Vec<(f32, f32)>, colour: Colour, width: f32) -> Self {
        Self { points, colour, width }
    }
}

/// A text over the grid, which is left out where it would be too small to read.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Label {
    /// Its centre, as for a [`Stroke`].
    pub at: (f32, f32),
    /// What it says.
    pub text: String,
    /// The most room that it may take across.
    pub width: f32,
}

impl Label {
    /// `text`, centred on `at`.
    pub fn new(at: (f32, f32), text: impl Into<String>, width: f32) -> Self {
        Self { at, text: text.into(), width }
    }
}

/// How one tile looks.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Square {
    /// Its background.
    pub fill: Colour,
    /// The colour of its characters on a terminal.
    pub ink: Colour,
    /// Where many squares have to be shown as one, that with the most of this stands for them.
    pub salience: u8,
    /// The character drawn on it, if any.
    pub glyph: Option<char>,
    /// What stands for it where there is no colour.
    pub plain: char,
    /// A second character, which follows both `glyph` and `plain`.
    pub second: Option<char>,
    /// A load from 0 to 1, drawn as a bar.
    pub gauge: Option<f64>,
    /// Whether something is wrong here.
    pub is_alarm: bool,
    /// Whether it is picked out, as a tile that has changed may be. Plain text does not show that.
    #[cfg_attr(feature = "serde", serde(default))]
    pub is_marked: bool,
}

impl Square {
    /// A square of one colour, which `plain` stands for where there is none.
    pub fn ground(fill: Colour, plain: char) -> Self {
        Self {
            fill,
            ink: Colour(0x26, 0x26, 0x26),
            salience: 0,
            glyph: None,
            plain,
            second: None,
            gauge: None,
            is_alarm: false,
            is_marked: false,
        }
    }

    /// A square with a character on it.
    pub fn lettered(fill: Colour, glyph: char) -> Self {
        Self { glyph: Some(glyph), ..Self::ground(fill, glyph) }
    }

    /// The same with a second character.
    #[must_use]
    pub fn followed_by(self, second: char) -> Self {
        Self { second: Some(second), ..self }
    }

    /// Sets [`ink`](Self::ink).
    #[must_use]
    pub fn with_ink(self, ink: Colour) -> Self {
        Self { ink, ..self }
    }

    /// Sets [`salience`](Self::salience).
    #[must_use]
    pub fn with_salience(self, salience: u8) -> Self {
        Self { salience, ..self }
    }

    /// Sets [`gauge`](Self::gauge).
    #[must_use]
    pub fn with_gauge(self, gauge: Option<f64>) -> Self {
        Self { gauge, ..self }
    }

    /// Sets [`is_alarm`](Self::is_alarm).
    #[must_use]
    pub fn with_alarm(self, is_alarm: bool) -> Self {
        Self { is_alarm, ..self }
    }

    /// Sets [`is_marked`](Self::is_marked).
    #[must_use]
    pub fn with_mark(self, is_marked: bool) -> Self {
        Self { is_marked, ..self }
    }
}

/// Blank paper.
impl Default for Square {
    fn default() -> Self {
        Self::ground(PAPER, ' ')
    }
}

/// One of several grids that are shown side by side, such as the levels of a building. Its columns and rows
/// are numbered from 0.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Panel {
    /// The line above it.
    pub title: String,
    /// The rows, top first.
    pub rows: Vec<Vec<Square>>,
}

impl Panel {
    /// `rows` under `title`.
    pub fn new(title: impl Into<String>, rows: Vec<Vec<Square>>) -> Self {
        Self { title: title.into(), rows }
    }

    pub(crate) fn width(&self) -> usize {
        longest(&self.rows)
    }
}

fn longest(rows: &[Vec<Square>]) -> usize {
    rows.iter().map(Vec::len).max().unwrap_or(0)
}

/// One line of a plot.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Series {
    /// What the legend calls it.
    pub name: String,
    /// Its points, as `(x, y)`, from left to right.
    pub points: Vec<(f64, f64)>,
}

impl Series {
    /// A line through `points`.
    pub fn new(name: impl Into<String>, points: Vec<(f64, f64)>) -> Self {
        Self { name: name.into(), points }
    }
}

/// One axis of a plot. Its range is that of the points.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Axis {
    /// What it measures.
    pub label: String,
    /// Whether equal distances stand for equal ratios. It then leaves out points that are not above 0.
    pub is_logarithmic: bool,
}

impl Axis {
    /// Whether `value` has a place on it: it is finite, and above 0 if the axis is logarithmic.
    pub fn shows(&self, value: f64) -> bool {
        value.is_finite() && (value > 0.0 || !self.is_logarithmic)
    }
}

/// Some lines over two axes. A picture says how many points the axes cannot show.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Plot {
    /// The horizontal axis.
    pub x: Axis,
    /// The vertical axis, whose label is the plot's title.
    pub y: Axis,
    /// The lines.
    pub series: Vec<Series>,
}

impl Plot {
    /// A plot with linear axes.
    pub fn new(x: &str, y: &str, series: Vec<Series>) -> Self {
        let axis = |label: &str| Axis { label: label.into(), is_logarithmic: false };
        Self { x: axis(x), y: axis(y), series }
    }
}

/// A picture of a grid. Its texts are plain text, which is escaped when it is drawn.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default))]
#[non_exhaustive]
pub struct Scene {
    /// The lines above the grid; the first is the title.
    pub captions: Vec<String>,
    /// The rows, top first.
    pub rows: Vec<Vec<Square>>,
    /// Whether the rows and columns are numbered from 0. Plain text leaves that out, so that it can be read back.
    pub has_coordinates: bool,
    /// What the squares are.
    pub style: Style,
    /// Lines over the grid, in the order of painting. Only pictures have them.
    pub strokes: Vec<Stroke>,
    /// Texts over those. Only pictures have them.
    pub labels: Vec<Label>,
    /// Grids with coordinates, under the rows or in their place.
    pub panels: Vec<Panel>,
    /// What the squares mean.
    pub legend: Vec<(Square, String)>,
    /// The plots under the legend.
    pub plots: Vec<Plot>,
}

impl Scene {
    /// A grid of [parts](Style::Parts), and nothing else.
    pub fn new(rows: Vec<Vec<Square>>) -> Self {
        Self { rows, ..Self::default() }
    }

    /// Sets [`style`](Self::style).
    #[must_use]
    pub fn with_style(self, style: Style) -> Self {
        Self { style, ..self }
    }

    /// Sets [`has_coordinates`](Self::has_coordinates).
    #[must_use]
    pub fn with_coordinates(self) -> Self {
        Self { has_coordinates: true, ..self }
    }

    /// Sets [`legend`](Self::legend).
    #[must_use]
    pub fn with_legend(self, legend: impl IntoIterator<Item = (Square, String)>) -> Self {
        Self { legend: legend.into_iter().collect(), ..self }
    }

    pub(crate) fn width(&self) -> usize {
        longest(&self.rows)
    }
}
