//! The search: its answers hold, repeat, respect the scenario, and are optimal where that is known.

use gridsmith_puzzles::reactor::{
    Answer, BuiltIn, Estimate, Evaluator, GeneticSearch, Method, Options, Part, Scenario, Search,
    bound, judge, read_scenario, solve,
};
use gridsmith_run::{Budget, Random};

use crate::random;

fn options(method: Method) -> Options {
    Options::new(method, 2)
}

fn best(scenario: &Scenario, method: Method, generations: u64) -> Answer {
    solve(scenario, options(method), &Budget::work(generations)).unwrap().unwrap()
}

#[test]
fn answers_on_random_scenarios_are_legal_stable_and_under_the_bound() {
    let mut with_power = 0;
    for seed in 0..24 {
        let random = &mut Random::new(seed);
        let mut scenario = random::scenario(random);
        if let Some(&tile) = random.pick(scenario.grass().tiles()) {
            let kept = Part::from_symbol(['J', 'Y', '1', '.'][seed as usize % 4]);
            let position = scenario.size().position(tile);
            scenario = scenario.with_locks([(position, kept)]).unwrap();
        }
        let answer = best(&scenario, Method::Tuned, 6);
        assert_eq!(
            judge(&scenario, answer.layout()).unwrap().outcome.score(),
            Some(answer.power())
        );
        assert!(answer.power() <= bound(&scenario) * (1.0 + 1e-6), "seed {seed}");
        with_power += u32::from(answer.power() > 1e8);
    }
    assert!(with_power >= 18, "{with_power}");
}

/// Tries every layout that the evaluator does not reject, from the most heat down.
fn brute_force(scenario: &Scenario) -> f64 {
    let choices: Vec<Option<Part>> = scenario.parts().iter().map(Some).chain([None]).collect();
    let (tiles, mut evaluator) = (scenario.grass().tiles(), Evaluator::new(scenario));
    let layouts = (0..choices.len().pow(tiles.len() as u32)).filter_map(|mut number| {
        let mut layout = scenario.kept().clone();
        for &tile in tiles {
            (layout[tile], number) = (choices[number % choices.len()], number / choices.len());
        }
        let Estimate::Accept(heat) = evaluator.evaluate(&layout) else { return None };
        Some((heat, layout))
    });
    let mut layouts: Vec<_> = layouts.collect();
    layouts.sort_by(|a, b| b.0.total_cmp(&a.0));
    layouts.iter().find_map(|(_, layout)| judge(scenario, layout).ok()?.outcome.score()).unwrap()
}

#[test]
fn tiny_maps_are_solved_to_the_optimum() {
    for text in [
        "terrain = ['...', '...', '..^']\nparts = 's1#'\nupgrades = { generatorConvertPower = 5, isolationEffectiveness = 9 }",
        "terrain = ['....', '....']\nparts = 'c2+'\nupgrades = { generatorConvertPower = 11, generatorMaxHeat = 5 }",
        "terrain = ['~...', '....']\nparts = 'n2P=C'\nupgrades = { generatorMaxHeat = 12 }",
        "terrain = ['...', '...']\nparts = 'ws1'\nupgrades = { windTurbineProduction = 6 }",
    ] {
        let scenario = read_scenario(text).unwrap();
        let (found, optimum) = (best(&scenario, Method::Tuned, 12).power(), brute_force(&scenario));
        assert!(
            optimum > 0.0 && (found / optimum - 1.0).abs() < 1e-4,
            "{found} is not {optimum}: {text}"
        );
    }
}

#[test]
fn hopeless_scenarios_give_the_empty_layout_or_nothing() {
    for text in
        ["map = 'mini'\nparts = ''", "map = 'mini'\nparts = 'b1'", "terrain = ['~']\nparts = 's1'"]
    {
        for method in [Method::Tuned, Method::Classic] {
            assert_eq!(best(&read_scenario(text).unwrap(), method, 3).power(), 0.0, "{text}");
        }
    }
    let lone_cell = read_scenario("terrain = ['.~..']\nparts = 's1'\nlocked = ['s~..']").unwrap();
    assert_eq!(solve(&lone_cell, options(Method::Tuned), &Budget::work(3)), Ok(None));
}

