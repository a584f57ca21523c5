//! What a player is told of a search or a check, in a form that is the same for every puzzle.
//!
//! Each puzzle's `report` module makes a [`Report`]. A command or a page only shows it.

use std::fmt;

use serde::Serialize;
use serde_json::Value;

use crate::figures::figure;
use crate::scene::Scene;

/// What compares two answers to one problem: a score, and a figure that breaks ties. Greater is better in both.
pub type Score = [f64; 2];

/// The answer to a report's question: was it solved, is it stable, is it valid?
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Verdict {
    /// It was, or is.
    Yes,
    /// It was not, or is not.
    No,
    /// The work was stopped before it could tell.
    #[default]
    Unknown,
}

impl From<bool> for Verdict {
    fn from(is_yes: bool) -> Self {
        if is_yes { Self::Yes } else { Self::No }
    }
}

/// A number that a player plans by.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Figure {
    /// What it measures, such as "Output".
    pub name: String,
    /// The number, unrounded.
    pub value: f64,
    /// What follows the number, such as "EU/t". It may be empty.
    pub unit: String,
}

impl Figure {
    /// `value` of `unit`.
    pub fn new(name: impl Into<String>, value: f64, unit: impl Into<String>) -> Self {
        Self { name: name.into(), value, unit: unit.into() }
    }
}

/// Such as `Output: 1,046,400 EU/t`.
impl fmt::Display for Figure {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(format!("{}: {} {}", self.name, figure(self.value), self.unit).trim_end())
    }
}

/// A result, in each form in which it may be shown. Its texts are plain text, and may quote a user's.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// Yes or no.
    pub verdict: Verdict,
    /// The main numbers, the most important first. The sentences give them too.
    pub figures: Vec<Figure>,
    /// The result in whole sentences, the headline first.
    pub sentences: Vec<String>,
    /// What was skipped in the input, or is in doubt. They are shown apart, and are in no picture.
    pub warnings: Vec<String>,
    /// What to draw. Its own captions only explain the drawing.
    pub scene: Scene,
    /// For each tile of the scene, row by row, its own figures. Only a reactor's check has them.
    pub details: Vec<Vec<Figure>>,
    /// The answer as the puzzle's reader takes it back, if a search has found one.
    pub answer: Option<String>,
    /// The result for programs, with the keys of the command's `--json`.
    pub json: Value,
}

impl Report {
    /// A report that has yet to get its figures and sentences.
    pub fn new(verdict: impl Into<Verdict>, scene: Scene, json: Value) -> Self {
        Self { verdict: verdict.into(), scene, json, ..Self::default() }
    }

    /// The scene with the sentences after its captions, to draw as SVG, PNG or terminal cells.
    pub fn picture(&self) -> Scene {
        let mut scene = self.scene.clone();
        scene.captions.extend_from_slice(&self.sentences);
        scene
    }

    /// As [`picture`](Self::picture), without a copy of the scene.
    pub fn into_picture(mut self) -> Scene {
        self.scene.captions.append(&mut self.sentences);
        self.scene
    }
}

/// Its picture as plain text.
impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.picture().fmt(out)
    }
}
