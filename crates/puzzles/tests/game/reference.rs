//! Against the games' own evaluators, in the folder that `GRIDSMITH_REFERENCE` names.

use serde_json::Value;

use crate::{built_in, is_close, judge, set, total};

#[test]
#[ignore = "needs the reference sets in GRIDSMITH_REFERENCE"]
fn every_layout_has_the_same_verdict_and_totals() {
    let folder = std::env::var("GRIDSMITH_REFERENCE").unwrap();
    let file = std::fs::read_to_string(format!("{folder}/games/layouts.jsonl")).unwrap();
    assert!(file.lines().count() > 50);
    for line in file.lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let mut request = set(&[]);
        for (name, value) in case["set"].as_object().into_iter().flatten() {
            request.set.push((name.clone(), value.as_str().map_or(value.to_string(), Into::into)));
        }
        let judged = judge(&built_in(case["game"].as_str().unwrap()), line, request);
        assert_eq!(case["valid"], judged.score.is_some(), "{line}");
        for (name, expected) in case["totals"].as_object().unwrap() {
            assert!(is_close(total(&judged, name), expected.as_f64().unwrap()), "{name} of {line}");
        }
    }
}