#[test]
fn the_classic_method_finds_power_and_the_tuned_one_more() {
    let scenario = "island-coal".parse::<BuiltIn>().unwrap().scenario();
    let classic = best(&scenario, Method::Classic, 200).power();
    assert!(0.0 < classic && classic < best(&scenario, Method::Tuned, 20).power());
}

#[test]
fn a_run_repeats_on_any_threads_and_through_a_checkpoint() {
    let scenario = "village-thermonuclear".parse::<BuiltIn>().unwrap().scenario();
    let budget = Budget::work(12);
    for method in [Method::Tuned, Method::Classic] {
        let run = |threads, is_broken| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            let mut search = Search::new(&scenario, options(method)).unwrap();
            while search.stop_reason(&budget).is_none() {
                pool.install(|| search.seek(&budget));
                if is_broken {
                    let saved = serde_json::to_string(&search.checkpoint()).unwrap();
                    search =
                        Search::resume(&scenario, serde_json::from_str(&saved).unwrap()).unwrap();
                }
            }
            serde_json::to_string(&search.checkpoint()).unwrap()
        };
        let unbroken = run(1, false);
        assert!(unbroken == run(3, true), "{method:?}");
        let other = scenario.clone().without("#".parse().unwrap());
        assert_eq!(
            Search::resume(&other, serde_json::from_str(&unbroken).unwrap())
                .err()
                .unwrap()
                .to_string(),
            "the checkpoint is for another problem"
        );
    }
}

#[test]
fn a_better_pump_or_a_larger_store_does_not_spoil_the_answer() {
    let scenario = "region-fusion".parse::<BuiltIn>().unwrap().scenario();
    let raised = |ids: &[&str]| {
        let levels = scenario.upgrades().iter().map(|(upgrade, level)| {
            (upgrade, level + if ids.contains(&upgrade.id()) { 12 } else { 0 })
        });
        let scenario =
            Scenario::new(scenario.terrain().clone(), scenario.parts(), levels.collect());
        best(&scenario.unwrap(), Method::Tuned, 60).power()
    };
    let plain = raised(&[]);
    for ids in [
        &["GroundwaterPumpProduction", "waterElementsMaxWater"][..],
        &["waterElementsMaxWater", "generatorMaxHeat", "heatExchangerMaxHeat"],
    ] {
        assert!(raised(ids) >= 0.9 * plain, "{ids:?}");
    }
}

#[test]
fn no_answer_is_worse_than_turbines_everywhere() {
    for (parts, turbines) in [("'wn2S'", 35.0), ("'ws1'\nmax_cells = 2", 2.0)] {
        let scenario = read_scenario(&format!("map = 'mini'\nparts = {parts}")).unwrap();
        assert!(best(&scenario, Method::Tuned, 0).power() >= turbines * 0.15 * 10.0 / 11.0 - 1e-9);
    }
}

/// A search that never cools stalls below this. The generations allowed are about what two cores do in 30 s.
#[test]
#[ignore = "takes ten seconds or more"]
fn it_cools_under_a_budget_with_no_limit() {
    let scenario = "region-fusion".parse::<BuiltIn>().unwrap().scenario();
    let mut search = Search::new(&scenario, options(Method::Tuned)).unwrap();
    while search.progress().best < 6.6e10 {
        assert!(search.progress().work < 1500, "{}", search.progress().best);
        search.seek(&Budget::unlimited());
    }
}

#[test]
fn each_of_many_islands_gets_its_own_optimum() {
    let rest =
        "parts = 's1#'\nupgrades = { generatorConvertPower = 5, isolationEffectiveness = 9 }";
    let one = read_scenario(&format!("terrain = ['...', '...']\n{rest}")).unwrap();
    let row = format!("'{}'", "...~".repeat(8));
    let many = read_scenario(&format!("terrain = [{row}, {row}]\n{rest}")).unwrap();
    let (found, optimum) = (best(&many, Method::Tuned, 20).power(), 8.0 * brute_force(&one));
    assert!(optimum > 0.0 && (found / optimum - 1.0).abs() < 1e-4, "{found} is not {optimum}");
}

#[test]
fn a_large_map_has_power_before_any_pattern_is_found() {
    let scenario = "city-thorium".parse::<BuiltIn>().unwrap().scenario();
    assert!(best(&scenario, Method::Tuned, 3).power() > 0.0);
}
