//! Against the results of the game's own code, in the folder that `GRIDSMITH_REFERENCE` names.

use gridsmith_puzzles::reactor::{
    BuiltIn, Estimate, Evaluator, Layout, Map, Part, Play, Save, Scenario, Takings, Upgrade, bound,
    judge, layout_rows, read_layout, read_scenario,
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

/// The results of one case of `economy.jsonl`, under its keys.
fn play_out(case: &Value, scenario: &Scenario, layout: &Layout) -> Value {
    let mut play = Play::new(scenario, layout).unwrap();
    let managers = case["managers"].as_str().filter(|_| case["auto_rebuild"] == true);
    play.managed = managers.unwrap_or("").chars().filter_map(Part::from_symbol).collect();
    (play.money, play.age) =
        (case["money"].as_f64().unwrap(), case["total_ticks"].as_u64().unwrap());
    let timing = scenario.timing(layout);
    let ticks: Vec<Takings> = (0..timing.ticks).map(|_| play.tick()).collect();
    let window = &ticks[(timing.ticks - timing.window) as usize..];
    let mean = |of: fn(&Takings) -> f64| window.iter().map(of).sum::<f64>() / window.len() as f64;
    let cells = layout.values().iter().flatten().filter(|part| part.role().is_cell());
    let by_upgrade = |key: &str, price: fn(Upgrade, u32) -> Option<f64>| {
        let ids = case["next_prices"].as_object().unwrap().keys();
        let prices = ids.filter_map(|id| {
            let upgrade = id.parse().unwrap();
            Some((id.as_str(), price(upgrade, scenario.upgrades().level(upgrade))?))
        });
        (key.to_owned(), prices.collect::<Value>())
    };
    let mut results = json!({
        "build_cost": judge(scenario, layout).unwrap().money.build_cost,
        "cells_cost": cells.map(|cell| cell.price()).sum::<f64>(),
        "sell_limit": window.last().unwrap().sell_limit,
        "store_limit": window.last().unwrap().store_limit,
        "power": mean(|it| it.power),
        "sold": mean(|it| it.sold),
        "income": mean(|it| it.income),
        "running_cost": mean(|it| it.running_cost),
        "profit": mean(|it| it.income) - mean(|it| it.running_cost),
        "research": mean(|it| it.research),
        "rebuilds": window.iter().map(|it| it.rebuilds).sum::<u32>(),
        "end_money": play.money,
        "end_stored": play.stored,
        "end_research": play.points,
        "end_refund": play.refund(),
        "explosions": play.explosions().len(),
        "first_explosion": play.explosions().first().map(|it| json!({"tick": it.tick, "x": it.x, "y": it.y})),
    });
    results.as_object_mut().unwrap().extend([
        by_upgrade("next_prices", |upgrade, level| Some(upgrade.price(level))),
        by_upgrade("sell_back", Upgrade::refund),
    ]);
    results
}

/// With every number a double.
fn in_doubles(value: &Value) -> Value {
    match value {
        Value::Object(object) => object.iter().map(|(key, it)| (key, in_doubles(it))).collect(),
        _ => value.as_f64().map_or(value.clone(), Value::from),
    }
}

#[test]
#[ignore = "needs the reference sets in GRIDSMITH_REFERENCE"]
fn every_case_of_the_economy_matches_to_the_bit() {
    let (mut total, mut solvent) = (0, 0);
    for line in file("economy.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let inputs = ["map", "parts", "upgrades", "purchases", "prime", "ticks", "window"];
        let text: Value = inputs.into_iter().map(|key| (key, case[key].clone())).collect();
        let scenario = read_scenario(&text.to_string()).unwrap();
        let layout = layout(&scenario, &case["grid"]);
        let ours = play_out(&case, &scenario, &layout);
        let others = ["id", "about", "grid", "managers", "auto_rebuild", "total_ticks", "money"];
        let keys = case.as_object().unwrap().keys().map(String::as_str);
        for key in keys.filter(|key| !inputs.contains(key) && !others.contains(key)) {
            assert_eq!(in_doubles(&ours[key]), in_doubles(&case[key]), "{key} of {}", case["id"]);
        }
        total += 1;

        // The referee's means are for a whole layout whose cells are always rebuilt.
        if !["e09", "e10", "e13", "e14", "e15", "e40"].contains(&case["id"].as_str().unwrap()) {
            let money = json!(judge(&scenario, &layout).unwrap().money);
            for (key, value) in money.as_object().unwrap() {
                assert_eq!(value.as_f64(), case[key].as_f64(), "mean {key} of {}", case["id"]);
            }
            solvent += 1;
        }
    }
    assert_eq!((total, solvent), (40, 34));
}
