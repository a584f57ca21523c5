//! The tuned tick that the search runs: it carries a layout's steady state along, and ticks several
//! changed layouts at once, only near the change.
//!
//! - [`Model`] is the scenario as flat tables of `f32`, in units of one tile's share of the power.
//! - [`Economy`] says what a layout is worth by the goal, and [`Ledger`] keeps the sums for that.
//! - [`Plant`] is a layout with what follows from it without ticking, kept up to date as it changes,
//!   and its heat and water.
//! - [`Window`] gathers the tiles around some changes, one change to a vector lane, and ticks them.
//! - [`Simulator`] settles and measures a plant as a whole, and judges batches of moves on it.
//!
//! Cells here never rest, and heat over a part's limit is clipped and counted, not exploded.

mod batch;
mod economy;
mod kind;
mod lanes;
mod ledger;
mod model;
mod objective;
mod plant;
mod pools;
mod scatter;
mod slots;
mod steady;
#[cfg(test)]
mod tests;
mod tick;
mod weighting;
mod window;

use economy::Economy;
use lanes::{LANES, Scalar, Wide};
use plant::{Patch, State, Totals};
use pools::Overload;
use tick::{Pace, Readings};
use window::{Extent, Window};

pub(super) use self::economy::{Accounts, Outlook};
pub(super) use self::kind::{Change, Kind, Site};
pub(super) use self::ledger::Ledger;
pub(super) use self::model::Model;
pub(super) use self::objective::Objective;
pub(super) use self::plant::Plant;
pub(super) use self::steady::{Levels, Metrics, Simulator};
pub(super) use super::rules::flag;
