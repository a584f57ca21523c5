//! The tuned tick, which spares the referee the designs that fail or are slow to repeat.
//!
//! In an endless run nothing wears, and the first break ends it. So which parts exchange heat never changes, and a
//! design is compiled once into a list of [turns](turn). It counts no output. A refusal is certain,
//! and what it accepts still goes to the referee.

#[cfg(test)]
mod tests;
mod turn;

use self::turn::{Heats, Turn};
use super::rules::design::{Design, SLOTS};
use super::rules::{Pack, Regime, Role, Rules};

/// The multipliers of a linear hash, which vectorises as its terms are independent.
const FACTORS: [u32; SLOTS] = {
    let (mut factors, mut slot) = ([0x9E37_79B9_u32; SLOTS], 1);
    while slot < SLOTS {
        let previous = factors[slot - 1];
        factors[slot] = (previous ^ previous >> 15).wrapping_mul(0x2C1B_3C6D) | 1;
        slot += 1;
    }
    factors
};

fn hash(heats: &Heats, clock: u64) -> u64 {
    let terms = heats.stores.iter().zip(FACTORS).map(|(&heat, it)| (heat as u32).wrapping_mul(it));
    u64::from(terms.fold(0, u32::wrapping_add)) << 32 ^ heats.hull as u64 ^ clock << 24
}

/// False if, within `tick_limit` ticks, the referee would not find `design` stable with its hull under `hull_limit`,
/// a share of its capacity. It leaves swapped cells and condensators to the referee, which is quick with those.
pub(super) fn may_be_stable(
    design: &Design,
    pack: &Pack,
    (rules, regime): (Rules, Regime),
    hull_limit: f64,
    tick_limit: u64,
) -> bool {
    if regime == Regime::Swapped
        || design.layout.parts().any(|it| pack[it].role == Role::Condensator)
    {
        return true;
    }
    let (turns, mut heats) = (turn::compile(design, pack, rules), Heats::of(design, pack, rules));
    let capacity = pack.hull_capacity(design.layout.parts(), rules);
    let ceiling = capacity.min((hull_limit * capacity as f64).ceil() as i64);
    let pulse = design.pulse.filter(|_| regime == Regime::Pulsed);

    let (mut is_on, mut history) = (true, vec![hash(&heats, 1)]);
    for tick in 1..=tick_limit {
        turns
            .iter()
            .filter(|turn| is_on || !matches!(turn, Turn::Rod { .. }))
            .for_each(|turn| heats.take(turn));
        if heats.is_broken || heats.hull >= ceiling {
            return false;
        }
        let mut phase = 0;
        if let Some(pulse) = pulse {
            let position = tick.checked_rem(u64::from(pulse.on) + u64::from(pulse.off));
            let most = if is_on { i64::from(pulse.suspend) - 1 } else { pulse.resume.into() };
            is_on =
                position.is_some_and(|position| position < pulse.on.into()) && heats.hull <= most;
            phase = position.filter(|_| pulse.off > 0).unwrap_or(0);
        }
        // Floyd's cycle detection finds most cycles early, and a search of the history at the end finds the rest.
        let state = hash(&heats, 2 * phase + u64::from(is_on));
        if state == history[history.len() / 2] {
            return true;
        }
        history.push(state);
    }
    history.pop().is_some_and(|last| history.contains(&last))
}
