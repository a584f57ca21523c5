//! The one-step evaluator against the referee.

use std::cell::RefCell;
use std::collections::BTreeSet;

use gridsmith_puzzles::reactor::{
    Estimate, Evaluator, Layout, Rejection, Role, Scenario, bound, judge, strategies,
};
use gridsmith_puzzles::testing::Harness;
use gridsmith_run::Random;
use proptest::prelude::*;
use proptest::strategy::Union;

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

/// Stable layouts with ever more power, from a walk that asks only the referee.
fn good_layouts(scenario: &Scenario, random: &mut Random) -> Vec<Layout> {
    let (mut good, mut power) = (vec![scenario.kept().clone()], 0.0);
    for _ in 0..120 {
        let next = random::nudge(scenario, good.last().unwrap(), random);
        let score = judge(scenario, &next).ok().and_then(|report| report.outcome.score());
        if let Some(score) = score.filter(|&score| score >= power) {
            good.push(next);
            power = score;
        }
    }
    good.split_off(good.len().saturating_sub(5))
}

fn any_scenario(random: &mut Random) -> Scenario {
    let mut scenario = random::scenario(random);
    if random.chance(0.3) {
        scenario = random::with_other_numbers(scenario, random);
    }
    if random.chance(0.3) {
        return scenario;
    }
    // Windows that hold no whole number of cycles, and runs too short to fill a store.
    let window = 20 + random.below(100) as u32;
    scenario.with_timing(Some(random.below(30) as u32), Some(3 * window), Some(window)).unwrap()
}

/// `GRIDSMITH_CASES` asks for more scenarios than the usual few.
#[test]
fn no_stable_layout_is_rejected_or_above_the_bound() {
    let count = std::env::var("GRIDSMITH_CASES").map_or(60, |cases| cases.parse().unwrap());
    let random = &mut Random::new(1);
    let scenarios = Vec::from_iter((0..count).map(|_| any_scenario(random)));
    let bounds = Vec::from_iter(scenarios.iter().map(bound));
    let evaluators = RefCell::new(Vec::from_iter(scenarios.iter().map(Evaluator::new)));
    let cases = Union::new(scenarios.iter().enumerate().map(|(place, scenario)| {
        let (any, good) = (strategies(scenario), good_layouts(scenario, random));
        let layouts = prop_oneof![1 => any.uniform(), 2 => any.small(3), 12 => any.near(&good, 4)];
        (Just(place), layouts)
    }));
    // Those accepted but not stable, those rejected, and the parts seen in stable layouts with heat.
    let seen = RefCell::new((0, 0, BTreeSet::new()));
    let coverage = Harness::default().with_cases(150 * count).compare(cases, |(place, layout)| {
        let report = judge(&scenarios[*place], layout).map_err(|it| it.to_string())?;
        let (wrongly_accepted, rejected, symbols) = &mut *seen.borrow_mut();
        match (report.outcome.score(), evaluators.borrow_mut()[*place].evaluate(layout)) {
            (Some(power), Estimate::Accept(made)) => {
                let parts = || layout.values().iter().flatten();
                let wastes = parts().any(|it| matches!(it.role(), Role::Sink | Role::BoilerHouse));
                let is_right = wastes || (power - made).abs() <= 2e-3 * made;
                let bound = bounds[*place];
                if report.timing.window > 800 && (!is_right || power > bound * 1.002) {
                    return Err(format!(
                        "it makes {power}, for an estimate of {made} and a bound of {bound}"
                    ));
                }
                // Only the scenario's main cell makes so much.
                if made > 1e8 {
                    symbols.extend(parts().map(|part| part.symbol()));
                    return Ok(true);
                }
            }
            (Some(_), Estimate::Reject(why)) => return Err(format!("it is stable, but {why}")),
            (None, Estimate::Accept(_)) => *wrongly_accepted += 1,
            (None, Estimate::Reject(_)) => *rejected += 1,
        }
        Ok(false)
    });
    let (stable, (wrongly_accepted, rejected, symbols)) = (coverage.unwrap().feasible, seen.take());
    println!("{stable} stable, {wrongly_accepted} accepted but not stable, {rejected} rejected");
    assert!(rejected > 1000, "the layouts are not at the edge of stability");
    assert!("+IO#SBPG=C".chars().all(|symbol| symbols.contains(&symbol)), "{symbols:?}");
}
