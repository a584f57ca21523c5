//! The four built-in games, on layouts that can be worked out by eye.

use gridsmith_puzzles::game::{BuiltIn, FaultKind, Problem, report};
use serde_json::json;

use crate::{built_in, is_close, judge, set, total, under};

#[test]
fn every_goal_map_and_preset_that_is_listed_compiles() {
    let listed = report::list().json;
    assert_eq!(listed["games"][0]["presets"]["fuel"].as_array().unwrap().len(), 52);
    for (game, listed) in BuiltIn::all().zip(listed["games"].as_array().unwrap()) {
        let rules = game.rules();
        let names =
            |list: &serde_json::Value| serde_json::from_value::<Vec<String>>(list.clone()).unwrap();
        for goal in names(&listed["goals"]) {
            let mut request = set(&[]);
            request.goal = Some(goal);
            Problem::new(&rules, &request).unwrap();
        }
        names(&listed["maps"]).iter().for_each(|it| _ = rules.map(it).unwrap());
        for (preset, choices) in listed["presets"].as_object().unwrap() {
            names(choices)
                .iter()
                .for_each(|it| _ = Problem::new(&rules, &set(&[(preset, it)])).unwrap());
        }
    }
}

#[test]
fn a_cell_links_through_four_moderators_but_not_five() {
    let rules = built_in("nuclearcraft");
    let power = |rows, pairs: &[_]| total(&judge(&rules, rows, set(pairs)), "power");
    assert!(is_close(power("CMMMMC", &[]), 2.0 * 120.0 * 2.0 * 7.0 / 6.0));
    assert!(is_close(power("CMMMMMC", &[]), 2.0 * 120.0 * 7.0 / 6.0));
    assert_eq!(power("C", &[("fuel", "heu-235"), ("pack", "e2e")]), 2880.0);
}

#[test]
fn an_active_cooler_needs_a_pipe_and_serves_no_other() {
    let rules = built_in("nuclearcraft");
    let cooling = |middle: &str| {
        total(
            &judge(&rules, &format!("iii/iii/iii//iii/{middle}/iii//iii/iii/iii"), set(&[])),
            "cooling",
        )
    };
    assert_eq!(["CR.", "CRR", "CRW", "CRi"].map(cooling), [3200.0, 3200.0, 0.0, 0.0]);
    assert_eq!(
        ["Crh", "CRh"].map(|it| total(&judge(&rules, it, set(&[])), "cooling")),
        [230.0, 3200.0]
    );
    let problem = Problem::new(&rules, &set(&[])).unwrap();
    assert_eq!((problem.space().most(17) > 0, problem.space().most(18)), (true, 0));
}

#[test]
fn beacons_add_up_and_arrows_turn() {
    let judged = judge(&built_in("beacons"), "bFB/.n./.e.", set(&[]));
    assert!(is_close(judged.score.unwrap(), (1.0 + 0.4 + 0.26) * 1.3));
}

#[test]
fn check_names_what_is_broken_and_marks_what_is_idle() {
    let (problem, layout) = under(&built_in("power-plant"), "GDB.G/..B../A....", set(&[]));
    let (judged, report) = (problem.judge(&layout).unwrap(), problem.check(&layout, &[]).unwrap());
    assert_eq!(judged.faults[0].kind, FaultKind::Constraint("has_outlet".into()));
    assert_eq!(report.json["broken"], json!(["has_outlet", "boils"]));
    assert_eq!(report.json["faults"][0]["tiles"], json!([[4, 0]]));
    assert_eq!(report.json["faults"][1]["tiles"], json!([[1, 0], [2, 0]]));
    assert_eq!(report.json["idle"], json!([[2, 1], [0, 2]]));
    assert!(
        report.scene.panels[0].rows[2][0].is_alarm && !report.scene.panels[0].rows[0][0].is_alarm
    );

    let (problem, layout) = under(&built_in("nuclearcraft"), "CC", set(&[]));
    let sentences = problem.check(&layout, &[]).unwrap().sentences;
    assert_eq!(sentences[1], "The constraint \"stays_cool\" is broken: 300 is not at most 0.");
}
