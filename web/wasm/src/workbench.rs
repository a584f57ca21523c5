//! What the three puzzles share in which a player paints parts on a grid.

use gridsmith_puzzles::report;
use gridsmith_puzzles::scene::{self, Colour, Scene, Series, Square};
use gridsmith_puzzles::text::tidy;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::json::{Result, ensure_size, reply, to_json, unknown};
use crate::puzzle::Puzzle;
use crate::report::{Figure, Report, figures};

/// The id of a tile with nothing on it.
pub const EMPTY: &str = ".";

#[derive(Clone, Serialize, Deserialize)]
pub struct Design<Options> {
    pub options: Options,
    /// A part's id for each tile, or no ids at all.
    pub tiles: Vec<String>,
    pub locked: Vec<usize>,
}

impl<Options> Design<Options> {
    pub fn blank(options: Options) -> Self {
        Self { options, tiles: Vec::new(), locked: Vec::new() }
    }

    /// The id on each tile of a board that has `count`.
    pub fn ids(&self, count: usize) -> Result<impl Iterator<Item = &str>> {
        let given = self.tiles.len();
        if given != 0 && given != count {
            return Err(format!("the design has {given} tiles, but the board has {count}").into());
        }
        Ok((0..count).map(|tile| self.tiles.get(tile).map_or(EMPTY, String::as_str)))
    }

    pub fn is_blank(&self) -> bool {
        self.tiles.iter().all(|id| id == EMPTY)
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Part {
    pub id: String,
    pub name: String,
    pub role: String,
    pub colour: String,
    pub facing: Option<usize>,
    pub is_offered: bool,
    pub numbers: Vec<Figure>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Ground {
    name: String,
    colour: String,
    is_buildable: bool,
}

impl Ground {
    pub fn new(name: &str, colour: Colour, is_buildable: bool) -> Self {
        Self { name: name.into(), colour: colour.to_string(), is_buildable }
    }
}

#[derive(Serialize)]
pub struct Board<Own> {
    pub title: String,
    pub width: usize,
    pub height: usize,
    pub levels: usize,
    pub grounds: Vec<Ground>,
    /// For each tile, its place among `grounds`.
    pub ground: Vec<usize>,
    pub palette: Vec<Part>,
    /// The puzzle's own choices.
    #[serde(flatten)]
    pub own: Own,
}

#[derive(Serialize)]
pub struct Count {
    pub id: String,
    pub name: String,
    pub count: usize,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Plot {
    x_label: String,
    y_label: String,
    series: Vec<Series>,
}

impl From<scene::Plot> for Plot {
    fn from(plot: scene::Plot) -> Self {
        Self { x_label: plot.x.label, y_label: plot.y.label, series: plot.series }
    }
}

#[derive(Serialize)]
pub struct Checked {
    report: Report,
    pub loads: Vec<Option<f64>>,
    details: Vec<Vec<Figure>>,
    alarms: Vec<usize>,
    parts: Vec<Count>,
    plots: Vec<Plot>,
}

/// One for each tile, level by level.
fn squares(scene: &Scene) -> impl Iterator<Item = &Square> {
    scene.rows.iter().chain(scene.panels.iter().flat_map(|level| &level.rows)).flatten()
}

impl Checked {
    pub fn new(mut report: report::Report, parts: Vec<Count>) -> Self {
        let scene = std::mem::take(&mut report.scene);
        let alarms = squares(&scene).enumerate().filter(|(_, square)| square.is_alarm);
        Self {
            loads: squares(&scene).map(|square| square.gauge).collect(),
            alarms: alarms.map(|(tile, _)| tile).collect(),
            details: report.details.drain(..).map(figures).collect(),
            plots: scene.plots.into_iter().map(Plot::from).collect(),
            report: report.into(),
            parts,
        }
    }
}

#[derive(Serialize)]
struct Answer<Options> {
    report: Report,
    design: Option<Design<Options>>,
}

/// The JSON of a search's report, and of the design that it has found.
pub fn answer<O: Serialize>(report: report::Report, design: Option<Design<O>>) -> Result<String> {
    to_json(Answer { report: report.into(), design })
}

#[derive(Serialize)]
pub struct Opened<Options> {
    pub design: Design<Options>,
    pub warnings: Vec<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Export {
    name: &'static str,
    file_name: &'static str,
    text: String,
    /// Why there is no text.
    refusal: Option<String>,
}

impl Export {
    pub fn new(name: &'static str, file_name: &'static str, text: String) -> Self {
        Self { name, file_name, text, refusal: None }
    }

    pub fn refused(name: &'static str, file_name: &'static str, why: String) -> Self {
        Self { name, file_name, text: String::new(), refusal: Some(why) }
    }

    pub fn list_of_parts(parts: &[Count]) -> Self {
        let lines = parts.iter().map(|it| format!("{} x {}\n", it.count, it.name));
        Self::new("List of parts", "parts.txt", lines.collect())
    }
}

pub trait Workbench: Puzzle {
    type Options: Serialize + DeserializeOwned;

    /// Reads a text that has been tidied.
    fn open(text: &str, current: Design<Self::Options>) -> Result<Opened<Self::Options>>;

    fn board(options: Self::Options) -> Result<impl Serialize>;

    fn exports(design: Design<Self::Options>) -> Result<Vec<Export>>;
}

/// Runs one of a [`Workbench`]'s methods.
pub fn call<W: Workbench>(method: &str, argument: &[u8]) -> Result<String> {
    match method {
        "open" => reply(argument, |(text, current): (String, _)| {
            ensure_size(text.as_bytes(), W::MEBIBYTES)?;
            W::open(&tidy(&text), current)
        }),
        "board" => reply(argument, W::board),
        "exports" => reply(argument, W::exports),
        _ => Err(unknown(method)),
    }
}
