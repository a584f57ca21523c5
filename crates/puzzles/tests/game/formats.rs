//! Layouts in each form that is read or written.

use gridsmith_puzzles::game::{LayoutFault, Rules};
use serde_json::{Value, json};

use crate::{built_in, judge, set, total, under};

#[test]
fn a_layout_comes_back_from_its_rows_its_report_and_its_json() {
    let tall = "CMw/rq.//".repeat(12);
    for (name, rows) in [
        ("nuclearcraft", &*tall),
        ("nuclearcraft", "C"),
        ("sugar-cane", "cw#cwccwccwc/.cwcwccwccwc"),
    ] {
        let rules = built_in(name);
        let (problem, layout) = under(&rules, rows, set(&[]));
        let report = problem.check(&layout, &[]).unwrap();
        let pasted = format!("\u{feff}```\r\n{}```", layout.to_string().replace('\n', " \r\n"));
        for text in [layout.to_string(), report.to_string(), report.json.to_string(), pasted] {
            assert_eq!(rules.read_layout(&text).unwrap(), layout, "{text}");
        }
    }
}

#[test]
fn a_bad_layout_is_refused_with_its_line() {
    let fault = |name, text| {
        built_in(name).read_layout(text).map_err(|it| (it.line, it.cause)).unwrap_err()
    };
    assert_eq!(fault("sugar-cane", "\ncc\nc"), (Some(3), LayoutFault::Row(1, 2)));
    assert_eq!(
        fault("sugar-cane", "cc\ncx"),
        (Some(2), LayoutFault::Symbol('x', 2, ".wc#".into()))
    );
    assert_eq!(fault("sugar-cane", "c\n\nc"), (None, LayoutFault::Levels));
    assert_eq!(fault("sugar-cane", " \n"), (None, LayoutFault::Empty));
    assert_eq!(fault("nuclearcraft", "C\nC\n\nC"), (Some(4), LayoutFault::Level(1, 2)));
    let huge =
        r#"{"CompressedReactor": {}, "InteriorDimensions": "9999999999,9999999999,9999999999"}"#;
    assert_eq!(fault("nuclearcraft", huge), (None, LayoutFault::Size));
}

#[test]
fn the_planner_counts_from_one_with_y_up_and_carries_the_fuel() {
    let rules = built_in("nuclearcraft");
    let (problem, layout) =
        under(&rules, "C../..M//.W./...//.../...//h../...", set(&[("fuel", "TBU")]));
    let file = problem.planner_file(&layout);
    let written: Value = serde_json::from_str(&file).unwrap();
    let at = |x, y, z| json!([{"X": x, "Y": y, "Z": z}]);
    assert_eq!(written["InteriorDimensions"], at(3, 4, 2)[0]);
    assert_eq!(written["SaveVersion"]["Build"], 24);
    assert_eq!(
        written["CompressedReactor"],
        json!({"FuelCell": at(1, 1, 1), "Graphite": at(3, 1, 2), "Active Water": at(2, 2, 1), "Helium": at(1, 4, 1)})
    );
    assert_eq!(rules.read_layout(&file).unwrap().symbols(), layout.symbols());
    assert_eq!(total(&judge(&rules, &file, set(&[])), "power"), 60.0);
    assert_eq!(total(&judge(&rules, &file, set(&[("fuel", "HEU-235")])), "power"), 480.0);

    let older =
        r#"{"InteriorDimensions": "2,1,1", "CompressedReactor": [{"Beryllium": ["2,1,1"]}]}"#;
    assert_eq!(rules.read_layout(older).unwrap().to_string(), ".M\n");
    assert_eq!(
        rules.read_layout(&file.replace(":3,", ":3.0,")).unwrap().symbols(),
        layout.symbols()
    );
    assert!(rules.read_layout(&older.replace("[\"2,", "[\"0,")).is_err());
}

#[test]
fn a_rules_file_reads_alike_however_it_was_saved() {
    let text = "sugar-cane".parse::<gridsmith_puzzles::game::BuiltIn>().unwrap().text();
    let rules = Rules::read(&format!("\u{feff}{}", text.replace('\n', "\u{a0}\r\n"))).unwrap();
    assert_eq!(judge(&rules, "cwcc", set(&[])).score, Some(2.0));
}
