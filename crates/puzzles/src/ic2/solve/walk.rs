//! Annealing on one layout. It keeps a shortlist of the best that seem to be stable.
//!
//! A move is first judged by the totals alone, since heat made beyond all cooling must overflow. Most
//! moves end there, before the heat is laid out slot by slot.

use fearless_simd::{Level, dispatch};
use gridsmith_evolve::{Landscape, Temperature};
use gridsmith_run::Random;

use super::answer::is_swapped;
use super::overflow::Balance;
use super::problem::{Climate, Plan, Problem, preheat, threshold};
use super::shortlist::Shortlist;
use crate::ic2::evaluate::board::{Board, Tally, bit_of, indices};
use crate::ic2::evaluate::catalogue::class;
use crate::ic2::evaluate::network::{FlowScratch, Hull};
use crate::ic2::rules::Regime;
use crate::ic2::rules::design::{NEIGHBOURS, SLOTS};
use crate::ic2::rules::{Part, Role};

/// The moves in one attempt.
const BATCH: u64 = 256;
/// The longest that a clock is on, or off. Vents that draw in full break soon after.
const LONGEST_PULSE: u8 = 48;

/// What differs from one run to the next.
#[derive(Clone, Copy)]
pub struct Temper {
    /// What a unit of overflow costs, where a unit of a rod's heat earns 1.
    pub fine: f64,
    /// See [`Compass::worth`](super::compass::Compass::worth).
    pub zeal: f64,
}

pub struct Walk<'a> {
    problem: &'a Problem<'a>,
    climate: &'a Climate,
    palette: Vec<Part>,
    /// The free spots, and the pairs of them that touch.
    spots: Vec<u32>,
    pairs: Vec<(u32, u32)>,
    temper: Temper,
    level: Level,
    board: Board,
    pulse: (u8, u8),
    is_hot: bool,
    /// By part, how many more may be used.
    spare: [i8; 256],
    score: f64,
    trade: &'a mut FlowScratch,
    pub shortlist: Shortlist,
}

/// What the totals say about a layout.
struct Outline {
    figure: f64,
    shortfall: f64,
    /// The score if nothing overflowed.
    worth: f64,
    least_overflow: f64,
}

impl<'a> Walk<'a> {
    pub fn new(
        problem: &'a Problem,
        plan: &Plan,
        palette: Vec<Part>,
        temper: Temper,
        trade: &'a mut FlowScratch,
    ) -> Self {
        let (climate, free) = (problem.climate(plan.is_hot), &problem.free_slots);
        let touching =
            |slot: usize| NEIGHBOURS[slot].iter().flatten().map(move |&other| (slot, other));
        let pairs =
            free.iter().flat_map(|&slot| touching(slot)).filter(|(_, other)| free.contains(other));
        let mut spare = [0; 256];
        spare.iter_mut().zip(&problem.most).for_each(|(spare, &most)| *spare = most as i8);
        (0..SLOTS).for_each(|slot| spare[plan.layout[slot].index()] -= 1);
        let mut walk = Self {
            problem,
            climate,
            palette,
            spots: free.iter().map(|&slot| bit_of(slot)).collect(),
            pairs: pairs.map(|(one, other)| (bit_of(one), bit_of(other))).collect(),
            temper,
            level: Level::new(),
            board: Board::of(&climate.catalogue, &plan.layout),
            pulse: plan.pulse,
            is_hot: plan.is_hot,
            spare,
            score: f64::MIN,
            trade,
            shortlist: Shortlist::default(),
        };
        walk.set_fine(temper.fine);
        walk
    }

    pub fn plan(&self) -> Plan {
        Plan { layout: self.board.layout(), pulse: self.pulse, is_hot: self.is_hot }
    }

    pub fn set_fine(&mut self, fine: f64) {
        self.temper.fine = fine;
        self.judge(&self.outline(&self.board.tally, self.uptime()), f64::MIN);
    }

    fn uptime(&self) -> f64 {
        f64::from(self.pulse.0) / (f64::from(self.pulse.0) + f64::from(self.pulse.1))
    }

    #[inline(always)]
    fn outline(&self, tally: &Tally, uptime: f64) -> Outline {
        let compass = &self.climate.compass;
        let warmth =
            || 1 + i64::from(self.is_hot) * preheat(self.problem.brief, tally.plating) / 3000;
        let (figure, shortfall) =
            (compass.figure(tally, uptime, warmth), compass.shortfall(tally, uptime));
        Outline {
            figure,
            shortfall,
            worth: compass.worth(figure, self.temper.zeal) - shortfall,
            least_overflow: (tally.heat as f64 * uptime - tally.cooling as f64).max(0.0),
        }
    }

    #[inline(always)]
    fn may_reach(&self, outline: &Outline, needed: f64) -> bool {
        outline.worth - self.temper.fine * outline.least_overflow >= needed
    }

    /// The heat in a tick that is behind any swaps over the limit.
    fn excess_swaps(&self, balance: &Balance) -> f64 {
        let brief = self.problem.brief;
        let (mut heat, mut per_hour) = (0.0, 0.0);
        for place in indices(self.board.sets[class::STORE]) {
            let (part, load) = (self.board.parts[place], f64::from(balance.loads.heat[place]));
            if part.role() == Role::Coolant {
                heat += load;
                per_hour += 3600.0 * load / threshold(brief, part) as f64;
            }
        }
        if per_hour > brief.swapping.most_per_hour {
            heat * (1.0 - brief.swapping.most_per_hour / per_hour)
        } else {
            0.0
        }
    }

