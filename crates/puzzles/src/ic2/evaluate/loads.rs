//! Where the heat lands before any exchanger moves it.
//!
//! Amounts are whole numbers in `f32`, which is exact far beyond what any part can shed.

use super::board::{Board, INSIDE, PLACES, beside, grown, places};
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
    /// By place, the heat that arrives.
    pub heat: [f32; PLACES],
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
        let mut loads = Self { heat: [0.0; PLACES], hull: 0.0, bare_rods: rods & !near_stores };
        for place in places(rods & near_stores) {
            let shares = catalogue.shares(board.parts[place], board.around[place]);
            for (other, share) in beside(place).into_iter().zip(shares) {
                loads.heat[other] += share * clock.on;
            }
        }
        loads.hull =
            clock.on * places(loads.bare_rods).map(|it| made(catalogue, board, it)).sum::<f32>();
        loads
    }

    /// Lets the vents draw from a hull that starts cold. They do so greedily, in slot order.
    #[inline(always)]
    pub fn draw_from_cold(&mut self, catalogue: &Catalogue, board: &Board, clock: Clock) {
        let vents = board.sets[class::DRAWS];
        if self.hull == 0.0 || vents == 0 {
            return;
        }
        let draw = |place: usize| catalogue.of(board.parts[place]).draw;
        let total: f32 = places(vents).map(draw).sum();
        if self.hull <= total * clock.on {
            // The hull runs dry in every tick, and the second tick is like all that follow.
            let mut hull = 0.0;
            for weight in [0.0, clock.on] {
                for place in places(vents | self.bare_rods) {
                    hull += made(catalogue, board, place);
                    let drawn = draw(place).min(hull);
                    hull -= drawn;
                    self.heat[place] += weight * drawn;
                }
            }
            self.hull = 0.0;
        } else {
            // It fills, and the vents take turns, from the first bare rod on, until it is empty.
            let rounds = ((self.hull / total) as u32 as f32).min(clock.period);
            self.hull -= rounds * total;
            let turns = if rounds < clock.period { 1.0 } else { 0.0 };
            let earlier = (self.bare_rods & self.bare_rods.wrapping_neg()) - 1;
            for place in places(vents & !earlier).chain(places(vents & earlier)) {
                let last = turns * draw(place).min(self.hull);
                self.hull -= last;
                self.heat[place] += rounds * draw(place) + last;
            }
        }
    }

    /// Lets every vent draw in full. The hull's amount is then what it gains, or loses if negative.
    #[inline(always)]
    pub fn draw_from_hot(&mut self, catalogue: &Catalogue, board: &Board, clock: Clock) {
        for place in places(board.sets[class::DRAWS]) {
            let drawn = catalogue.of(board.parts[place]).draw * clock.period;
            self.heat[place] += drawn;
            self.hull -= drawn;
        }
    }

    /// By place, the heat that arrives less what can be shed there.
    #[inline(always)]
    pub fn surplus(&self, board: &Board, clock: Clock) -> [f32; PLACES] {
        let mut surplus = [0.0; PLACES];
        for place in INSIDE {
            let cooled = (board.around[place] >> around::COOLING) as i32 as f32;
            let cooling = board.sheds[place] + board.coolable[place] * cooled;
            surplus[place] = self.heat[place] - cooling * clock.period;
        }
        surplus
    }
}

/// A rod's heat in one tick, and 0 for any other part.
#[inline(always)]
fn made(catalogue: &Catalogue, board: &Board, place: usize) -> f32 {
    catalogue.of(board.parts[place]).heat[(board.around[place] & 7) as usize] as f32
}
