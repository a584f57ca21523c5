//! The engine's schedule for this game.

use gridsmith_layout::{Lattices, MoveKind, Operator, Tuning};

use super::cheapen;
use crate::reactor::presolve::Reactor;
use crate::reactor::tuned::MILLION;

/// The effort of the referee for one part in one tick, and of making a layout cheaper for each pair of its tiles.
const PROOF_EFFORT: f64 = 12.0;
const CHEAPENING_EFFORT: f64 = 150.0;
/// The search goes on for this many times as long between two proofs as one takes.
const SEARCH_PER_PROOF: f64 = 16.0;

pub fn tuning(reactor: &Reactor) -> Tuning {
    let (tuned, tiles) = (&reactor.model.tuned, reactor.free.len() as f64);
    let mut tuning = Tuning::new(&reactor.space);
    tuning.slice = (MILLION * (tiles / 80.0).max(6.0)) as u64;
    tuning.first_epoch = f64::from(tuned.first_epoch) * MILLION * tiles;
    // An epoch gains a step or two of power however long it is, so many are better than a few long ones.
    tuning.longest_epoch =
        f64::from(tuned.longest_epoch) * (tiles / 360.0).clamp(0.4, 2.5) * MILLION * tiles;
    tuning.growth = tuned.growth.into();
    tuning.probing = if reactor.has_patterns { tuned.probing.into() } else { 0.0 };
    tuning.annealing = 1.0 - tuning.probing - f64::from(tuned.refining);
    // There is then an answer at once, and the player's own layout is tried before any pattern.
    tuning.probes_at_first = false;
    tuning.lattices = Some(Lattices::new(
        tuned.period_least as usize..=tuned.period_most as usize,
        tuned.pattern_seeking.into(),
    ));
    tuning.culls = 8;
    tuning.operators = vec![(Operator::Reheat, 5.0), (Operator::Splice, 1.0)];
    tuning.radius = (2.0, 6.0);
    tuning.moves = Some(vec![
        (MoveKind::Set, 1.0),
        (MoveKind::SetTwo, tuned.set_two.into()),
        (MoveKind::Push, tuned.push.into()),
        (MoveKind::SwapBeside, tuned.swap_beside.into()),
        (MoveKind::SwapNear, tuned.swap_near.into()),
    ]);
    tuning.calibrates = false;
    let ticks = f64::from(reactor.scenario.timing_with(reactor.palette.parts).ticks);
    let cheapening = (CHEAPENING_EFFORT * tiles * tiles).min(cheapen::MOST_EFFORT as f64);
    let proof = PROOF_EFFORT * ticks * tiles + cheapening;
    tuning.referee_interval = (SEARCH_PER_PROOF * proof) as u64;
    tuning
}
