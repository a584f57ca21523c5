//! Where the heat lands before any exchanger moves it.
//!
//! Amounts are whole numbers in `f32`, which is exact far beyond what any part can shed.

use super::board::{Board, INSIDE, PADDED, beside, grown, indices};
use super::catalogue::{Catalogue, around, class};

/// The ticks of one period of the clock, and those of them in which the reactor is on.
#[derive(Clone, Copy)]
pub struct Clock {
    pub on: f32,
    pub period: f32,
}

impl Clock {
    pub const ALWAYS_ON: Self = Self { on: 1.0, period: 1.0 };
}

/// Amounts for one period.
pub struct Loads {
    /// By index, the heat that arrives.
    pub heat: [f32; PADDED],
    /// The heat in the hull that no vent has been given.
    pub hull: f32,
    /// The rods that touch no store.
    bare_rods: u64,
}

impl Loads {
    /// The rods' own shares.
    #[inline(always)]
    pub fn of(catalogue: &Catalogue, board: &Board, clock: Clock) -> Self {
        let (rods, near_stores) = (board.sets[class::ROD], grown(board.sets[class::STORE]));
        let mut loads = Self { heat: [0.0; PADDED], hull: 0.0, bare_rods: rods & !near_stores };
        for index in indices(rods & near_stores) {
            let shares = catalogue.shares(board.parts[index], board.around[index]);
            for (other, share) in beside(index).into_iter().zip(shares) {
                loads.heat[other] += share * clock.on;
            }
        }
        loads.hull =
            clock.on * indices(loads.bare_rods).map(|it| made(catalogue, board, it)).sum::<f32>();
        loads
    }

    /// Lets the vents draw from a hull that starts cold. They do so greedily, in slot order.
    #[inline(always)]
    pub fn draw_from_cold(&mut self, catalogue: &Catalogue, board: &Board, clock: Clock) {
        let vents = board.sets[class::DRAWS];
        if self.hull == 0.0 || vents == 0 {
            return;
        }
        let draw = |index: usize| catalogue.of(board.parts[index]).draw;
        let total: f32 = indices(vents).map(draw).sum();
        if self.hull <= total * clock.on {
            // The hull runs dry in every tick, and the second tick is like all that follow.
            let mut hull = 0.0;
            for weight in [0.0, clock.on] {
                for index in indices(vents | self.bare_rods) {
                    hull += made(catalogue, board, index);
                    let drawn = draw(index).min(hull);
                    hull -= drawn;
                    self.heat[index] += weight * drawn;
                }
            }
            self.hull = 0.0;
        } else {
            // It fills, and the vents take turns, from the first bare rod on, until it is empty.
            let rounds = ((self.hull / total) as u32 as f32).min(clock.period);
            self.hull -= rounds * total;
            let turns = if rounds < clock.period { 1.0 } else { 0.0 };
            let earlier = (self.bare_rods & self.bare_rods.wrapping_neg()) - 1;
            for index in indices(vents & !earlier).chain(indices(vents & earlier)) {
                let last = turns * draw(index).min(self.hull);
                self.hull -= last;
                self.heat[index] += rounds * draw(index) + last;
            }
        }
    }

    /// Lets every vent draw in full. The hull's amount is then what it gains, or loses if negative.
    #[inline(always)]
    pub fn draw_from_hot(&mut self, catalogue: &Catalogue, board: &Board, clock: Clock) {
        for index in indices(board.sets[class::DRAWS]) {
            let drawn = catalogue.of(board.parts[index]).draw * clock.period;
            self.heat[index] += drawn;
            self.hull -= drawn;
        }
    }

    /// By index, the heat that arrives less what can be shed there.
    #[inline(always)]
    pub fn surplus(&self, board: &Board, clock: Clock) -> [f32; PADDED] {
        let mut surplus = [0.0; PADDED];
        for index in INSIDE {
            let cooled = (board.around[index] >> around::COOLING) as i32 as f32;
            let cooling = board.sheds[index] + board.coolable[index] * cooled;
            surplus[index] = self.heat[index] - cooling * clock.period;
        }
        surplus
    }
}

/// A rod's heat in one tick, and 0 for any other part.
#[inline(always)]
fn made(catalogue: &Catalogue, board: &Board, index: usize) -> f32 {
    catalogue.of(board.parts[index]).heat[(board.around[index] & 7) as usize] as f32
}
