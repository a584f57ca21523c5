//! The rules of the example `nuclearcraft`, against layouts whose totals are known.

#[allow(dead_code, reason = "the example's `main` is not called here")]
#[path = "../nuclearcraft.rs"]
mod nuclearcraft;

use serde_json::{Value, from_value};

use self::nuclearcraft::{Fission, reactors};

/// The power, the net heat and the cells, and whether the reactor is safe.
fn judge(size: [usize; 3], rules: Fission, symbols: &str) -> ([f64; 3], bool) {
    let game = reactors(size, rules).game().unwrap();
    let parts = Vec::from_iter(symbols.bytes().map(|symbol| game.number(symbol).unwrap()));
    let judged = game.judge(&parts).unwrap();
    (judged.totals, judged.score.is_feasible())
}

#[test]
fn cells_link_through_at_most_four_moderators() {
    let row = |row: &str| judge([row.len(), 1, 1], Fission::new(6.0, 3.0, 0), row);
    assert_eq!(row("CMMMMC"), ([28.0, 22.0, 2.0], false));
    assert_eq!(row("CMMMMMC"), ([14.0, 8.0, 2.0], false));
    assert_eq!(row("wCMMMMC"), ([28.0, -38.0, 2.0], true));
}

#[test]
#[ignore = "needs the reference sets in GRIDSMITH_REFERENCE"]
fn reference_layouts_have_their_totals() {
    let folder = std::env::var("GRIDSMITH_REFERENCE").unwrap();
    let text = std::fs::read_to_string(format!("{folder}/games/layouts.jsonl")).unwrap();
    let cases = text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let cases = Vec::from_iter(cases.filter(|case| case["game"] == "nuclearcraft"));
    assert_eq!(cases.len(), 60);
    for case in cases {
        let levels: Vec<Vec<String>> = from_value(case["grid"].clone()).unwrap();
        let number = |table: &str, key: &str| case[table][key].as_f64().unwrap();
        let pack = ["default", "e2e", "po3"].iter().position(|&it| case["set"]["pack"] == it);
        let rules =
            Fission::new(number("set", "fuel_power"), number("set", "fuel_heat"), pack.unwrap());
        let size = [levels[0][0].len(), levels[0].len(), levels.len()];
        let (totals, is_safe) = judge(size, rules, &levels.concat().concat());

        let [power, heat, cooling, cells] =
            ["power", "heat", "cooling", "cells"].map(|it| number("totals", it));
        let is_close = |(one, other): (&f64, f64)| (one - other).abs() < 1e-3;
        assert!(totals.iter().zip([power, heat - cooling, cells]).all(is_close), "{case}");
        assert_eq!(case["valid"], is_safe, "{case}");
    }
}
