//! Coolant cells that are swapped for cold ones.
//!
//! Cells fill at different rates, so the whole state can take ages to repeat. But a cell that only rods
//! touch gains the same in every tick, and can be judged alone.

use serde::Serialize;

use super::reactor::Reactor;
use crate::ic2::rules::Role;
use crate::ic2::rules::design::{Design, NEIGHBOURS, SLOTS};

/// The heat that a basic freezer takes out in a reactor tick.
const FREEZER: f64 = 20_000.0;

/// What swapping cells asks of a player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Swaps {
    /// The cells swapped in an hour.
    pub per_hour: f64,
    /// The ticks by which every swap may be late, if there is any swap.
    pub slack: Option<i64>,
    /// The basic freezers that it takes to keep up.
    pub freezers: f64,
}

impl Swaps {
    /// The share of the time that the reactor runs, if each swap stops it for `ticks`.
    pub fn uptime(&self, ticks: f64) -> f64 {
        1.0 / (1.0 + ticks * self.per_hour / 3600.0)
    }

    /// Counts a cell that is swapped at `heat` every `ticks`, and gains `gain` in a tick.
    pub(super) fn add(&mut self, capacity: i64, heat: i64, gain: i64, ticks: u64) {
        self.per_hour += 3600.0 / ticks as f64;
        self.freezers += capacity as f64 / (FREEZER * ticks as f64);
        let slack = (capacity - 1 - heat) / gain.max(1);
        self.slack = Some(self.slack.map_or(slack, |least| least.min(slack)));
    }
}

#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub slot: usize,
    pub threshold: i64,
    /// What it gains in every tick, if that never changes.
    pub steady_gain: Option<i64>,
}

/// The coolant cells of a reactor that has not started.
pub(super) fn cells(design: &Design, reactor: &Reactor) -> Vec<Cell> {
    let numbers = |slot: usize| reactor.slots[slot].numbers;
    let mut trial = reactor.clone();
    trial.slots.iter_mut().for_each(|slot| slot.heat = 0);
    trial.tick();
    let may_vary = |other: usize| {
        let moves_heat = numbers(other).side > 0 || numbers(other).cooling > 0;
        let shares_with_condensator = numbers(other).is_rod()
            && NEIGHBOURS[other].iter().flatten().any(|&it| numbers(it).role == Role::Condensator);
        let may_double = design.is_fluid && numbers(other).slope > 0.0 && !design.is_heat_neutral();
        moves_heat || shares_with_condensator || may_double
    };
    let cell = |slot: usize| Cell {
        slot,
        threshold: design.slots[slot]
            .threshold
            .unwrap_or(numbers(slot).default_threshold())
            .max(1)
            .into(),
        steady_gain: (!NEIGHBOURS[slot].iter().flatten().copied().any(may_vary))
            .then_some(trial.slots[slot].heat),
    };
    (0..SLOTS).filter(|&slot| numbers(slot).role == Role::Coolant).map(cell).collect()
}

impl Cell {
    /// For a steady cell that starts at `heat`: the ticks to its first swap, and its heat then.
    pub fn next_swap(self, heat: i64) -> Option<(u64, i64)> {
        let gain = self.steady_gain.filter(|&gain| gain > 0)?;
        let ticks = ((self.threshold - heat + gain - 1) / gain).max(1);
        Some((ticks as u64, heat + ticks * gain))
    }

    /// For a steady cell that starts at `heat`: the tick in which it fills up, if it ever does.
    pub fn overflow(self, heat: i64, capacity: i64) -> Option<u64> {
        let (gain, (first_swap, _)) = (self.steady_gain?, self.next_swap(heat)?);
        [(0, heat), (first_swap, 0)].into_iter().find_map(|(start, heat)| {
            let is_too_late = self.next_swap(heat)?.1 >= capacity;
            is_too_late.then(|| start + ((capacity - heat + gain - 1) / gain) as u64)
        })
    }
}
