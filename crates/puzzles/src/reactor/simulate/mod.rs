//! The tuned tick that the search runs: it carries a layout's steady state along, and ticks several
//! changed layouts at once, only near the change.
//!
//! - [`Model`] is the scenario as flat tables of `f32`, in units of one tile's share of the power.
//! - [`Plant`] is a layout with what follows from it without ticking, kept up to date as it changes,
//!   and its heat and water.
//! - [`Window`] gathers the tiles around some changes, one change to a vector lane, and ticks them.
//!
//! Cells here never rest, and heat over a part's limit is clipped and counted, not exploded.

mod lanes;
mod model;
mod plant;
mod pools;
mod scatter;
mod slots;
#[cfg(test)]
mod tests;
mod tick;
mod window;

pub(super) use super::rules::flag;
pub(super) use lanes::{LANES, Scalar, Wide};
pub(super) use model::{Around, Kind, Model, Site};
pub(super) use plant::{Patch, Plant, State, Totals};
pub(super) use pools::Overload;
pub(super) use tick::{Pace, Readings};
pub(super) use window::{Extent, Window};
