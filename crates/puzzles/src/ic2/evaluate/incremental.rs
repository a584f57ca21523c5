//! A brief as an evaluator of `gridsmith-layout`, which scores a layout again after each edit.
//!
//! An edit is first judged by the totals alone, since heat made beyond all cooling must overflow. Most end there,
//! before the heat is laid out slot by slot.

use fearless_simd::Level;
use gridsmith_layout::{self as engine, Edit, LayoutError, Score, Space, Threshold};
use serde::{Deserialize, Serialize};

use super::board::{Board, Tally, bit_of, indices};
use super::catalogue::{Catalogue, Conditions, class};
use super::loads::{Clock, Loads};
use super::network::{FlowScratch, Hull};
use super::objective::{COST_UNIT, Objective, preheat};
use super::overflow::Balance;
use super::space::{layout_of, part_of, slots, space};
use crate::ic2::rules::brief::Brief;
use crate::ic2::rules::design::{Design, Pulse, SLOTS};
use crate::ic2::rules::{BASE_HULL, Part, Regime, Role};

/// The constraints, by their places in a [`Score`]: heat that has nowhere to go, and output that is lacking.
const OVERFLOW: usize = 0;
const SHORTFALL: usize = 1;
/// Less overflow than this is rounding.
const LEAST_OVERFLOW: f64 = 1e-3;

/// How a layout is run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Operation {
    /// The ticks on and off.
    pub pulse: (u8, u8),
    /// Whether the hull starts, and has to stay, just under its limit.
    pub is_hot: bool,
    /// For a design that the search did not make, its place in [`Problem::given`], which has its exact settings.
    #[serde(default)]
    pub given: Option<usize>,
}

/// Always on, and cold.
impl Default for Operation {
    fn default() -> Self {
        Self { pulse: (1, 0), is_hot: false, given: None }
    }
}

impl Operation {
    fn clock(self) -> Clock {
        let (on, off) = self.pulse;
        Clock { on: on.into(), period: f32::from(on) + f32::from(off) }
    }
}

/// Those for a cold hull, or for a hot one.
pub struct Tables {
    pub catalogue: Catalogue,
    pub objective: Objective,
}

/// All that the threads of a search share.
pub struct Problem {
    pub brief: Brief,
    pub space: Space,
    /// The player's own design, and the answers of a checkpoint in format 1.
    pub given: Vec<Design>,
    pub level: Level,
    tables: [Tables; 2],
    /// By tile, its bit on a board.
    bits: [u32; 64],
}

/// One thread's layout.
pub struct State {
    board: Board,
    operation: Operation,
    uptime: f64,
    /// What an undo needs: the tally before the edits, and how many of them have reached the board.
    before: Tally,
    written: usize,
    flow: FlowScratch,
}

impl State {
    pub fn operation(&self) -> Operation {
        self.operation
    }

    pub fn operate(&mut self, operation: Operation) {
        let Clock { on, period } = operation.clock();
        (self.operation, self.uptime) = (operation, f64::from(on) / f64::from(period));
    }
}

impl Problem {
    /// `brief` must have passed its check.
    pub fn new(brief: Brief) -> Result<Self, LayoutError> {
        let tables = |hull_share: f64| {
            let (pack, rules, is_fluid) = (&brief.pack, brief.rule_sets(), brief.is_fluid);
            let mut catalogue = Catalogue::new(Conditions { pack, rules, is_fluid, hull_share });
            for part in Part::all() {
                let traits = &mut catalogue.traits[part.index()];
                traits.cost = (brief.cost_of(part) * COST_UNIT) as i64;
                if brief.regime == Regime::Swapped && part.role() == Role::Coolant {
                    // The most that it can take in a tick and still be safe when its swap is late.
                    let room = pack[part].capacity - 1 - brief.threshold(part);
                    traits.sheds = room.max(0) / (i64::from(brief.swapping.least_slack) + 1);
                }
            }
            Tables { objective: Objective::new(&brief, &catalogue), catalogue }
        };
        let tables = [0.0, preheat(&brief, 0) as f64 / BASE_HULL as f64].map(tables);
        let mut bits = [0; 64];
        bits.iter_mut().zip(slots(&brief)).for_each(|(bit, slot)| *bit = bit_of(slot));
        let (space, given) = (space(&brief)?, Vec::from_iter(brief.start.clone()));
        Ok(Self { brief, space, given, level: Level::new(), tables, bits })
    }

    #[inline(always)]
    pub fn tables(&self, is_hot: bool) -> &Tables {
        &self.tables[usize::from(is_hot)]
    }

    /// The design that a player would build, so that it runs as it is scored here.
    pub fn built(&self, scored: &engine::Design<Operation>) -> Design {
        let (brief, Operation { pulse: (on, off), is_hot, .. }) = (&self.brief, scored.extra);
        let layout = layout_of(brief, &scored.parts);
        let mut design = Design::new(layout);
        design.is_fluid = brief.is_fluid;
        design.pulse = (off > 0).then(|| Pulse::new(on.into(), off.into()));
        if is_hot {
            let (catalogue, once) = (&self.tables(true).catalogue, Clock::ALWAYS_ON);
            let board = Board::of(catalogue, &layout);
            // While a pulsed reactor is on, its hull climbs; the limit has to hold at the top.
            let mut loads = Loads::of(catalogue, &board, once);
            loads.draw_from_hot(catalogue, &board, once);
            let climb = loads.hull.max(0.0) as i64 * i64::from(on);
            design.hull_heat = (preheat(brief, board.tally.plating) - climb).max(0) as u32;
        }
        if brief.regime == Regime::Swapped {
            // The planner's automation would go on renewing the rods for five million ticks.
            let rods = layout.parts().filter(|part| part.fuel().is_some());
            let life = rods.map(|rod| brief.numbers()[rod].life).min();
            design.max_ticks = life.map_or(1, |life| life.min(Design::MAX_TICKS.into()) as u32);
            design.is_automated = true;
            for slot in (0..SLOTS).filter(|&slot| layout[slot].role() == Role::Coolant) {
                design.slots[slot].threshold = brief.threshold_setting(layout[slot]);
            }
        }
        design
    }

