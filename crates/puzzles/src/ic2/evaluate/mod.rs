//! The one-step evaluator, after Ebert, *Optimal Layout for a Component Grid* (Cal Poly, 2017).
//!
//! Over one period of a stable design all heat made is vented, and no link carries more than its limit.
//! So a design whose heat has no such flow is not stable. Vents draw from the hull greedily, which is
//! worked out exactly unless an exchanger works on the hull too.

mod board;
mod catalogue;
pub(super) mod incremental;
mod loads;
mod network;
mod objective;
mod overflow;
pub(super) mod space;
#[cfg(test)]
mod tests;

use std::fmt;

use fearless_simd::{Level, dispatch};

use self::board::Board;
use self::catalogue::{Catalogue, Conditions, class};
use self::loads::{Clock, Loads};
use self::network::{FlowScratch, Hull};
use super::rules::design::Layout;
use super::rules::{Pack, Role, Rules};

/// What one step can tell about a layout that is always on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Estimate {
    /// Its heat has somewhere to go. Only the endless run can say that it is stable.
    Accept,
    /// It is not stable, from any heat, in EU or fluid mode.
    Reject,
}

/// Judges layouts without running them, in under a microsecond. Once warm it allocates nothing.
#[derive(Clone)]
pub struct Evaluator {
    catalogue: Catalogue,
    rules: Rules,
    flow: FlowScratch,
    level: Level,
}

impl fmt::Debug for Evaluator {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Evaluator").field("rules", &self.rules).finish_non_exhaustive()
    }
}

impl Evaluator {
    /// Builds the tables for one pack and one set of rules.
    pub fn new(pack: &Pack, rules: Rules) -> Self {
        let conditions = Conditions { pack, rules: &[rules], is_fluid: false, hull_share: 0.0 };
        Self {
            catalogue: Catalogue::new(conditions),
            rules,
            flow: FlowScratch::default(),
            level: Level::new(),
        }
    }

    /// Judges `layout` from scratch.
    pub fn evaluate(&mut self, layout: &Layout) -> Estimate {
        dispatch!(self.level, _ => self.estimate(layout))
    }

    #[inline(always)]
    fn estimate(&mut self, layout: &Layout) -> Estimate {
        let (catalogue, clock, is_game) =
            (&self.catalogue, Clock::ALWAYS_ON, self.rules == Rules::Game);
        // The game's condensators stop being stores once full, which no one network describes.
        if is_game && layout.parts().any(|part| part.role() == Role::Condensator) {
            return Estimate::Accept;
        }
        let board = &Board::untallied(catalogue, layout);
        let mut loads = Loads::of(catalogue, board, clock);
        let mut vents = board.sets[class::DRAWS];
        if board.sets[class::HULL_EXCHANGER] == 0 {
            loads.draw_from_cold(catalogue, board, clock);
            vents = 0;
        }
        let hull = Hull { heat: loads.hull, vents, may_be_refilled: is_game };
        if self.flow.is_feasible(catalogue, board, &loads.surplus(board, clock), hull, 1.0) {
            Estimate::Accept
        } else {
            Estimate::Reject
        }
    }
}
