//! `reactor-evaluate`: the one-step evaluator beside the referee, on the same stable layouts.
//!
//! The layouts are the stable ones of the reference set. Without that set they are found by a short
//! search on each scenario.

mod reference;

use std::hint::black_box;

use criterion::{Criterion, Throughput};
use gridsmith_puzzles::reactor::{
    BuiltIn, Estimate, Evaluator, Layout, Options, Scenario, judge, read_layout, solve,
};
use gridsmith_run::Budget;
use serde_json::Value;

fn stable_layouts(built_in: BuiltIn, scenario: &Scenario) -> Vec<Layout> {
    let Some(text) = reference::read("reactor/layouts.jsonl") else {
        eprintln!("no reference set: searching for a layout of {}", built_in.name());
        let answer = solve(scenario, Options::default(), &Budget::work(40)).unwrap().unwrap();
        return vec![answer.layout().clone()];
    };
    let cases = text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let stable = cases.filter(|case| case["scenario"] == built_in.name() && case["stable"] == true);
    let rows =
        stable.map(|case| serde_json::from_value::<Vec<String>>(case["grid"].clone()).unwrap());
    rows.map(|rows| read_layout(scenario, &rows.join("\n")).unwrap()).collect()
}

fn evaluate(criterion: &mut Criterion) {
    let scenarios: Vec<Scenario> = BuiltIn::all().map(BuiltIn::scenario).collect();
    let layouts: Vec<Vec<Layout>> = BuiltIn::all()
        .zip(&scenarios)
        .map(|(built_in, scenario)| stable_layouts(built_in, scenario))
        .collect();
    let mut evaluators: Vec<Evaluator> = scenarios.iter().map(Evaluator::new).collect();

    let mut group = criterion.benchmark_group("reactor-evaluate");
    let tiles: usize = layouts.iter().flatten().map(|layout| layout.size().area()).sum();
    group.throughput(Throughput::Elements(tiles as u64));
    group.bench_function("gridsmith", |bencher| {
        bencher.iter(|| {
            for (evaluator, layouts) in evaluators.iter_mut().zip(&layouts) {
                for layout in layouts {
                    assert!(matches!(evaluator.evaluate(black_box(layout)), Estimate::Accept(_)));
                }
            }
        });
    });
    group.sample_size(10).bench_function("referee", |bencher| {
        bencher.iter(|| {
            for (scenario, layouts) in scenarios.iter().zip(&layouts) {
                for layout in layouts {
                    assert!(judge(scenario, black_box(layout)).unwrap().outcome.score().is_some());
                }
            }
        });
    });
    group.finish();
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    evaluate(&mut criterion);
    criterion.final_summary();
}
