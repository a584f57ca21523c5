#![doc = include_str!("../README.md")]
#![warn(missing_debug_implementations)]

mod escape;
pub mod figures;
mod fit;
#[cfg(feature = "png")]
mod png;
mod scale;
mod scene;
mod sheet;
mod svg;
mod terminal;

pub use self::escape::{is_unprintable, printable};
#[cfg(feature = "png")]
pub use self::png::PngError;
pub use self::scene::{
    ALARM, Axis, Colour, FAINT, INK, Label, PALETTE, PAPER, Panel, Plot, Scene, Series, Square,
    Stroke, Style,
};
