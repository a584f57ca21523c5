//! How designs are ranked: by their power, less a penalty on violation that rises through an epoch.

use gridsmith_layout::{Phase, Rank, Score, Stage};

use super::tuned::{LEAST_GAIN, PENALTY, SPARE_WATER, geometric};
use crate::reactor::simulate::Metrics;

pub fn to_beat(stage: &Stage) -> f32 {
    stage.incumbent.unwrap_or(0.0) as f32 * LEAST_GAIN
}

pub fn penalty(stage: &Stage) -> f32 {
    let phase = usize::from(stage.phase == Phase::Refine);
    geometric((PENALTY[phase], PENALTY[phase + 1]), stage.progress)
}

/// Once there is an incumbent, only designs with more power are of any worth.
pub fn rank(score: &Score, stage: &Stage) -> Rank {
    let penalty = f64::from(penalty(stage));
    let worth = score.value - penalty * score.violation()
        + penalty.min(5.0) * SPARE_WATER * score.tie_break;
    Rank([f64::from(score.value > to_beat(stage).into()), worth, 0.0])
}

/// The heat that a design converts.
pub fn converted(score: &Score) -> f32 {
    (score.value - score.violation()).max(0.0) as f32
}

pub fn score(metrics: Metrics) -> Score {
    let violation = if metrics.is_settled { 0.0 } else { metrics.violation };
    Score::new(metrics.net_power.into())
        .with_violation(0, violation.into())
        .with_tie_break(metrics.supply.into())
}
