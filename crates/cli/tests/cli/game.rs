//! `gridsmith game`.

use serde_json::json;

use crate::desk::Desk;

#[test]
fn a_built_in_file_can_be_shown_solved_and_checked() {
    let desk = Desk::new("game", &[]);
    desk.write("farm.toml", desk.run("show sugar-cane").out);
    let solved =
        desk.run("solve farm.toml --size 4x4 --generations 2 --out out.txt --picture farm.svg");
    assert_eq!(solved.status, 0);
    assert!(
        solved.out.contains("cane x12") && solved.out.contains("Sugar cane: harvest 12."),
        "{}",
        solved.out
    );
    assert!(desk.read("farm.svg").contains("water x4"));
    for layout in [desk.read("out.txt"), solved.out] {
        let json = desk.feed("check sugar-cane - --json", &layout).json();
        assert_eq!(
            [&json["valid"], &json["score"], &json["totals"]],
            [&json!(true), &json!(12.0), &json!({"harvest": 12.0})]
        );
    }
    assert_eq!(desk.run("list --json").json()["games"].as_array().unwrap().len(), 4);
}

#[test]
fn a_reactor_goes_to_the_planner_and_back_with_its_fuel() {
    let desk = Desk::new("game", &[]);
    let options =
        "--size 3x2x4 --set fuel=TBU --goal cells --mirror xz --lock 1,0,0=w --generations 2";
    let solved =
        desk.run(&format!("solve nuclearcraft {options} --planner reactor.json --json")).json();
    let checked = desk.run("check nuclearcraft reactor.json --goal cells --json").json();
    assert_eq!(solved["grid"].as_array().unwrap().len(), 4);
    assert!(solved["score"].as_f64() > Some(4.0));
    for key in ["grid", "score", "totals"] {
        assert_eq!(solved[key], checked[key]);
    }
}

#[test]
fn check_warns_if_a_layout_was_made_for_other_constants() {
    let desk = Desk::new("game", &[]);
    let solved = desk.run("solve power-plant --size 3x3 --set heat=150.5 --generations 1 --json");
    assert!(
        desk.feed("check power-plant -", &solved.out).error.contains("constants: heat 150.5\n")
    );
    assert_eq!(desk.feed("check power-plant - --set heat=150.5", &solved.out).error, "");
}

#[test]
fn check_shows_values_and_says_what_is_wrong() {
    let desk = Desk::new("game", &[("plant.txt", "GA#\nB.B\n")]);
    let outcome = desk.run("check power-plant plant.txt --show made");
    assert_eq!(outcome.status, 1);
    for sentence in [
        "The constraint \"boils\" is broken, at (0, 1).",
        "1 part does nothing, at (2, 1).",
        "438.1      0      #",
    ] {
        assert!(outcome.out.contains(sentence), "{}", outcome.out);
    }
    assert_eq!(desk.run("check power-plant plant.txt --set boil=500").status, 0);
    assert_eq!(desk.run("check power-plant plant.txt --set boil=500 --without A").status, 1);
}

#[test]
fn rules_that_nothing_meets_give_no_answer() {
    let rules = "size = [2, 2]\nparts.a.symbol = 'a'\ngoal.maximise = 'count(a)'\nconstraints.many = 'count(a) > 4'";
    let outcome = Desk::new("game", &[]).feed("solve - --generations 1 --json", rules);
    assert_eq!((outcome.status, outcome.json()["grid"].is_null()), (1, true));
}

#[test]
fn mistakes_are_refused_with_their_cause() {
    let desk = Desk::new("game", &[("map.txt", "..\n.x\n"), ("farm.txt", "cw\n")]);
    desk.write(
        "farm.toml",
        desk.run("show sugar-cane").out.replace("any(sides, water)", "any(sides, watr)"),
    );
    for (arguments, message) in [
        (
            "solve farm.toml",
            "farm.toml: line 10, column 30: unknown name \"watr\"; did you mean \"water\"?",
        ),
        ("solve beacon", "unknown game \"beacon\"; did you mean \"beacons\"?"),
        ("solve beacons --map mansion", "did you mean \"mansions\"?"),
        ("solve sugar-cane --map map.txt", "map.txt: line 2: column 2 has 'x'"),
        ("solve sugar-cane --size 3x3x3", "--size: this game has only one level"),
        ("solve sugar-cane --size 9999x1", "from 1 to 512 tiles"),
        ("solve sugar-cane --lock 9,0", "a lock is off the"),
        ("solve sugar-cane --planner p.json", "--planner is for rules that say"),
        ("solve nuclearcraft --set fuel=LEU-253", "did you mean \"LEU-235\"?"),
        ("solve nuclearcraft --set fuel_heat=nan", "must be set to a number"),
        ("solve nuclearcraft --goal speed", "the rules have power, cells, efficiency"),
        ("solve nuclearcraft --without glod", "did you mean \"gold\"?"),
        ("check sugar-cane farm.txt --size 3x3", "but the grid is"),
        ("check sugar-cane farm.txt --show grow", "did you mean \"grows\"?"),
    ] {
        desk.refuses(arguments, message);
    }
}

#[test]
fn a_rules_files_names_stay_text() {
    let name = r#""\u001b[2J<script>""#;
    let rules = format!(
        "name = {name}\nparts.a = {{ symbol = '<', label = {name} }}\ngoals.{name}.maximise = 1\nconstraints.{name} = 0"
    );
    let desk = Desk::new("game", &[("rules.toml", &rules)]);
    let printed = desk.feed("check rules.toml - --picture a.svg", "<").out;
    for text in [&printed, &desk.read("a.svg")] {
        assert!(text.contains("script") && !text.contains('\u{1b}'), "{text}");
    }
    assert!(!desk.read("a.svg").contains("<script"));
}

/// The file uses nearly all of the language, and must never be changed.
#[test]
fn a_stored_rules_file_means_what_it_did() {
    let json = Desk::with_samples("game").run("check rules.toml game-layout.txt --json").json();
    assert_eq!(json["totals"], json!({"homes": 6.0, "income": 11.252343505910224, "cost": 31.0}));
}
