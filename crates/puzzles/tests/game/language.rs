//! What each piece of the language means, on layouts that can be worked out by eye.

use gridsmith_puzzles::game::{FaultKind, Request, Rules};
use serde_json::{Value, json};

use crate::{judge, set, total, under};

const PARTS: &str = r#"
[parts]
a = { symbol = "a", worth = 2 }
b = { symbol = "b", worth = 5, reach = "east" }
gun = { symbol = ["^", ">", "v", "<"], reach = ["x", "@"] }
[goal]
maximise = 0
"#;

/// `formula` on each tile.
fn values(formula: &str, rows: &str) -> Value {
    let rules = Rules::read(&format!("{PARTS}[tile]\nit = '{formula}'")).unwrap();
    let (problem, layout) = under(&rules, rows, Request::default());
    let shown = problem.check(&layout, &["it".into()]).unwrap().json["values"]["it"].to_string();
    serde_json::from_str(&shown.replace(".0", "")).unwrap()
}

#[test]
fn arithmetic_is_as_in_a_spreadsheet() {
    for (formula, expected) in [
        ("1 + 2 * 3 ^ 2 - 4 / 2", 17),
        ("-2 ^ 2 + 2 ^ 3 ^ 2", 508),
        ("0.1 + 0.2 = 0.3", 1),
        ("−2 × 3 – 8 ÷ 2 ≤ -10", 1),
        ("not 1 > 2 and 3 <> 4 or 1 / 0", 1),
        ("IF(0, 1 / 0, 7) + if(0, 9)", 7),
        ("floor(0.3 / 0.1) + ceiling(1.2) + round(2.5) + round(-0.5)", 7),
        ("mod(-1, 5) + min(3, 1, 2) + max(3, 9) + abs(-2) + sqrt(16) + ln(1)", 20),
        ("choose(2, 10, 20, 30) + width", 21),
    ] {
        assert_eq!(values(formula, "a"), json!([[expected]]), "{formula}");
    }
}

#[test]
fn shapes_lines_and_networks_give_the_tiles_that_the_manual_says() {
    for (formula, rows, expected) in [
        ("sum(sides, worth)", "ab/.#", json!([[5, 2], [2, null]])),
        ("10 * count(sides, outside) + count(around, blocked)", "a.#", json!([[30, 21, null]])),
        ("count(sides, part = here.part)", "aab", json!([[1, 1, 0]])),
        (
            "(part = b) + 10 * count(sides, a = here.part and part <> empty)",
            "ab.",
            json!([[10, 1, 0]]),
        ),
        ("count(sides, worth > here.worth)", "aba", json!([[1, 0, 1]])),
        ("highest(sides, worth) + 10 * lowest(east + west, worth)", "b.a", json!([[0, 25, 0]])),
        ("product(sides, if(a, 3, 1))", "a.a", json!([[1, 9, 1]])),
        (
            "kinds(around, true) + 10 * kinds(sides, worth)",
            "aa./b^<",
            json!([[23, 13, 12], [12, 23, 2]]),
        ),
        ("count(circle(2.3), true) + 100 * count(circle(2), true)", "a", json!([[1220]])),
        ("sum(reach, worth)", "ba<^", json!([[2, 0, 2, 0]])),
        ("count(from(reach), true)", "b.</.^.", json!([[0, 3, 0], [0, 0, 0]])),
        ("count(line(east, empty), a)", "b..aa", json!([[1, 1, 1, 1, 0]])),
        ("count(line(east, empty, 2), a)", "b..aa", json!([[0, 1, 1, 1, 0]])),
        ("count(from(line(reach, empty)), gun)", ">..a.", json!([[0, 1, 1, 1, 0]])),
        ("sum(network(sides, not empty), worth)", "ab.a", json!([[7, 7, 0, 2]])),
        ("count(network(sides, a or b, b), true)", "aaba", json!([[1, 3, 3, 3]])),
        ("count(network(sides, part = here.part), true)", "aab.", json!([[2, 2, 1, 1]])),
        (
            "any(network(sides, empty), any(sides, outside))",
            "aaaa/.a.a/aaaa",
            json!([[0, 0, 0, 0], [1, 0, 0, 0], [0, 0, 0, 0]]),
        ),
        (
            "count(mirrors(offset(1, 1)) + turn(north, 1), not outside)",
            "../..",
            json!([[2, 1], [2, 1]]),
        ),
    ] {
        assert_eq!(values(formula, rows), expected, "{formula}");
    }
}

