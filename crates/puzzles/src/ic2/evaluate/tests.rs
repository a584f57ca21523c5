use gridsmith_layout::testing::{Harness, Strategies};
use gridsmith_layout::{self as engine, Score};
use gridsmith_run::{Budget, Random};
use proptest::prelude::*;

use super::board::{Board, bit_of};
use super::catalogue::{Catalogue, Conditions, OUTPUT_UNIT};
use super::incremental::Problem;
use crate::ic2::referee::endless_within;
use crate::ic2::{Answer, Brief, Design, Fuel, Goal, Pack, Part, Regime, Role, Rules, SLOTS};

/// Runs the kit on the search's evaluator, in nine columns, with the clock and the hull of a good design.
fn check(brief: Brief, agree: impl Fn(&Problem, &Score, &Answer) -> bool) {
    let options = engine::Options::default().with_population(3);
    let mut search = engine::Search::new(Problem::new(brief).unwrap(), options).unwrap();
    search.run(&Budget::work(2));
    let (problem, good) = (search.game(), search.answers()[0].design().clone());
    let any = Strategies::new(&problem.space);
    let layouts =
        prop_oneof![1 => any.uniform(), 1 => any.small(3), 6 => any.near(&[good.parts], 1)];
    let designs = layouts.prop_map(|parts| engine::Design { parts, extra: good.extra });
    let harness = Harness::default().with_cases(25).with_moves(6).with_least_feasible(0.05);
    // Overflow is summed in `f32`, and its bound in `f64`.
    let harness = harness.with_tolerance(1e-5);
    let agree = |score: &_, verdict: Option<&(Answer, _)>| {
        verdict.is_none_or(|(answer, _)| agree(problem, score, answer))
    };
    harness.check_with(problem, designs, agree).unwrap();
}

#[test]
fn a_design_that_the_referee_accepts_is_feasible_and_worth_its_output() {
    for pack in [Pack::ic2(), Pack::gt5(), Pack::gtnh()] {
        for regime in [Regime::AlwaysOn, Regime::Pulsed, Regime::Swapped] {
            check(
                Brief { pack: pack.clone(), regime, ..Brief::default() },
                |problem, score, answer| {
                    // The unit is such that a quad uranium rod, alone, is worth its heat.
                    let rod = problem.tables(false).catalogue.of("U4".parse().unwrap());
                    let rate =
                        score.value / rod.heat[0] as f64 * rod.output[0] as f64 / OUTPUT_UNIT;
                    score.is_feasible() && (rate / answer.rate() - 1.0).abs() < 1e-6
                },
            );
        }
    }
}

/// With a hot hull the evaluator asks for more than the referee does: that the hull stays hot.
#[test]
fn edits_and_undos_hold_for_the_other_goals_and_a_hot_hull() {
    let usual = Brief::default;
    for brief in [
        Brief { goal: Goal::Efficiency, least_rate: 200.0, ..usual() },
        Brief { goal: Goal::Cheapest, least_rate: 100.0, ..usual() },
        Brief { goal: Goal::FuelBurnt, ..usual() },
        Brief { goal: Goal::Breeding, pack: Pack::gtnh(), fuels: vec![Fuel::Thorium], ..usual() },
        Brief { fuels: vec![Fuel::Mox], ..usual() },
        Brief { is_fluid: true, ..usual() },
    ] {
        check(brief, |problem, score, _| problem.brief.least_rate == 0.0 || score.is_feasible());
    }
}

#[test]
fn the_tally_is_the_referees_first_tick_after_any_edits() {
    let random = &mut Random::new(1);
    let reflecting = |part: &Part| matches!(part.role(), Role::Rod(_) | Role::Reflector);
    let parts: Vec<Part> = Part::all().filter(reflecting).collect();
    let cell: Part = "neutronium-cell".parse().unwrap();
    for pack in &[Pack::ic2(), Pack::gt5(), Pack::gtnh()] {
        for rules in [Rules::Planner, Rules::Game] {
            let conditions = Conditions { pack, rules: &[rules], is_fluid: false, hull_share: 0.5 };
            let catalogue = &Catalogue::new(conditions);
            // Every rod touches a cell in the middle row of three, so the hull keeps its heat.
            let mut design = Design { hull_heat: 5000, ..Design::default() };
            design.layout.0[1].fill(cell);
            design.layout.0[4].fill(cell);
            let free = Vec::from_iter((0..SLOTS).filter(|&slot| design.layout[slot] != cell));
            let mut board = Board::of(catalogue, &design.layout);
            for _ in 0..300 {
                let slot = *random.pick(&free).unwrap();
                design.layout[slot] =
                    if random.chance(0.2) { cell } else { *random.pick(&parts).unwrap() };
                board.set(catalogue, bit_of(slot), design.layout[slot]);
                let run = endless_within(&design, pack, rules, Regime::AlwaysOn, 1);
                assert_eq!(board.tally.heat as f64, run.total(|it| it.heat));
                let error = board.tally.output as f64 / OUTPUT_UNIT - run.total(|it| it.energy);
                assert!(error.abs() < 0.01, "{rules}: {error}\n{}", design.layout);
            }
        }
    }
}
