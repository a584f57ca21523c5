//! The one-step evaluator, after Ebert, *Optimal Layout for a Component Grid* (Cal Poly, 2017).
//!
//! Over one period of a stable design all heat made is vented, and no link carries more than its limit.
//! So a design whose heat has no such flow is not stable. Vents draw from the hull greedily, which is
//! worked out exactly unless an exchanger trades with the hull too.

pub(super) mod board;
pub(super) mod catalogue;
pub(super) mod loads;
pub(super) mod trade;

use fearless_simd::{Level, dispatch};

use self::board::Board;
use self::catalogue::{Catalogue, Conditions, class};
use self::loads::{Clock, Loads};
use self::trade::{Hull, Trade};
use super::rules::design::Layout;
use super::rules::{Pack, Role, Rules};

/// What one step can tell about a layout that is always on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    trade: Trade,
    level: Level,
}

impl Evaluator {
    /// Builds the tables for one pack and one set of rules.
    pub fn new(pack: &Pack, rules: Rules) -> Self {
        let conditions = Conditions { pack, rules: &[rules], is_fluid: false, warmth: 0.0 };
        Self {
            catalogue: Catalogue::new(conditions),
            rules,
            trade: Trade::default(),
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
        if board.sets[class::TRADES_WITH_HULL] == 0 {
            loads.draw_from_cold(catalogue, board, clock);
            vents = 0;
        }
        let hull = Hull { heat: loads.hull, vents, may_be_refilled: is_game };
        if self.trade.is_feasible(catalogue, board, &loads.surplus(board, clock), hull, 1.0) {
            Estimate::Accept
        } else {
            Estimate::Reject
        }
    }
}