    /// Scores the board as it stands, and makes it the walk's state if that is at least `needed`.
    #[inline(always)]
    fn judge(&mut self, outline: &Outline, needed: f64) -> bool {
        let (catalogue, brief) = (&self.climate.catalogue, self.problem.brief);
        let balance = Balance::of(catalogue, &self.board, self.pulse, self.is_hot);
        let mut overflow = f64::from(balance.overflow(&self.board));
        if is_swapped(brief) && brief.swapping.most_per_hour.is_finite() {
            overflow += self.excess_swaps(&balance);
        }
        let score = outline.worth - self.temper.fine * overflow;
        if overflow < 1e-3
            && outline.shortfall == 0.0
            && self.shortlist.has_room_for(outline.figure)
        {
            self.consider(outline.figure, &balance);
        }
        if score >= needed {
            self.score = score;
        }
        score >= needed
    }

    #[cold]
    fn consider(&mut self, figure: f64, balance: &Balance) {
        let (catalogue, ticks) = (&self.climate.catalogue, balance.clock.period);
        let hull = Hull { heat: 0.0, vents: 0, may_be_refilled: false };
        if self.trade.is_feasible(catalogue, &self.board, &balance.surplus, hull, ticks) {
            self.shortlist.add(figure, self.plan());
        }
    }

    /// Tries `part` at `spot` after perhaps another change, `first`.
    #[inline(always)]
    fn try_parts(
        &mut self,
        first: Option<(u32, Part)>,
        (spot, part): (u32, Part),
        uptime: f64,
        needed: f64,
    ) {
        let (catalogue, before) = (&self.climate.catalogue, self.board.tally);
        let undo = first.map(|(spot, _)| (spot, self.board.part(spot)));
        first.iter().for_each(|&(spot, part)| self.board.set(catalogue, spot, part));
        let tally = self.board.tally_with(catalogue, spot, part);
        let outline = self.outline(&tally, uptime);
        if self.may_reach(&outline, needed) {
            let old = self.board.part(spot);
            let added = [part, first.map_or(Part::EMPTY, |it| it.1)];
            let removed = [old, undo.map_or(Part::EMPTY, |it| it.1)];
            self.trade_in(removed, added);
            if added.iter().all(|part| self.spare[part.index()] >= 0) {
                self.board.write(catalogue, spot, part);
                if self.judge(&outline, needed) {
                    self.board.tally = tally;
                    return;
                }
                self.board.write(catalogue, spot, old);
            }
            self.trade_in(added, removed);
        }
        undo.iter().for_each(|&(spot, part)| self.board.write(catalogue, spot, part));
        self.board.tally = before;
    }

    #[inline(always)]
    fn trade_in(&mut self, removed: [Part; 2], added: [Part; 2]) {
        removed.iter().for_each(|part| self.spare[part.index()] += 1);
        added.iter().for_each(|part| self.spare[part.index()] -= 1);
    }

    fn try_pulse(&mut self, random: &mut Random, needed: f64) {
        let before = self.pulse;
        let mut nudge =
            |ticks: u8| (ticks + random.below(5) as u8).saturating_sub(2).min(LONGEST_PULSE);
        self.pulse = (nudge(before.0).max(1), nudge(before.1));
        if !self.judge(&self.outline(&self.board.tally, self.uptime()), needed) {
            self.pulse = before;
        }
    }

    #[inline(always)]
    fn make_moves(&mut self, temperature: Temperature, random: &mut Random) {
        let uptime = self.uptime();
        for _ in 0..BATCH {
            // One draw serves the whole move: each choice takes the next 14 bits.
            let mut bits = random.bits();
            let mut below = |limit: usize| {
                bits = bits.rotate_right(14);
                (bits as usize % (1 << 14) * limit) >> 14
            };
            let kind = below(10);
            let (one, other) = match self.pairs.get(below(self.pairs.len())).filter(|_| kind >= 6) {
                Some(&pair) => pair,
                None => (self.spots[below(self.spots.len())], self.spots[below(self.spots.len())]),
            };
            let mut any_part = || self.palette[below(self.palette.len())];
            let (first, part) = match kind {
                0..4 => (None, any_part()),
                4..8 => (Some((other, self.board.part(one))), self.board.part(other)),
                _ => (Some((other, any_part())), any_part()),
            };
            if part != self.board.part(one) {
                self.try_parts(
                    first,
                    (one, part),
                    uptime,
                    self.score - temperature.allowance(random),
                );
            }
        }
    }
}

impl Landscape for Walk<'_> {
    fn attempt(&mut self, temperature: Temperature, random: &mut Random) -> u64 {
        if !self.spots.is_empty() {
            dispatch!(self.level, _ => self.make_moves(temperature, random));
        }
        if self.problem.brief.regime == Regime::Pulsed {
            (0..8).for_each(|_| {
                let needed = self.score - temperature.allowance(random);
                self.try_pulse(random, needed);
            });
        }
        BATCH
    }
}
