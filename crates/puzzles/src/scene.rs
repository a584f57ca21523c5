//! What to draw, as plain data. The command turns any scene into terminal cells, SVG or PNG.

/// A colour in sRGB.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub u8, pub u8, pub u8);

/// How one tile looks.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Square {
    /// Its background.
    pub fill: Colour,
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
}

impl Square {
    /// A square of one colour, which `plain` stands for where there is none.
    pub fn ground(fill: Colour, plain: char) -> Self {
        Self { fill, glyph: None, plain, second: None, gauge: None, is_alarm: false }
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
}

/// One line of a plot.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Series {
    /// What the legend calls it.
    pub name: String,
    /// Its points, as `(x, y)`, from left to right.
    pub points: Vec<(f64, f64)>,
}

/// One axis of a plot. Its range is that of the points.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Axis {
    /// What it measures.
    pub label: String,
    /// Whether equal distances stand for equal ratios. It then leaves out points that are not above 0.
    pub is_logarithmic: bool,
}

/// Some lines over two axes.
#[derive(Clone, Debug, Default, PartialEq)]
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

/// A picture of a grid. Its texts are plain text, which whoever draws them must escape.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Scene {
    /// The lines above the grid; the first is the title.
    pub captions: Vec<String>,
    /// The rows, top first.
    pub rows: Vec<Vec<Square>>,
    /// What the squares mean.
    pub legend: Vec<(Square, String)>,
    /// The plots under the legend.
    pub plots: Vec<Plot>,
}