    /// The score of the layout in `state`.
    #[inline(always)]
    pub fn score(&self, state: &State) -> Score {
        self.with_overflow(state, self.optimistic_score(state, &state.board.tally))
    }

    /// Whether the exchangers can really carry the heat that [`score`](Self::score) has pooled.
    pub fn has_flow(&self, state: &mut State) -> bool {
        let (balance, catalogue) =
            (self.balance(state), &self.tables(state.operation.is_hot).catalogue);
        let hull = Hull { heat: 0.0, vents: 0, may_be_refilled: false };
        let ticks = balance.clock.period;
        state.flow.is_feasible(catalogue, &state.board, &balance.surplus, hull, ticks)
    }

    #[inline(always)]
    fn optimistic_score(&self, state: &State, tally: &Tally) -> Score {
        let (is_hot, uptime) = (state.operation.is_hot, state.uptime);
        let objective = &self.tables(is_hot).objective;
        let mut score = Score::default();
        score.value = objective.value(&self.brief, tally, uptime, is_hot);
        score.violations[SHORTFALL] = objective.shortfall(tally, uptime);
        score.violations[OVERFLOW] = (tally.heat as f64 * uptime - tally.cooling as f64).max(0.0);
        score
    }

    #[inline(always)]
    fn with_overflow(&self, state: &State, mut score: Score) -> Score {
        let balance = self.balance(state);
        let mut overflow = f64::from(balance.overflow(&state.board));
        if self.brief.regime == Regime::Swapped && self.brief.swapping.most_per_hour.is_finite() {
            overflow += self.excess_swaps(&state.board, &balance);
        }
        score.violations[OVERFLOW] = if overflow < LEAST_OVERFLOW { 0.0 } else { overflow };
        score
    }

    #[inline(always)]
    fn balance(&self, State { board, operation, .. }: &State) -> Balance {
        let catalogue = &self.tables(operation.is_hot).catalogue;
        Balance::of(catalogue, board, operation.clock(), operation.is_hot)
    }

    /// The heat in a tick that is behind any swaps over the limit.
    fn excess_swaps(&self, board: &Board, balance: &Balance) -> f64 {
        let (mut heat, mut per_hour) = (0.0, 0.0);
        for index in indices(board.sets[class::STORE]) {
            let (part, load) = (board.parts[index], f64::from(balance.loads.heat[index]));
            if part.role() == Role::Coolant {
                heat += load;
                per_hour += 3600.0 * load / self.brief.threshold(part) as f64;
            }
        }
        let most = self.brief.swapping.most_per_hour;
        if per_hour > most { heat * (1.0 - most / per_hour) } else { 0.0 }
    }

    #[inline(always)]
    fn bit(&self, edit: &Edit) -> u32 {
        self.bits[edit.tile.index() % self.bits.len()]
    }
}

impl engine::Evaluator for Problem {
    type State = State;
    type Extra = Operation;

    fn state(&self, _: &Space) -> Result<State, LayoutError> {
        let (operation, before, flow) = Default::default();
        Ok(State { board: Board::EMPTY, operation, uptime: 1.0, before, written: 0, flow })
    }

    fn load(&self, state: &mut State, design: &engine::Design<Operation>) -> Score {
        let catalogue = &self.tables(design.extra.is_hot).catalogue;
        state.board = Board::of(catalogue, &layout_of(&self.brief, &design.parts));
        state.operate(design.extra);
        self.score(state)
    }

    #[inline(always)]
    fn edit(&self, state: &mut State, edits: &[Edit], threshold: &Threshold) -> Option<Score> {
        let catalogue = &self.tables(state.operation.is_hot).catalogue;
        let (last, others) = edits.split_last()?;
        (state.before, state.written) = (state.board.tally, others.len());
        for edit in others {
            state.board.set(catalogue, self.bit(edit), part_of(edit.new));
        }
        let tally = state.board.tally_with(catalogue, self.bit(last), part_of(last.new));
        let optimistic = self.optimistic_score(state, &tally);
        if !threshold.accepts(&optimistic) {
            return None;
        }
        state.board.write(catalogue, self.bit(last), part_of(last.new));
        (state.board.tally, state.written) = (tally, edits.len());
        Some(self.with_overflow(state, optimistic))
    }

    #[inline(always)]
    fn undo(&self, state: &mut State, edits: &[Edit]) {
        let catalogue = &self.tables(state.operation.is_hot).catalogue;
        for edit in edits.iter().take(state.written) {
            state.board.write(catalogue, self.bit(edit), part_of(edit.old));
        }
        state.board.tally = state.before;
    }
}
