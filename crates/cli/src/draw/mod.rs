//! Where a scene is drawn: in a file of the kind that its name asks for, or on a terminal.

use std::path::Path;

use anyhow::{Context, Result};
use console::Term;
use gridsmith_puzzles::scene::Scene;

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
    let bytes = match Format::of(path).context("a picture's name must end in .svg or .png")? {
        Format::Svg => scene.to_svg().into_bytes(),
        Format::Png => scene.to_png().with_context(|| output::cannot_write(path))?,
    };
    output::replace(path, &bytes)
}

pub fn has_colour(terminal: &Term) -> bool {
    let is_set = |name, to: fn(&str) -> bool| std::env::var(name).is_ok_and(|value| to(&value));
    terminal.is_term()
        && !is_set("NO_COLOR", |value| !value.is_empty())
        && !is_set("TERM", |value| value == "dumb")
}
