//! Turns any scene into terminal cells, SVG or PNG.

mod fit;
mod plot;
mod png;
mod sheet;
mod svg;
mod terminal;

use std::path::Path;

use anyhow::{Context, Result};
use gridsmith_puzzles::scene::Scene;

pub use self::fit::fit;
use self::sheet::Sheet;
pub use self::terminal::{has_colour, terminal};
use crate::files::output;

/// A kind of picture file.
#[derive(Clone, Copy)]
pub enum Format {
    Svg,
    Png,
}

impl Format {
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "svg" => Some(Self::Svg),
            "png" => Some(Self::Png),
            _ => None,
        }
    }
}

/// Draws `scene` in the format that the file's name asks for.
pub fn picture(path: &Path, scene: &Scene) -> Result<()> {
    let sheet = Sheet::of(scene);
    let bytes = match Format::of(path).context("a picture's name must end in .svg or .png")? {
        Format::Svg => svg::encode(&sheet).into_bytes(),
        Format::Png => png::encode(&sheet)?,
    };
    output::replace(path, &bytes)
}