#[test]
fn totals_go_over_tiles_and_networks() {
    let totals = "[total]\ngroups = 'count(each(network(sides, a)), true)'\nlargest = 'highest(each(network(sides, a)), count(a))'\nboth = 'groups * largest + sum(worth)'";
    let judged = judge(&Rules::read(&format!("{PARTS}{totals}")).unwrap(), "aab/a.a", set(&[]));
    assert_eq!(["groups", "largest", "both"].map(|it| total(&judged, it)), [2.0, 3.0, 19.0]);
}

#[test]
fn a_tile_can_use_a_total() {
    let more = "[tile]\nshare = 'worth / all_worth'\n[total]\nall_worth = 'sum(worth)'\nit = 'highest(share)'";
    let rules = Rules::read(&format!("{PARTS}{more}")).unwrap();
    assert_eq!(total(&judge(&rules, "aab", set(&[])), "it"), 5.0 / 9.0);
}

#[test]
fn a_key_that_no_formula_uses_gets_a_warning() {
    let rules = Rules::read("Goal.Maximize = 1\n[Parts]\na = { Symbol = 'a', limt = 3 }").unwrap();
    let (problem, layout) = under(&rules, "a", set(&[]));
    let warning =
        "line 3 of the rules gives \"limt\", which no formula uses; did you mean \"limit\"?";
    assert_eq!(problem.check(&layout, &[]).unwrap().warnings, [warning]);
}

#[test]
fn constants_follow_presets_and_settings() {
    let more = "[constants]\nrate = 'base * 2'\n[presets.mode]\neasy = { base = 1 }\nvery-hard = { base = 4 }\n[total]\nit = 'rate + 100 * mode + 1000 * (mode = easy)'";
    let rules = Rules::read(&format!("{PARTS}{more}")).unwrap();
    let with = |pairs: &[_]| total(&judge(&rules, "a", set(pairs)), "it");
    assert_eq!(with(&[]), 1102.0);
    assert_eq!(with(&[("Mode", "Very Hard")]), 208.0);
    assert_eq!(with(&[("base", "10"), ("mode", "very-hard")]), 220.0);
}

#[test]
fn a_formula_with_no_value_makes_the_layout_invalid_and_says_where() {
    let rules = Rules::read(&format!("{PARTS}[tile]\nit = 'if(b, 1 / count(sides, a))'")).unwrap();
    assert_eq!(judge(&rules, "ab", set(&[])).score, Some(0.0));
    let (problem, layout) = under(&rules, "a.b", set(&[]));
    let report = problem.check(&layout, &[]).unwrap();
    assert_eq!(report.json["score"], Value::Null);
    assert_eq!(
        report.sentences[1],
        "The formula at line 9, column 15 has no value, as it divides by zero, at (2, 0)."
    );
}

#[test]
fn terrain_limits_and_places_are_kept_to() {
    let rules = Rules::read(
        r#"
        terrain = { soil = { symbol = ":", rich = 3 }, lake = { symbol = "~", build = false } }
        parts.crop = { symbol = "c", where = "soil", limit = 2 }
        parts.hive = { symbol = "h", where = "any(sides, crop)" }
        goal.maximise = "sum(crop * rich)"
        maps.farm = ":::.~"
        "#,
    )
    .unwrap();
    let mut request = Request::default();
    request.map = Some(rules.map("farm").unwrap().clone());
    let faults = |rows| {
        judge(&rules, rows, request.clone())
            .faults
            .into_iter()
            .map(|it| it.kind)
            .collect::<Vec<_>>()
    };
    assert_eq!(judge(&rules, ":cch~", set(&[])).score, Some(6.0), "the file's own map is found");
    assert_eq!(faults("ccc.~"), [FaultKind::OverLimit]);
    for rows in [":::c~", "c::h~", "::chh"] {
        assert_eq!(faults(rows)[0], FaultKind::Misplaced, "{rows}");
    }
}
