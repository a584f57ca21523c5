//! Against the results of the game's own code, in the folder that `GRIDSMITH_REFERENCE` names.

use gridsmith_puzzles::reactor::{
    BuiltIn, Estimate, Evaluator, Layout, Map, Part, Save, Scenario, bound, judge, layout_rows,
    read_layout, read_scenario,
};
use serde_json::{Value, json};

fn file(name: &str) -> String {
    let folder = std::env::var("GRIDSMITH_REFERENCE").unwrap();
    std::fs::read_to_string(format!("{folder}/reactor/{name}")).unwrap()
}

fn scenarios() -> Value {
    serde_json::from_str(&file("scenarios.json")).unwrap()
}

fn built_in(name: &Value) -> Scenario {
    name.as_str().unwrap().parse::<BuiltIn>().unwrap().scenario()
}

fn layout(scenario: &Scenario, grid: &Value) -> Layout {
    let rows: Vec<String> = serde_json::from_value(grid.clone()).unwrap();
    read_layout(scenario, &rows.join("\n")).unwrap()
}

#[test]
#[ignore = "needs the reference sets in GRIDSMITH_REFERENCE"]
fn every_layout_matches_to_the_bit() {
    let (mut total, mut accepted, mut stable) = (0, 0, 0);
    for line in file("layouts.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let scenario = built_in(&case["scenario"]);
        let layout = layout(&scenario, &case["grid"]);
        let report = judge(&scenario, &layout).unwrap();
        let (settling, explosion) = (report.outcome.settling(), report.outcome.explosion());
        let ours = json!({
            "outcome": report.outcome.name(),
            "power": settling.map(|settling| settling.power),
            "heat_drift": settling.map(|settling| settling.heat_drift),
            "water_drift": settling.map(|settling| settling.water_drift),
            "explosion": explosion.map(|e| json!({"tick": e.tick, "x": e.x, "y": e.y, "part": e.part.symbol()})),
            "first_powers": report.first_powers,
            "energy": report.energy,
            "end_heat": report.end_heat,
            "end_water": report.end_water,
        });
        for (key, value) in ours.as_object().unwrap() {
            assert_eq!(value, &case[key], "{key} of {}", case["id"]);
        }
        let is_accepted =
            matches!(Evaluator::new(&scenario).evaluate(&layout), Estimate::Accept(_));
        assert!(is_accepted || case["stable"] == false, "{} was rejected", case["id"]);
        total += 1;
        accepted += u32::from(is_accepted);
        stable += u32::from(case["stable"] == true);
    }
    assert_eq!((total, accepted, stable), (120, 49, 41));
}

#[test]
#[ignore = "needs the reference sets in GRIDSMITH_REFERENCE"]
fn maps_numbers_bounds_and_baselines_match() {
    let all = scenarios();
    for map in Map::all() {
        let scenario = Scenario::on_map(map, Default::default(), Default::default()).unwrap();
        let ours = json!([map.name, map.max_cells, layout_rows(&scenario, scenario.kept())]);
        assert_eq!(
            ours,
            json!(["name", "max_cells", "terrain"].map(|key| &all["maps"][map.id][key]))
        );
    }
    for case in all["scenarios"].as_array().unwrap() {
        let scenario = built_in(&case["name"]);
        let timed = scenario.clone().with_timing(Some(100), Some(4005), Some(801)).unwrap();
        assert_eq!(read_scenario(&case.to_string()).unwrap(), timed);
        for (symbol, expected) in case["numbers"].as_object().unwrap() {
            let n = scenario.numbers(symbol.parse::<Part>().unwrap());
            let ours = json!({
                "heat": n.heat, "lifetime": n.lifetime, "convert": n.convert, "max_heat": n.max_heat,
                "max_water": n.max_water, "heat_per_water": n.heat_per_water, "water": n.water,
                "transfer": n.transfer, "bonus": n.bonus,
            });
            for (key, value) in expected.as_object().unwrap() {
                assert_eq!(ours[key].as_f64(), value.as_f64(), "{key} of {symbol}");
            }
        }
        let report = judge(&scenario, &layout(&scenario, &case["baseline"]["grid"])).unwrap();
        assert_eq!(report.outcome.score(), case["baseline"]["power"].as_f64());
        let ratio = bound(&scenario) / case["upper_bound"]["power"].as_f64().unwrap();
        let is_counted = case["upper_bound"]["method"] == "counting bound";
        assert!(if is_counted { (ratio - 1.0).abs() < 1e-6 } else { ratio >= 1.0 }, "{ratio}");
    }
}

#[test]
#[ignore = "needs the reference sets in GRIDSMITH_REFERENCE"]
fn the_games_save_is_read_and_packed_again_as_it_was() {
    let example = &scenarios()["save_example"];
    let save = Save::read(example["text"].as_str().unwrap()).unwrap();
    let map: Map = example["map"].as_str().unwrap().parse().unwrap();
    let scenario = save.scenario(map).unwrap();
    let levels: Value =
        scenario.upgrades().iter().map(|(upgrade, level)| (upgrade.id(), level)).collect();
    assert_eq!(levels, example["upgrades"]);
    assert_eq!(json!(layout_rows(&scenario, &save.layout(map).unwrap())), example["grid"]);
    assert_eq!(save.text(), example["text"]);
}
