//! How designs are ranked: by their value, less a penalty on violation that rises through an epoch.

use gridsmith_layout::{Phase, Rank, Score, Stage};

use crate::reactor::presolve::Reactor;
use crate::reactor::simulate::Metrics;
use crate::reactor::tuned::geometric;
use crate::reactor::{Answer, Scenario};

/// Values that differ by less than this share are the same.
const ROUNDING: f32 = 2e-5;
/// A design must pass the incumbent by this share.
const LEAST_GAIN: f32 = 1e-4;
/// Less than any layout is worth.
const NO_VALUE: f32 = -1e9;
/// The dearest part counts as much in a tie as this much spare water.
const COST_WEIGHT: f64 = 10.0;
/// The last bits of a referee's figure, which do not make one answer better than another.
const NOISE_BITS: u32 = 30;

/// Whether the limit on cells allows no more value, so that all there is left to gain is a cheaper layout.
pub fn is_cheapening(reactor: &Reactor, stage: &Stage) -> bool {
    stage.incumbent.is_some_and(|value| just_above(value as f32) >= reactor.forecast.cap)
}

pub fn just_above(value: f32) -> f32 {
    value + LEAST_GAIN * value.abs()
}

/// The value that a design must pass to be of any use.
pub fn to_beat(reactor: &Reactor, stage: &Stage) -> f32 {
    match stage.incumbent.map(|value| value as f32) {
        None => NO_VALUE,
        Some(value) if is_cheapening(reactor, stage) => value * (1.0 - ROUNDING),
        Some(value) => just_above(value),
    }
}

pub fn penalty(reactor: &Reactor, stage: &Stage) -> f32 {
    let tuned = &reactor.model.tuned;
    let range = match stage.phase {
        Phase::Refine => (tuned.penalty_cold, tuned.penalty_last),
        Phase::Anneal => (tuned.penalty_hot, tuned.penalty_cold),
        _ => (tuned.penalty_hot, tuned.penalty_hot),
    };
    geometric(range, stage.progress)
}

/// Once there is an incumbent, only designs with more value are of any worth.
pub fn rank(reactor: &Reactor, score: &Score, stage: &Stage) -> Rank {
    let penalty = f64::from(penalty(reactor, stage));
    let worth = score.value - penalty * score.violation()
        + penalty.min(5.0) * f64::from(reactor.model.tuned.spare_water) * score.tie_break;
    // A pattern that has just been laid has yet to show what it can do.
    let is_of_use = stage.phase == Phase::Probe || score.value > to_beat(reactor, stage).into();
    Rank([f64::from(is_of_use), worth, 0.0])
}

/// The value of the heat that a design converts.
pub fn converted(score: &Score) -> f32 {
    (score.value - score.violation()).max(0.0) as f32
}

/// The score of a design under annealing, for which spare water breaks a tie.
pub fn score(metrics: Metrics) -> Score {
    let violation = if metrics.is_settled { 0.0 } else { metrics.violation };
    Score::new(metrics.value.into())
        .with_violation(0, violation.into())
        .with_tie_break(metrics.supply.into())
}

/// The score of a design that may be an answer, for which its cost breaks a tie.
pub fn priced_score(metrics: Metrics, stage: &Stage) -> Score {
    let is_equal =
        |best: &f64| (*best as f32 - metrics.value).abs() <= ROUNDING * metrics.value.abs();
    let mut score = score(metrics).with_tie_break(-COST_WEIGHT * metrics.cost);
    score.value = stage.incumbent.filter(is_equal).unwrap_or(score.value);
    score
}

/// Answers rank by their worth; then by their changes, if those are limited; and then by their price. None that is
/// worth less than the player's own layout, `floor`, is its equal.
pub fn answer_rank(scenario: &Scenario, answer: &Answer, floor: Option<f64>) -> Rank {
    let half = 1_u64 << (NOISE_BITS - 1);
    let rounded = f64::from_bits((answer.worth().to_bits() + half) >> NOISE_BITS << NOISE_BITS);
    let is_below = floor.is_some_and(|floor| answer.worth() < floor - 1e-12 * floor.abs());
    let changes = scenario.max_changes().map_or(0, |_| scenario.changes(answer.layout()).count());
    let worth = if is_below { rounded.next_down() } else { rounded };
    Rank([worth, -(changes as f64), -answer.money().build_cost])
}
