//! The one-step evaluator against the referee.

use std::cell::RefCell;

use gridsmith_puzzles::ic2::{
    Brief, Design, Estimate, Evaluator, Layout, Options, Pack, Part, Rules, Simulation, solve,
    strategies,
};
use gridsmith_puzzles::testing::proptest::prelude::*;
use gridsmith_puzzles::testing::{Failure, Harness};
use gridsmith_run::Budget;

use crate::{build, part};

/// Nine columns, with every part that the pack has.
fn everything(pack: Pack) -> Brief {
    let mut brief = Brief::default();
    brief.stock = Part::all().skip(1).filter(|&it| pack.offers(it)).map(|it| (it, 54)).collect();
    brief.pack = pack;
    brief
}

/// Whether the design's heats repeat within some thousands of ticks and nothing has broken. An
/// endless run would spend a million ticks on each design whose large cell fills slowly.
fn is_stable(design: &Design, pack: &Pack, rules: Rules) -> bool {
    let mut reactor = Simulation::new(design, pack, rules);
    let mut earlier = reactor.clone();
    for tick in 1..4096_u32 {
        reactor.tick();
        if reactor.is_exploding() || (0..54).any(|slot| reactor.is_broken(slot)) {
            return false;
        }
        let is_as_before = |slot| reactor.heat(slot) == earlier.heat(slot);
        if reactor.hull_heat() == earlier.hull_heat() && (0..54).all(is_as_before) {
            return true;
        }
        if tick.is_power_of_two() {
            earlier = reactor.clone();
        }
    }
    false
}

#[test]
fn no_stable_design_is_rejected() {
    for pack in [Pack::ic2(), Pack::gt5(), Pack::gtnh()] {
        let mut usual = Brief::default();
        usual.pack = pack.clone();
        let answers = solve(&usual, Options::default().with_top(8), &Budget::work(2)).unwrap();
        let good = Vec::from_iter(answers.iter().map(|it| it.design().layout));
        let any = strategies(&everything(pack.clone())).unwrap();
        for rules in [Rules::Planner, Rules::Game] {
            let layouts =
                prop_oneof![1 => any.uniform(), 3 => any.small(3), 6 => any.near(&good, 4)];
            let cases = (layouts, prop_oneof![Just(0), Just(6000)], prop::bool::weighted(0.2));
            let evaluator = RefCell::new(Evaluator::new(&pack, rules));
            let coverage = Harness::default().with_cases(400).compare(cases, |case| {
                let mut design = Design::new(case.0);
                (design.hull_heat, design.is_fluid) = (case.1, case.2);
                let estimate = evaluator.borrow_mut().evaluate(&design.layout);
                match (is_stable(&design, &pack, rules), estimate) {
                    (true, Estimate::Reject) => Err(format!("it is stable under {rules}")),
                    (is_stable, _) => Ok(is_stable && case.0.parts().any(|it| it.fuel().is_some())),
                }
            });
            let coverage = coverage.unwrap();
            assert!(coverage.feasible < coverage.judged / 2, "{coverage:?}");
        }
    }
}

#[test]
fn the_kit_shrinks_a_wrong_number_to_a_rod_and_its_vent() {
    let (pack, mut brief) = (Pack::ic2(), Brief::default());
    let too_weak = Pack::ic2().with_numbers(part("AV"), |vent| vent.vent = 3).unwrap();
    brief.stock.extend(["U2", "U4"].map(|tag| (part(tag), 0)));
    let layouts = strategies(&brief).unwrap().small(3);
    let failure = Harness::default().with_cases(5000).compare(layouts, |layout| {
        let is_stable = is_stable(&Design::new(*layout), &pack, Rules::Game);
        match Evaluator::new(&too_weak, Rules::Game).evaluate(layout) {
            Estimate::Reject if is_stable => Err("it is stable".into()),
            _ => Ok(is_stable),
        }
    });
    let Err(Failure::Mismatch { case, .. }) = failure else { panic!("{failure:?}") };
    assert_eq!(case.counts(), [(part("U1"), 1), (part("AV"), 1)].into());
}

#[test]
fn the_strategies_keep_to_the_brief() {
    let mut brief = Brief::default();
    (brief.columns, brief.has_one_kind_of_rod) = (5, true);
    brief.stock.extend([(part("OV"), 1), (part("U2"), 2)]);
    brief.locks.insert(10, part("CV"));
    let any = strategies(&brief).unwrap();
    let layouts = prop_oneof![any.uniform(), any.near(&[Layout([[part("U2"); 9]; 6])], 9)];
    let is_allowed = |it: &Layout| brief.allows(it).then_some(true).ok_or("not allowed".into());
    Harness::default().compare(layouts, is_allowed).unwrap();
    brief.columns = 99;
    assert!(strategies(&brief).is_err());
}

#[test]
fn vents_draw_greedily_and_exchangers_have_limits() {
    let mut evaluator = Evaluator::new(&Pack::ic2(), Rules::Planner);
    let mut accepts = |rows: &[&str]| evaluator.evaluate(&build(rows).layout) == Estimate::Accept;
    // The two vents could shed 40, but the first takes all 24.
    assert!(!accepts(&["U2 .. OV OV"]) && accepts(&["U2 .. OV CV"]));
    // A plain exchanger passes on 12 of the vent's 24, and an advanced one all of it.
    assert!(!accepts(&["U2 HV HX OV"]) && accepts(&["U2 HV AX OV"]));
    assert_eq!(part("iridium"), part("35"));
}
