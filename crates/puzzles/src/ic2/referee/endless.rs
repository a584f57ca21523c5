//! The endless run: nothing wears, and a design is stable once its state repeats.

use std::collections::HashMap;
use std::fmt;

use serde::Serialize;

use super::reactor::{Reactor, Totals};
use super::swaps::{self, Cell, Swaps};
use crate::figures::{figure, grouped};
use crate::ic2::rules::design::{Design, Pulse, SLOTS, position};
use crate::ic2::rules::{Pack, Regime, Rules};

/// A run that neither fails nor repeats in this many ticks is unproved.
const TICK_LIMIT: u64 = 1_000_000;

/// The first thing to go wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Failure {
    /// When, from 1.
    pub tick: u64,
    /// The first store that broke, in slot order, or `None` for the hull.
    pub slot: Option<usize>,
}

/// The ticks that a stable design repeats for ever.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Cycle {
    /// The ticks before them.
    pub lead_in: u64,
    /// Their number. Swapped cells that only rods touch are left out of it.
    pub period: u64,
    /// The mean output over them, in EU/t or HU/t.
    pub rate: f64,
    /// The swaps, which are none unless the regime is [`Regime::Swapped`].
    pub swaps: Swaps,
}

/// Whether a design can run for ever.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// Its state repeats, which proves that it never fails.
    Stable(Cycle),
    /// Something breaks.
    Fails(Failure),
    /// Neither happened in a million ticks.
    Unproved,
}

/// Such as "stable, at a rate of 420". A [report](crate::ic2::report) also names the part and the unit.
impl fmt::Display for Verdict {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Stable(cycle) => write!(out, "stable, at a rate of {}", figure(cycle.rate)),
            Self::Fails(failure) => write!(out, "not stable: {failure}"),
            Self::Unproved => out.write_str("unproved"),
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tick = grouped(self.tick);
        match self.slot {
            Some(slot) => write!(out, "the part at {} breaks in tick {tick}", position(slot)),
            None => write!(out, "the hull fills up, and it explodes in tick {tick}"),
        }
    }
}

/// What one slot does in a mean tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SlotRates {
    /// The heat that a rod makes.
    pub heat: f64,
    /// The EU/t that a rod makes.
    pub energy: f64,
    /// The heat that a vent sheds.
    pub vented: f64,
    /// The heat that it could shed.
    pub cooling: f64,
    /// The rods that a breeder slot completes in an hour.
    pub bred: f64,
}

/// The result of an endless run.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Endless {
    /// How it ended.
    pub verdict: Verdict,
    /// The hull's highest heat, at the start or the end of a tick.
    pub hull_peak: i64,
    /// The hull's capacity.
    pub hull_capacity: i64,
    /// By slot, over the cycle of a stable design, and otherwise over the whole run.
    pub slots: Vec<SlotRates>,
}

impl Endless {
    /// The cycle, if it is stable.
    pub fn cycle(&self) -> Option<Cycle> {
        if let Verdict::Stable(cycle) = self.verdict { Some(cycle) } else { None }
    }

    /// The sum of one of the slots' rates.
    pub fn total(&self, rate: impl Fn(&SlotRates) -> f64) -> f64 {
        self.slots.iter().map(rate).sum()
    }
}

#[derive(Clone)]
struct Run<'a> {
    reactor: Reactor<'a>,
    tick: u64,
    pulse: Option<Pulse>,
    cells: Vec<Cell>,
}

/// All that decides the ticks to come: the stores' heats, the hull's, and the clock.
type State = [i64; SLOTS + 2];

impl<'a> Run<'a> {
    fn new(design: &Design, pack: &'a Pack, rules: Rules, regime: Regime) -> Self {
        let reactor = Reactor::new(design, pack, rules, false);
        let cells =
            if regime == Regime::Swapped { swaps::cells(design, &reactor) } else { Vec::new() };
        Self { reactor, tick: 0, pulse: design.pulse.filter(|_| regime == Regime::Pulsed), cells }
    }

    /// Shows `swapped` each cell that is swapped, with its heat and its gain in this tick.
    fn step(&mut self, mut swapped: impl FnMut(Cell, i64, i64)) -> Result<(), Failure> {
        let Self { reactor, tick, pulse, cells } = self;
        let before: Vec<i64> = cells.iter().map(|cell| reactor.slots[cell.slot].heat).collect();
        *tick += 1;
        reactor.tick();
        for cell in &*cells {
            let slot = &mut reactor.slots[cell.slot];
            slot.is_broken |= slot.heat >= slot.numbers.capacity;
        }
        let slot = reactor.slots.iter().position(|slot| slot.is_broken);
        if slot.is_some() || reactor.hull >= reactor.capacity {
            return Err(Failure { tick: *tick, slot });
        }
        for (&cell, before) in cells.iter().zip(before) {
            let heat = &mut reactor.slots[cell.slot].heat;
            if *heat >= cell.threshold {
                swapped(cell, *heat, *heat - before);
                *heat = 0;
            }
        }
        pulse.iter().for_each(|&pulse| reactor.follow(pulse, *tick));
        Ok(())
    }

    fn state(&self) -> State {
        let mut state = [0; SLOTS + 2];
        state.iter_mut().zip(&self.reactor.slots).for_each(|(to, slot)| *to = slot.heat);
        self.cells.iter().filter(|it| it.steady_gain.is_some()).for_each(|it| state[it.slot] = 0);
        let clock = self.pulse.filter(|pulse| pulse.off > 0);
        let phase = clock.map_or(0, |it| self.tick % (u64::from(it.on) + u64::from(it.off)));
        state[SLOTS] = self.reactor.hull;
        state[SLOTS + 1] = 2 * phase as i64 + i64::from(self.reactor.is_on);
        state
    }

