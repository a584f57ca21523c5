//! `layout-moves`: moves on a good 9 x 9 x 9 NuclearCraft reactor through local rules, beside a full recomputation by
//! the same rules. `layout-moves-24` is the same on 24 x 24 x 24.

mod fission;

use std::hint::black_box;

use criterion::{Criterion, Throughput};
use gridsmith_layout::{Edit, Evaluator, Game};

use self::fission::{MOVES, Work, try_each};

fn moves(criterion: &mut Criterion, name: &str, side: usize) {
    let Work { game, mut design, moves } = Work::new(side);
    let [mut state, mut plain_state] = [(); 2].map(|()| game.state(game.space()).unwrap());
    game.load(&mut state, &design);
    // Loading allocates nothing, and evaluates fewer tiles than the referee does, so it is the faster baseline.
    let mut recompute = |moves: &[Edit]| -> f64 {
        let try_one = |edit: &Edit| {
            design.parts[edit.tile.index()] = edit.new;
            let score = game.load(&mut plain_state, &design);
            design.parts[edit.tile.index()] = edit.old;
            score.value + score.violation()
        };
        moves.iter().map(try_one).sum()
    };
    let (fast, plain) = (try_each(&game, &mut state, &moves), recompute(&moves));
    assert!((fast - plain).abs() <= 1e-9 * plain, "{fast} is not {plain}");
    let allocations = allocation_counter::measure(|| {
        try_each(&game, &mut state, &moves);
    });
    assert_eq!(allocations.count_total, 0);

    let mut group = criterion.benchmark_group(name);
    group.throughput(Throughput::Elements(MOVES as u64));
    group.bench_function("gridsmith", |bencher| {
        bencher.iter(|| try_each(&game, &mut state, black_box(&moves)));
    });
    group.sample_size(10).bench_function("plain", |bencher| {
        bencher.iter(|| recompute(black_box(&moves)));
    });
    group.finish();
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    moves(&mut criterion, "layout-moves", 9);
    moves(&mut criterion, "layout-moves-24", 24);
    criterion.final_summary();
}
