//! What to draw, as plain data, and how to draw it as terminal cells, SVG or PNG. All of it is
//! [`gridsmith_draw`]'s.

#[cfg(feature = "png")]
pub use gridsmith_draw::PngError;
pub use gridsmith_draw::{
    ALARM, Axis, Colour, FAINT, INK, Label, PALETTE, PAPER, Panel, Plot, Scene, Series, Square,
    Stroke, Style,
};
