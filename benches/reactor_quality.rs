//! How good the reactor's answers are: each scenario's power as a share of its baseline.
//!
//!     cargo bench --bench reactor-quality -- SECONDS [tuned|classic] [SCENARIO...]
//!
//! It runs for minutes, so a plain `cargo bench` leaves it out.

mod reference;

use std::time::Duration;

use gridsmith_puzzles::reactor::{Method, Options, read_scenario, solve};
use gridsmith_run::Budget;
use serde_json::Value;

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let is_given = |word: &str| arguments.iter().any(|argument| argument == word);
    let seconds = arguments.iter().find_map(|argument| argument.parse().ok()).unwrap_or(30.0);
    let method = if is_given("classic") { Method::Classic } else { Method::Tuned };
    let options = Options::new(method, std::thread::available_parallelism().map_or(1, usize::from));

    let file = reference::read("reactor/scenarios.json").expect("this needs the reference sets");
    let file: Value = serde_json::from_str(&file).unwrap();
    let cases = file["scenarios"].as_array().unwrap();
    let is_named = |case: &Value| is_given(case["name"].as_str().unwrap());
    let mut unproven = Vec::new();
    for case in cases.iter().filter(|case| is_named(case) || !cases.iter().any(is_named)) {
        let scenario = read_scenario(&case.to_string()).unwrap();
        let answer =
            solve(&scenario, options, &Budget::time(Duration::from_secs_f64(seconds))).unwrap();
        let power = answer.map_or(0.0, |answer| answer.power());
        let share = power / case["baseline"]["power"].as_f64().unwrap();
        println!("{:24}{power:12.5e}{:8.1}%", case["name"].as_str().unwrap(), 100.0 * share);
        if case["baseline"]["proven_optimal"] == false {
            unproven.push(share.ln());
        }
    }
    let mean = (unproven.iter().sum::<f64>() / unproven.len() as f64).exp();
    println!(
        "geometric mean of the {} without a proven optimum: {:.1}%",
        unproven.len(),
        100.0 * mean
    );
}
