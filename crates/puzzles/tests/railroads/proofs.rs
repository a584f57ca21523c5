//! The relaxation within a search. Its own tests, beside its source, compare it with brute force.

use gridsmith_puzzles::railroads::{
    Answer, GeneticSearch, Method, Options, Search, Weights, World, floor, judge, lower_bound,
};
use gridsmith_run::{Budget, StopReason};

use crate::best;

/// So weak a search that the relaxation takes many steps, and is given several cutoffs.
fn weak() -> Options {
    Options::default().with_population(2).with_islands(1)
}

fn resumed<'a>(world: &'a World, search: &Search) -> Search<'a> {
    let saved = serde_json::to_string(&search.checkpoint()).unwrap();
    Search::resume(world, search.weights(), serde_json::from_str(&saved).unwrap()).unwrap()
}

fn finish(mut search: Search, budget: &Budget) -> (Answer, u64, StopReason) {
    let reason = search.run(budget);
    (search.best(), search.progress().work, reason)
}

#[test]
fn crowded_worlds_are_proved_at_any_weights() {
    let cases = [(1, 2, None), (0, 1, None), (3, 10, None), (1, 2, Some(1)), (2, 3, Some(5))];
    for (seed, (price, swap, stranded)) in (0..).zip(cases) {
        let (world, mut weights) = (World::seeded(9, 8, 14, seed).unwrap(), Weights::default());
        (weights.price, weights.swap, weights.stranded) = (price, swap, stranded);
        let answer = best(&world, weights, 200);
        assert!(answer.is_optimal() && answer.lower_bound > floor(&world, weights), "{weights:?}");
        assert_eq!(lower_bound(&world, weights, &Budget::unlimited()), answer.report.cost);
    }
}

#[test]
fn a_proof_ends_the_same_on_any_threads_and_after_a_resume() {
    let world = &World::seeded(14, 14, 20, 2).unwrap();
    let start = || Search::new(world, Weights::default(), weak()).unwrap();
    for budget in [Budget::work(17), Budget::work(50)] {
        let on = |threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| finish(start(), &budget))
        };
        let mut search = start();
        while search.progress().work < 16 {
            search.seek(&budget);
        }
        let staged = search.best().lower_bound;
        search.seek(&budget);
        let expected = on(1);
        assert!(expected.0.lower_bound > staged);
        assert_eq!(expected, on(3));
        assert_eq!(expected, finish(resumed(world, &search), &budget));
    }
}

#[test]
fn without_a_limit_on_generations_a_resumed_search_keeps_its_bound_and_breeds_at_once() {
    let world = &World::seeded(20, 20, 20, 2).unwrap();
    let mut search = Search::new(world, Weights::default(), weak()).unwrap();
    search.run(&Budget::work(40));
    let mut resumed = resumed(world, &search);
    resumed.seek(&Budget::unlimited());
    assert_eq!(resumed.best().lower_bound, search.best().lower_bound);
    assert_eq!(resumed.progress().work, 41);
}

#[test]
fn a_cheaper_grid_of_the_relaxation_is_the_answer_and_is_saved() {
    let (weights, mut adopted) = (Weights::default(), 0);
    for seed in 0..12 {
        let world = &World::seeded(10, 10, 16, seed).unwrap();
        let run = |options: Options| {
            let mut search = Search::new(world, weights, options).unwrap();
            search.run(&Budget::work(2));
            search
        };
        let search = run(weak());
        let (answer, plain) = (search.best(), run(weak().with_proof(false)).best());
        assert_eq!(judge(world, weights, &answer.grid).unwrap(), answer.report);
        assert_eq!(search.progress().best, answer.report.cost as f64);
        assert_eq!(resumed(world, &search).best(), answer);
        adopted += usize::from(answer.report.cost < plain.report.cost);
        if seed == 0 {
            let classic = crate::options(world, Method::Classic);
            assert_eq!(run(classic).best().grid, run(classic.with_proof(false)).best().grid);
        }
    }
    assert!(adopted > 0);
}
