//! A brief, worked into what the search's threads share.

use serde::{Deserialize, Serialize};

use super::answer::{Merit, is_swapped};
use super::compass::Compass;
use crate::ic2::evaluate::board::Board;
use crate::ic2::evaluate::catalogue::{Catalogue, Conditions};
use crate::ic2::evaluate::loads::{Clock, Loads};
use crate::ic2::rules::Regime;
use crate::ic2::rules::brief::{Brief, Goal};
use crate::ic2::rules::design::{Design, Layout, Pulse, SLOTS};
use crate::ic2::rules::{Part, Role};

/// Cost is counted in whole numbers of this many to the unit of price.
pub const COST_UNIT: f64 = 1000.0;
/// The most heat that a code can start the hull with.
const HOTTEST: i64 = 120_000;

/// A layout and how it is run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Plan {
    pub layout: Layout,
    /// The ticks on and off.
    pub pulse: (u8, u8),
    /// Whether the hull starts, and has to stay, just under its limit.
    pub is_hot: bool,
}

pub fn clock((on, off): (u8, u8)) -> Clock {
    Clock { on: on.into(), period: f32::from(on) + f32::from(off) }
}

/// The tables for a cold hull, or for a hot one.
pub struct Climate {
    pub catalogue: Catalogue,
    pub compass: Compass,
}

pub struct Problem<'a> {
    pub brief: &'a Brief,
    climates: [Climate; 2],
    /// Whether any design gains by a hot hull.
    pub likes_heat: bool,
    pub free_slots: Vec<usize>,
    /// By part.
    pub most: Vec<usize>,
    /// The moves that one child may make in this generation.
    pub effort: u64,
    /// What a design has to beat to be among the answers.
    pub floor: Merit,
    /// Whether the members' stored merits come from other numbers, and have to be proved again.
    pub has_stale_merits: bool,
}

/// The heat at which a coolant cell is swapped.
pub fn threshold(brief: &Brief, part: Part) -> i64 {
    brief.threshold(part)
}

/// The hottest that the hull may be, with `plating` added to its capacity.
pub fn preheat(brief: &Brief, plating: i64) -> i64 {
    let limit = brief.hull_limit * (crate::ic2::rules::BASE_HULL + plating) as f64;
    (limit as i64 - i64::from(limit as i64 as f64 == limit)).clamp(0, HOTTEST)
}

impl<'a> Problem<'a> {
    pub fn new(brief: &'a Brief) -> Self {
        let most: Vec<usize> = Part::all().map(|part| brief.most(part)).collect();
        let climate = |warmth: f64| {
            let (pack, rules, is_fluid) = (&brief.pack, brief.rule_sets(), brief.is_fluid);
            let mut catalogue =
                Catalogue::new(Conditions { pack, rules, is_fluid, hull_share: warmth });
            for part in Part::all() {
                let traits = &mut catalogue.traits[part.index()];
                traits.cost = (brief.cost_of(part) * COST_UNIT) as i64;
                if is_swapped(brief) && part.role() == Role::Coolant {
                    // The most that it can take in a tick and still be safe when its swap is late.
                    let room = pack[part].capacity - 1 - threshold(brief, part);
                    traits.sheds = room.max(0) / (i64::from(brief.swapping.least_slack) + 1);
                }
            }
            Climate { compass: Compass::new(brief, &catalogue), catalogue }
        };
        let has_slope = |part: Part| most[part.index()] > 0 && brief.numbers()[part].slope > 0.0;
        let is_about_output =
            matches!(brief.goal, Goal::Output | Goal::Efficiency) || brief.least_rate > 0.0;
        Self {
            brief,
            climates: [0.0, preheat(brief, 0) as f64 / crate::ic2::rules::BASE_HULL as f64]
                .map(climate),
            likes_heat: brief.goal == Goal::Breeding
                || is_about_output && Part::all().any(has_slope),
            free_slots: brief.free_slots().collect(),
            most,
            effort: 0,
            floor: Merit::NONE,
            has_stale_merits: false,
        }
    }

    pub fn climate(&self, is_hot: bool) -> &Climate {
        &self.climates[usize::from(is_hot)]
    }

    /// Puts the locked parts in, and takes out what the limits do not allow.
    pub fn conform(&self, layout: &mut Layout) {
        let (mut kept, mut counts) = (Layout::default(), [0; Part::COUNT]);
        for (&slot, &part) in &self.brief.locks {
            kept[slot] = part;
            counts[part.index()] += 1;
        }
        let mut rod = kept.parts().find(|part| part.fuel().is_some());
        for &slot in &self.free_slots {
            let mut part = layout[slot];
            if self.brief.has_one_kind_of_rod
                && part.fuel().is_some()
                && self.most[part.index()] > 0
            {
                part = *rod.get_or_insert(part);
            }
            if counts[part.index()] < self.most[part.index()] {
                counts[part.index()] += 1;
                kept[slot] = part;
            }
        }
        *layout = kept;
    }

    /// The design that a player would build for `plan`.
    pub fn design(&self, plan: &Plan) -> Design {
        let (brief, mut design) = (self.brief, Design::new(plan.layout));
        design.is_fluid = brief.is_fluid;
        if plan.pulse.1 > 0 {
            design.pulse = Some(Pulse::new(plan.pulse.0.into(), plan.pulse.1.into()));
        }
        if plan.is_hot {
            let (catalogue, once) = (&self.climate(true).catalogue, Clock::ALWAYS_ON);
            let board = Board::of(catalogue, &plan.layout);
            // While a pulsed reactor is on, its hull climbs; the limit has to hold at the top.
            let mut loads = Loads::of(catalogue, &board, once);
            loads.draw_from_hot(catalogue, &board, once);
            let climb = loads.hull.max(0.0) as i64 * i64::from(plan.pulse.0);
            design.hull_heat = (preheat(brief, board.tally.plating) - climb).max(0) as u32;
        }
        if brief.regime == Regime::Swapped {
            // The planner's automation would go on renewing the rods for five million ticks.
            let lives = plan
                .layout
                .parts()
                .filter(|part| part.fuel().is_some())
                .map(|it| brief.numbers()[it].life);
            design.max_ticks =
                lives.min().map_or(1, |life| life.min(Design::MAX_TICKS.into()) as u32);
            design.is_automated = true;
            for slot in (0..SLOTS).filter(|&slot| plan.layout[slot].role() == Role::Coolant) {
                design.slots[slot].threshold = brief.threshold_setting(plan.layout[slot]);
            }
        }
        design
    }
}
