//! `game-moves`: the moves of `layout-moves` through NuclearCraft's rules file, beside the same rules in Rust.

mod fission;

use std::hint::black_box;

use criterion::{Criterion, Throughput};
use gridsmith_layout::{Evaluator, Game};
use gridsmith_puzzles::game::{BuiltIn, Problem, Request};

use self::fission::{MOVES, Work, try_each};

fn main() {
    // The file lists its parts in the same order as the Rust does.
    let Work { game: compiled, design, moves } = Work::new(9);
    let mut request = Request::default();
    request.size = Some([9; 3]);
    let problem =
        Problem::new(&"nuclearcraft".parse::<BuiltIn>().unwrap().rules(), &request).unwrap();
    let mut state = problem.state(problem.space()).unwrap();
    let mut compiled_state = compiled.state(compiled.space()).unwrap();
    problem.load(&mut state, &design);
    compiled.load(&mut compiled_state, &design);

    let ours = try_each(&problem, &mut state, &moves);
    let theirs = try_each(&compiled, &mut compiled_state, &moves);
    assert!((ours - theirs).abs() <= 1e-9 * theirs, "{ours} is not {theirs}");
    let allocations = allocation_counter::measure(|| {
        try_each(&problem, &mut state, &moves);
    });
    assert_eq!(allocations.count_total, 0);

    let mut criterion = Criterion::default().configure_from_args();
    let mut group = criterion.benchmark_group("game-moves");
    group.throughput(Throughput::Elements(MOVES as u64));
    group.bench_function("gridsmith", |bencher| {
        bencher.iter(|| try_each(&problem, &mut state, black_box(&moves)));
    });
    group.bench_function("compiled", |bencher| {
        bencher.iter(|| try_each(&compiled, &mut compiled_state, black_box(&moves)));
    });
    group.finish();
    criterion.final_summary();
}
