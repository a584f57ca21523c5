//! `ic2-evaluate`: the one-step evaluator beside the referee's whole run, on the same stable designs.
//!
//! The designs are the stable ones of the reference set. Without that set they are found by a short
//! search for each size of reactor.

mod reference;

use std::hint::black_box;

use criterion::{Criterion, Throughput};
use gridsmith_puzzles::ic2::{
    Brief, Design, Estimate, Evaluator, Options, Pack, Rules, read_code, solve, whole_run,
};
use gridsmith_run::Budget;
use serde_json::Value;

fn stable_designs() -> Vec<Design> {
    let Some(text) = reference::read("ic2/designs.jsonl") else {
        eprintln!("no reference set: searching for designs");
        let search = |columns| {
            let (mut brief, mut options) = (Brief::default(), Options::default());
            (brief.columns, options.top) = (columns, 10);
            solve(&brief, options, &Budget::work(6)).unwrap()
        };
        return (3..=9).flat_map(search).map(|answer| answer.design().clone()).collect();
    };
    let cases = text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let stable = cases.filter(|case| case["stable"] == true);
    stable.map(|case| read_code(case["code"].as_str().unwrap()).unwrap().design).collect()
}

fn evaluate(criterion: &mut Criterion) {
    let (designs, pack) = (stable_designs(), Pack::ic2());
    let mut evaluator = Evaluator::new(&pack, Rules::Planner);
    let mut group = criterion.benchmark_group("ic2-evaluate");
    group.throughput(Throughput::Elements(designs.len() as u64));
    group.bench_function("gridsmith", |bencher| {
        bencher.iter(|| {
            for design in &designs {
                assert_eq!(evaluator.evaluate(black_box(&design.layout)), Estimate::Accept);
            }
        });
    });
    group.sample_size(10).bench_function("referee", |bencher| {
        bencher.iter(|| {
            for design in &designs {
                black_box(whole_run(black_box(design), &pack, Rules::Planner));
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
