//! The one-step evaluator against the referee.

use std::cell::RefCell;
use std::collections::BTreeSet;

use gridsmith_puzzles::reactor::{Estimate, Evaluator, Rejection, Role, bound, judge};
use gridsmith_run::Random;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{build, random};

fn estimate(rows: &[&str]) -> Estimate {
    let (scenario, layout) = build(rows, "");
    Evaluator::new(&scenario).evaluate(&layout)
}

#[test]
fn each_stage_rejects_what_it_should() {
    assert_eq!(estimate(&["s.1"]), Estimate::Reject(Rejection::LoneCell));
    assert_eq!(estimate(&["s1s"]), Estimate::Reject(Rejection::TotalHeat));
    assert_eq!(estimate(&["s1s.1"]), Estimate::Reject(Rejection::Flow));
    assert_eq!(estimate(&["s1s", ".+1"]), Estimate::Accept(6.0 * (800.0 / 808.0)));
    // The tank is large enough, but no pump fills it.
    assert_eq!(estimate(&["g2=.G"]), Estimate::Reject(Rejection::Flow));
    assert_eq!(estimate(&["sI.O+1"]), Estimate::Accept(3.0 * (800.0 / 808.0)));
    assert_eq!(estimate(&["sI..+1"]), Estimate::Reject(Rejection::Flow));
}

#[test]
fn heat_too_slight_to_count_as_drift_may_go_nowhere() {
    let (scenario, layout) =
        build(&["uS.s+"], "upgrades = { heatBatteryMaxHeat = 40, solarCellLife = 3 }");
    assert!(judge(&scenario, &layout).unwrap().outcome.score().is_some());
    assert!(matches!(Evaluator::new(&scenario).evaluate(&layout), Estimate::Accept(_)));
}

/// Walks among stable layouts toward more heat, so that most of those tried are near the edge.
/// `GRIDSMITH_CASES` asks for more scenarios than the usual few.
#[test]
fn no_stable_layout_is_rejected_or_above_the_bound() {
    let cases = std::env::var("GRIDSMITH_CASES").map_or(60, |cases| cases.parse().unwrap());
    // Stable, accepted but not stable, and rejected; and the parts seen in stable layouts with heat.
    let tally = RefCell::new(([0; 3], BTreeSet::new()));
    proptest!(ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), ..Default::default() }, |(seed: u64)| {
        let random = &mut Random::new(seed);
        let mut scenario = random::scenario(random);
        if random.chance(0.3) {
            scenario = random::with_other_numbers(scenario, random);
        }
        if random.chance(0.7) {
            // Windows that hold no whole number of cycles, and runs too short to fill a store.
            let window = 20 + random.below(100) as u32;
            scenario = scenario.with_timing(Some(random.below(30) as u32), Some(3 * window), Some(window)).unwrap();
        }
        let (mut evaluator, bound) = (Evaluator::new(&scenario), bound(&scenario));
        let (mut layout, mut heat) = (scenario.kept().clone(), 0.0);
        for _ in 0..250 {
            let next = random::nudge(&scenario, &layout, random);
            let Ok(report) = judge(&scenario, &next) else { continue };
            let (counts, parts) = &mut *tally.borrow_mut();
            match (report.outcome.score(), evaluator.evaluate(&next)) {
                (Some(power), Estimate::Accept(made)) => {
                    let wastes = next.values().iter().flatten().any(|part| matches!(part.role(), Role::Sink | Role::BoilerHouse));
                    if report.timing.window > 800 {
                        prop_assert!(power <= bound * 1.002, "{power} is above {bound}");
                        prop_assert!(wastes || (power - made).abs() <= 2e-3 * made, "{power} is not {made}");
                    }
                    if made > 1e8 {
                        counts[0] += 1;
                        parts.extend(next.values().iter().flatten().map(|part| part.symbol()));
                    }
                    if made >= heat {
                        (layout, heat) = (next, made);
                    }
                }
                (Some(_), rejected) => prop_assert!(false, "{rejected:?} for the stable {next:?}"),
                (None, Estimate::Accept(_)) => counts[1] += 1,
                (None, Estimate::Reject(_)) => counts[2] += 1,
            }
        }
    });
    let ([stable, wrongly_accepted, rejected], parts) = tally.into_inner();
    println!("{stable} stable, {wrongly_accepted} accepted but not stable, {rejected} rejected");
    assert!(stable > 1000 && rejected > 1000, "the walks did not reach the edge of stability");
    assert!("+IO#SBPG=C".chars().all(|symbol| parts.contains(&symbol)), "{parts:?}");
}