    /// A run that is known not to fail before `tick`, at that tick.
    fn at(mut self, tick: u64) -> Self {
        while self.tick < tick && self.step(|_, _, _| {}).is_ok() {}
        self
    }

    /// The first of the steady cells to fill up, in a run that has not started.
    fn overflow(&self) -> Option<Failure> {
        let failures = self.cells.iter().filter_map(|cell| {
            let slot = &self.reactor.slots[cell.slot];
            Some(Failure {
                tick: cell.overflow(slot.heat, slot.numbers.capacity)?,
                slot: Some(cell.slot),
            })
        });
        failures.min_by_key(|failure| failure.tick)
    }

    /// Goes once round the cycle that starts here, counting the totals afresh.
    fn measure(&mut self, period: u64) -> Cycle {
        let (lead_in, mut total, mut swaps) = (self.tick, 0.0, Swaps::default());
        self.reactor.slots.iter_mut().for_each(|slot| slot.totals = Totals::default());
        let capacities: Vec<i64> =
            self.reactor.slots.iter().map(|it| it.numbers.capacity).collect();
        for cell in &self.cells {
            if let Some(((ticks, heat), gain)) = cell.next_swap(0).zip(cell.steady_gain) {
                swaps.add(capacities[cell.slot], heat, gain, ticks);
            }
        }
        let mut count = |cell: Cell, heat: i64, gain: i64| {
            if cell.steady_gain.is_none() {
                swaps.add(capacities[cell.slot], heat, gain, period);
            }
        };
        while self.tick < lead_in + period && self.step(&mut count).is_ok() {
            total += self.reactor.output();
        }
        Cycle { lead_in, period, rate: total / period as f64, swaps }
    }

    fn rates(&self, ticks: u64) -> Vec<SlotRates> {
        let (slots, ticks) = (&self.reactor.slots, ticks.max(1) as f64);
        let rates = |index: usize| {
            let (numbers, totals) = (slots[index].numbers, slots[index].totals);
            let neighbours = crate::ic2::rules::design::NEIGHBOURS[index].iter().flatten();
            let stores = neighbours.filter(|&&other| slots[other].numbers.can_be_cooled()).count();
            SlotRates {
                heat: totals.heat_made as f64 / ticks,
                energy: totals.energy / 20.0 / ticks,
                vented: totals.vented as f64 / ticks,
                cooling: (numbers.vent + numbers.cooling * stores as i64) as f64,
                bred: 3600.0 * totals.bred as f64 / ticks / numbers.life.max(1) as f64,
            }
        };
        (0..SLOTS).map(rates).collect()
    }
}

/// Runs `design` until something breaks or its state repeats, for at most a million ticks.
pub fn endless(design: &Design, pack: &Pack, rules: Rules, regime: Regime) -> Endless {
    endless_within(design, pack, rules, regime, TICK_LIMIT)
}

pub(crate) fn endless_within(
    design: &Design,
    pack: &Pack,
    rules: Rules,
    regime: Regime,
    tick_limit: u64,
) -> Endless {
    let start = Run::new(design, pack, rules, regime);
    let (mut run, mut hull_peak) = (start.clone(), start.reactor.hull);
    // Only a hash of each state is kept, so a match is checked by running to it again.
    let hash = |state: &State| {
        let mix = |hash: u64, &heat: &i64| {
            (hash ^ heat as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29)
        };
        state.iter().fold(0, mix)
    };
    let mut seen = HashMap::from([(hash(&run.state()), 0)]);
    let verdict = loop {
        if run.tick == tick_limit {
            break Verdict::Unproved;
        }
        let stepped = run.step(|_, _, _| {});
        hull_peak = hull_peak.max(run.reactor.hull);
        if let Err(failure) = stepped {
            break Verdict::Fails(failure);
        }
        let state = run.state();
        let earlier = seen.insert(hash(&state), run.tick).map(|tick| start.clone().at(tick));
        if let Some(mut earlier) = earlier.filter(|earlier| earlier.state() == state) {
            if let Some(failure) = start.overflow() {
                break Verdict::Fails(failure);
            }
            let cycle = earlier.measure(run.tick - earlier.tick);
            run = earlier;
            break Verdict::Stable(cycle);
        }
    };
    let ticks = if let Verdict::Stable(cycle) = verdict { cycle.period } else { run.tick };
    Endless { verdict, hull_peak, hull_capacity: run.reactor.capacity, slots: run.rates(ticks) }
}

/// From tick 0 of the endless run until it fails: the heat of the hull, and that of the fullest store,
/// each as a share of its capacity.
pub fn heat_over_time<'a>(
    design: &Design,
    pack: &'a Pack,
    rules: Rules,
    regime: Regime,
) -> impl Iterator<Item = (f64, f64)> + use<'a> {
    let (mut run, mut has_failed, mut is_first) =
        (Run::new(design, pack, rules, regime), false, true);
    std::iter::from_fn(move || {
        if has_failed {
            return None;
        }
        has_failed = !std::mem::take(&mut is_first) && run.step(|_, _, _| {}).is_err();
        let stores = run.reactor.slots.iter().filter(|slot| slot.numbers.is_store());
        let fullest =
            stores.map(|it| it.heat as f64 / it.numbers.capacity as f64).fold(0.0, f64::max);
        Some((run.reactor.hull as f64 / run.reactor.capacity as f64, fullest))
    })
}
