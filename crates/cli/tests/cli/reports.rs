//! The inputs that users' reports were about, from `reports/index.jsonl` of the reference sets.

use std::path::Path;
use std::process::{Command, Stdio};

use serde::Deserialize;
use serde_json::Value;

#[derive(Deserialize)]
struct Case {
    id: String,
    args: Vec<String>,
    status: i32,
    expect: Value,
}

/// Whether `found` has all that `expected` has. A pair of numbers is a range.
fn satisfies(found: &Value, expected: &Value) -> bool {
    let within = |low: &Value, high: &Value| {
        found.is_number() && (low.as_f64()..=high.as_f64()).contains(&found.as_f64())
    };
    match expected {
        Value::Object(keys) => keys.iter().all(|(key, value)| satisfies(&found[key], value)),
        Value::Array(pair) if pair.len() == 2 && pair.iter().all(Value::is_number) => {
            within(&pair[0], &pair[1])
        }
        Value::Number(_) => within(expected, expected),
        _ => found == expected,
    }
}

/// What is wrong with the command's result, if anything is.
fn mismatch(Case { id, args, status, expect }: &Case, folder: &Path) -> Option<String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridsmith"));
    let output =
        command.args(args).arg("--json").current_dir(folder).stdin(Stdio::null()).output().unwrap();
    let found = serde_json::from_slice(&output.stdout).unwrap_or(Value::Null);
    (output.status.code() != Some(*status) || !satisfies(&found, expect)).then(|| {
        let error = String::from_utf8_lossy(&output.stderr);
        format!(
            "{id}: expected status {status} and {expect}; got {}, {found} {error}",
            output.status
        )
    })
}

#[test]
#[ignore = "needs GRIDSMITH_REFERENCE"]
fn every_reported_input_gets_the_right_answer() {
    let folder = Path::new(&std::env::var_os("GRIDSMITH_REFERENCE").unwrap()).join("reports");
    let index = std::fs::read_to_string(folder.join("index.jsonl")).unwrap();
    let cases: Vec<Case> = index.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(!cases.is_empty());
    let wrong: Vec<String> = cases.iter().filter_map(|case| mismatch(case, &folder)).collect();
    assert!(wrong.is_empty(), "{} of {} cases:\n{}", wrong.len(), cases.len(), wrong.join("\n"));
}
