//! A quick measure of the heat that a layout cannot get rid of.
//!
//! Stores that exchangers join are taken as one pool, with each store's own links as the only limit.
//! That can be too kind, so the flow engine checks each layout that would be kept.

use super::board::{Board, INSIDE, PADDED, grown, indices};
use super::catalogue::{Catalogue, class};
use super::loads::{Clock, Loads};

/// Amounts for one period of the clock.
pub struct Balance {
    pub loads: Loads,
    /// By index, the heat that arrives less what can be shed there.
    pub surplus: [f32; PADDED],
    pub clock: Clock,
}

impl Balance {
    #[inline(always)]
    pub fn of(catalogue: &Catalogue, board: &Board, clock: Clock, is_hot: bool) -> Self {
        let mut loads = Loads::of(catalogue, board, clock);
        if is_hot {
            loads.draw_from_hot(catalogue, board, clock);
        } else {
            loads.draw_from_cold(catalogue, board, clock);
        }
        // Exchangers get only what the greedy vents leave in the hull.
        let exchangers = indices(board.sets[class::HULL_EXCHANGER]);
        if loads.hull > 0.0 && board.sets[class::HULL_EXCHANGER] != 0 {
            let core = |index: usize| catalogue.of(board.parts[index]).core * clock.period;
            let room: f32 = exchangers.clone().map(core).sum();
            let share = (loads.hull / room).min(1.0);
            exchangers.for_each(|index| loads.heat[index] += share * core(index));
            loads.hull = (loads.hull - room).max(0.0);
        }
        Self { surplus: loads.surplus(board, clock), loads, clock }
    }

    /// The heat in a mean tick that has nowhere to go, or that a hot hull loses.
    #[inline(always)]
    pub fn overflow(&self, board: &Board) -> f32 {
        let mut lanes = [0.0_f32; 8];
        for chunk in self.surplus[INSIDE].as_chunks::<8>().0 {
            (0..8)
                .for_each(|lane| lanes[lane] += if chunk[lane] > 0.0 { chunk[lane] } else { 0.0 });
        }
        let mut total = lanes.iter().sum::<f32>() + self.loads.hull.abs();
        let (stores, exchangers) = (board.sets[class::STORE], board.sets[class::SIDE_EXCHANGER]);
        let mut left = exchangers;
        while left != 0 {
            let (mut hubs, mut pool) = (left & left.wrapping_neg(), 0);
            while grown(hubs) & stores != pool {
                pool = grown(hubs) & stores;
                hubs = grown(pool) & exchangers;
            }
            left &= !hubs;
            let (mut over, mut spare) = (0.0, 0.0);
            for index in indices(pool) {
                let is_hub = hubs >> (index - INSIDE.start) & 1 == 1;
                let links = if is_hub {
                    f32::MAX
                } else {
                    f32::from(board.links[index]) * self.clock.period
                };
                let surplus = self.surplus[index];
                let movable = if surplus.abs() < links { surplus.abs() } else { links };
                over += if surplus > 0.0 { movable } else { 0.0 };
                spare += if surplus > 0.0 { 0.0 } else { movable };
            }
            total -= over.min(spare);
        }
        total / self.clock.period
    }
}
