//! Against the planner's results and the players' reports, in the folder that `GRIDSMITH_REFERENCE` names.

use gridsmith_puzzles::ic2::{
    Design, Endless, Estimate, Evaluator, Pack, Regime, Rules, Verdict, endless, read_code,
    whole_run, write_code, write_hex,
};
use serde_json::{Value, json};

fn file(name: &str) -> String {
    let folder = std::env::var("GRIDSMITH_REFERENCE").unwrap();
    std::fs::read_to_string(format!("{folder}/ic2/{name}")).unwrap()
}

fn cases() -> Vec<Value> {
    file("designs.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn design(code: &Value) -> Design {
    read_code(code.as_str().unwrap()).unwrap().design
}

fn named(name: &str) -> Design {
    design(&cases().into_iter().find(|case| case["name"] == name).unwrap()["code"])
}

/// The `erp=` codes in one of the reference's pages.
fn codes_in(page: &str) -> Vec<String> {
    let text = file(page);
    text.split('`')
        .filter(|span| span.contains("erp=") && span.len() > 40)
        .map(String::from)
        .collect()
}

fn is_close(ours: &Value, theirs: &Value) -> bool {
    match (ours, theirs) {
        (Value::Object(ours), Value::Object(theirs)) => {
            ours.len() == theirs.len()
                && theirs.iter().all(|(key, value)| is_close(&ours[key], value))
        }
        (Value::Number(a), Value::Number(b)) if b.is_f64() => {
            (a.as_f64().unwrap() - b.as_f64().unwrap()).abs() <= 1e-9 * b.as_f64().unwrap().abs()
        }
        _ => ours == theirs,
    }
}

fn fields(run: &Endless) -> Value {
    let failure = if let Verdict::Fails(failure) = run.verdict { Some(failure) } else { None };
    let cycle = run.cycle();
    json!({
        "stable": cycle.is_some(), "fail_tick": failure.map(|it| it.tick), "hull_peak": run.hull_peak,
        "fail_slot": failure.map(|it| it.slot.map_or(json!("hull"), |slot| json!([slot / 9, slot % 9]))),
        "lead_in": cycle.map(|it| it.lead_in), "period": cycle.map(|it| it.period), "rate": cycle.map(|it| it.rate),
    })
}

#[test]
#[ignore = "needs the reference sets in GRIDSMITH_REFERENCE"]
fn every_design_matches_in_every_field() {
    let (pack, cases) = (&Pack::ic2(), cases());
    let mut accepted = 0;
    for case in &cases {
        let (name, design) = (&case["name"], &design(&case["code"]));
        let [planner, game] =
            [Rules::Planner, Rules::Game].map(|it| endless(design, pack, it, Regime::AlwaysOn));
        let ours = json!({
            "code": write_code(design).unwrap(), "hex": write_hex(design), "grid": design.layout,
            "base_only": design.layout.parts().all(|part| part.is_base()), "cells": design.cells(),
            "hull_capacity": planner.hull_capacity, "stable": planner.cycle().is_some(),
            "planner": whole_run(design, pack, Rules::Planner), "endless": fields(&planner), "game": fields(&game),
        });
        for (key, value) in ours.as_object().unwrap() {
            assert!(is_close(value, &case[key]), "{name} {key}:\n{value}\n{}", case[key]);
        }
        for key in ["hex", "published_code"].into_iter().filter(|&key| case[key].is_string()) {
            assert_eq!(self::design(&case[key]).layout, design.layout, "{name}");
        }
        for (rules, run) in [(Rules::Planner, planner), (Rules::Game, game)] {
            let is_accepted =
                Evaluator::new(pack, rules).evaluate(&design.layout) == Estimate::Accept;
            assert!(is_accepted || run.cycle().is_none(), "{name}");
            accepted += usize::from(is_accepted && rules == Rules::Planner);
        }
    }
    println!("the evaluator accepts {accepted}");
    assert_eq!(cases.len(), 185);
}

#[test]
#[ignore = "needs the reference sets in GRIDSMITH_REFERENCE"]
fn the_examples_read_alike_in_every_revision() {
    let codes = codes_in("RULES.md");
    let designs: Vec<Design> = codes.iter().map(|code| read_code(code).unwrap().design).collect();
    assert_eq!(codes.len(), 11);
    assert_eq!(
        endless(&designs[0], &Pack::ic2(), Rules::Planner, Regime::AlwaysOn).verdict,
        Verdict::Unproved
    );
    for first in [1, 6] {
        assert!(designs[first..first + 5].iter().all(|design| *design == designs[first]));
        assert_eq!(write_code(&designs[first]).unwrap(), codes[first + 3]);
        assert!(file("RULES.md").contains(&write_hex(&designs[first])));
    }
}

#[test]
#[ignore = "needs the reference sets in GRIDSMITH_REFERENCE"]
fn the_planners_reports_give_their_right_values() {
    let pack = &Pack::ic2();
    let run = whole_run(&named("efficiency-7"), pack, Rules::Planner);
    assert_eq!((run.first_broken.unwrap().tick, run.hull_max), (7500, 436));
    let pulsed = endless(&named("fluid-mox-9-5"), pack, Rules::Planner, Regime::Pulsed);
    assert_eq!(
        (pulsed.total(|it| it.vented).round(), pulsed.cycle().unwrap().rate),
        (576.0, 1152.0)
    );
    let run = whole_run(&named("report-55"), pack, Rules::Planner);
    assert_eq!((run.first_spent_tick, run.output.unwrap().min), (Some(20_000), Some(0.0)));
}

#[test]
#[ignore = "needs the reference sets in GRIDSMITH_REFERENCE"]
fn the_builders_reports_give_their_right_values() {
    let (pack, codes) = (&Pack::ic2(), codes_in("USERS.md"));
    let design = |index: usize| read_code(&codes[index]).unwrap().design;
    let run = |design: &Design, rules, regime| fields(&endless(design, pack, rules, regime));
    let always_on = |design: &Design| run(design, Rules::Planner, Regime::AlwaysOn);
    let rounded = |figure: f64, scale: f64| (figure * scale).round() / scale;

    assert!(read_code(&codes[0]).unwrap_err().to_string().contains("AuroraAeon"));
    assert_eq!(run(&design(1), Rules::Game, Regime::AlwaysOn)["rate"], 132.0);
    assert_eq!(
        endless(&design(1), &Pack::gtnh(), Rules::Game, Regime::AlwaysOn).cycle().unwrap().rate,
        1320.0
    );
    let breeder = always_on(&design(1));
    assert_eq!((&breeder["fail_tick"], &breeder["fail_slot"]), (&json!(491), &json!([3, 0])));
    assert_eq!(whole_run(&design(1), pack, Rules::Planner).explode_tick, Some(716));

    assert_eq!(always_on(&design(2))["fail_tick"], 62);
    for rules in [Rules::Planner, Rules::Game] {
        let pulsed = endless(&design(2), pack, rules, Regime::Pulsed);
        let cycle = pulsed.cycle().unwrap();
        assert_eq!(
            (cycle.period, rounded(cycle.rate, 1e3), pulsed.hull_peak),
            (36, 1790.222, 1444)
        );
    }

    let vacuum = [
        (design(3), 4060.0, 10_656.0, 112.7, 14, 268),
        (named("vacuum-40-quads"), 4360.0, 11_360.0, 126.0, 28, 289),
    ];
    for (design, rate, heat, per_hour, slack, unswapped) in &vacuum {
        let swapped = endless(design, pack, Rules::Planner, Regime::Swapped);
        let cycle = swapped.cycle().unwrap();
        assert_eq!((cycle.rate, swapped.total(|it| it.heat)), (*rate, *heat));
        assert_eq!(
            (rounded(cycle.swaps.per_hour, 10.0), cycle.swaps.slack),
            (*per_hour, Some(*slack))
        );
        assert_eq!(always_on(design)["fail_tick"], *unswapped);
    }
    let standard =
        endless(&vacuum[1].0, &Pack::gtnh(), Rules::Game, Regime::Swapped).cycle().unwrap();
    assert_eq!((standard.rate, rounded(standard.swaps.freezers, 100.0)), (43_600.0, 0.63));

    let [square, thorium, warm, hot, empty, condensator] =
        [4, 5, 6, 7, 8, 9].map(|it| always_on(&design(it)));
    assert_eq!(
        [&square, &empty, &condensator].map(|it| it["fail_tick"].as_u64().unwrap()),
        [11, 1, 209]
    );
    assert_eq!([&thorium, &warm, &hot].map(|it| it["rate"].as_f64().unwrap()), [1.0, 8.0, 16.0]);
}
