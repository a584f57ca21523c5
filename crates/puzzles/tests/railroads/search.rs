use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use gridsmith_grid::{Layer, Size};
use gridsmith_puzzles::railroads::{
    Evaluator, GeneticSearch, Grid, Method, Search, SearchError, Track, Train, Weights, World,
    floor, judge, lower_bound, solve,
};
use gridsmith_run::{Budget, Control, Random};

use crate::{best, options};

fn any_grid(size: Size, random: &mut Random) -> Grid {
    let crossroads = random.unit();
    Layer::from_fn(size, |_| {
        Track::ALL[if random.chance(crossroads * crossroads) { 10 } else { random.below(11) }]
    })
}

/// Its trains may share cells, repeat, or stay where they are.
fn any_world(width: usize, height: usize, trains: usize, random: &mut Random) -> World {
    let size = Size::new(width, height).unwrap();
    let tiles = Layer::from_fn(size, |_| Track::ALL[random.below(11)]);
    let mut cell = || size.tile_at(random.below(size.area())).unwrap();
    World::new(tiles, (0..trains).map(|_| Train { origin: cell(), destination: cell() }).collect())
        .unwrap()
}

fn any_weights(random: &mut Random) -> Weights {
    let mut weights = Weights::default();
    if random.chance(0.5) {
        (weights.price, weights.swap) =
            (random.below(4) as u32, *random.pick(&[0, 1, 3, 1009]).unwrap());
        weights.stranded = random.chance(0.4).then(|| random.below(8) as u64);
    }
    weights
}

/// Tries every set of edges, with the cheapest tile that has them in each cell.
fn optimum(world: &World, weights: Weights) -> u64 {
    let size = world.size();
    let steps = |cell| {
        [((1, 0), 2, 8), ((0, 1), 4, 1)]
            .map(|(step, out, back)| Some((cell, size.step(cell, step)?, out, back)))
    };
    let edges: Vec<_> = size.tiles().flat_map(steps).flatten().collect();
    let cost_of = |chosen: u32| {
        let mut ports = Layer::filled(size, 0_u8);
        for (_, &(from, to, out, back)) in
            edges.iter().enumerate().filter(|it| chosen >> it.0 & 1 == 1)
        {
            (ports[from], ports[to]) = (ports[from] | out, ports[to] | back);
        }
        let grid = Layer::from_fn(size, |cell| {
            let fitting =
                Track::ALL.into_iter().filter(|it| it.ports().bits() & ports[cell] == ports[cell]);
            let price = |it: &Track| {
                weights.price * it.ports().len() as u32
                    + weights.swap * u32::from(*it != world.tiles()[cell])
            };
            fitting.min_by_key(price).unwrap()
        });
        judge(world, weights, &grid).unwrap().cost
    };
    (0..1 << edges.len()).map(cost_of).min().unwrap()
}

#[test]
fn the_evaluator_equals_the_referee() {
    let mut random = Random::new(1);
    for _ in 0..200 {
        let world =
            any_world(1 + random.below(24), 1 + random.below(24), random.below(30), &mut random);
        let weights = any_weights(&mut random);
        let mut evaluator = Evaluator::new(&world, weights);
        for grid in [(); 3].map(|()| any_grid(world.size(), &mut random)) {
            assert_eq!(
                evaluator.cost(&grid),
                judge(&world, weights, &grid).map(|report| report.cost)
            );
        }
    }
}

#[test]
fn tiny_worlds_are_solved_to_the_optimum_which_no_bound_exceeds() {
    let (mut random, mut tight) = (Random::new(2), 0);
    for case in 0..150 {
        let (width, height) = [(3, 3), (4, 2), (2, 5), (1, 7), (6, 1), (1, 1)][case % 6];
        // Past eight ends the subset programme takes a while, and past sixteen only the ascent is left.
        let trains = *random.pick(&[0, 1, 2, 3, 4, 14]).unwrap();
        let (world, weights) =
            (any_world(width, height, trains, &mut random), any_weights(&mut random));
        let (optimum, bound) =
            (optimum(&world, weights), lower_bound(&world, weights, &Budget::unlimited()));
        let answer = best(&world, weights, 12);
        assert_eq!(answer.report.cost, optimum, "{world:?} {weights:?}");
        assert!(bound.max(answer.lower_bound) <= optimum, "{world:?} {weights:?}");
        tight += usize::from(bound == optimum && bound > floor(&world, weights));
    }
    assert!(tight > 40, "{tight}");
}

#[test]
fn the_tuned_method_beats_the_classic_one() {
    let (world, weights) = (World::seeded(12, 12, 6, 3).unwrap(), Weights::default());
    let classic = |generations| {
        solve(&world, weights, options(&world, Method::Classic), &Budget::work(generations))
    };
    let [early, late] = [1, 300].map(|generations| classic(generations).unwrap().report.cost);
    assert!(best(&world, weights, 2).report.cost < late && late < early);
}

#[test]
fn with_no_time_at_all_every_train_still_arrives() {
    for (width, height) in [(9, 7), (1, 8), (8, 1)] {
        assert_eq!(
            best(&World::seeded(width, height, 4, 1).unwrap(), Weights::default(), 0)
                .report
                .stranded,
            [0; 0]
        );
    }
}

#[test]
fn threads_and_a_resume_do_not_change_the_answer() {
    let (world, weights, budget) =
        (&World::seeded(24, 20, 25, 4).unwrap(), Weights::default(), &Budget::work(11));
    for method in [Method::Tuned, Method::Classic] {
        let on = |threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| solve(world, weights, options(world, method), budget).unwrap())
        };
        let mut search = Search::new(world, weights, options(world, method)).unwrap();
        search.seek(budget);
        let saved = serde_json::to_string(&search.checkpoint()).unwrap();
        let mut search =
            Search::resume(world, weights, serde_json::from_str(&saved).unwrap()).unwrap();
        while search.stop_reason(budget).is_none() {
            search.seek(budget);
        }
        assert_eq!([on(1), on(3)], [search.best(), search.best()]);
        let other = World::seeded(24, 20, 25, 5).unwrap();
        assert_eq!(
            Search::resume(&other, weights, search.checkpoint()).err(),
            Some(SearchError::OtherProblem)
        );
    }
}

#[test]
fn a_budget_without_a_limit_ends_as_well_as_one_with() {
    let (world, weights) = (&World::seeded(24, 20, 25, 4).unwrap(), Weights::default());
    let stopped = |budget: Budget| {
        let mut search = Search::new(world, weights, options(world, Method::Tuned)).unwrap();
        while search.progress().work < 16 {
            search.seek(&budget);
        }
        search.best()
    };
    assert_eq!(
        [Budget::unlimited(), Budget::work(u64::MAX)].map(stopped),
        [16; 2].map(|it| best(world, weights, it))
    );
}

#[test]
fn a_checkpoint_has_the_fingerprint_that_release_0_1_0_gave() {
    let world = &World::seeded(6, 3, 2, 1).unwrap();
    let search = Search::new(world, Weights::default(), options(world, Method::Tuned)).unwrap();
    assert_eq!(
        serde_json::to_value(search.checkpoint()).unwrap()["fingerprint"],
        "1774ea6e057fcf63"
    );
}

#[test]
fn a_search_can_own_its_world_on_another_thread() {
    let (world, weights) = (World::seeded(12, 9, 9, 2).unwrap(), Weights::default());
    let mut search =
        Search::owning(world.clone(), weights, options(&world, Method::Tuned)).unwrap();
    search.seek(&Budget::work(3));
    let mut search = Search::resume_owning(world.clone(), weights, search.checkpoint()).unwrap();
    let worker = std::thread::spawn(move || {
        search.run(&Budget::work(3));
        search.best()
    });
    assert_eq!(worker.join().unwrap(), best(&world, weights, 3));
}

/// Stops at its `n`th question, in the middle of a generation.
struct StopAfter(AtomicU64);

impl Control for StopAfter {
    fn should_stop(&self) -> bool {
        self.0.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(1)).is_err()
    }

    fn spent(&self, _: u64) -> f64 {
        0.0
    }
}

#[test]
fn a_checkpoint_keeps_the_best_child_of_a_generation_that_was_broken_off() {
    let (world, weights) = (&World::seeded(12, 12, 6, 3).unwrap(), Weights::default());
    let options = options(world, Method::Classic).with_proof(false);
    let mut search = Search::new(world, weights, options).unwrap();
    let comb = search.best();
    assert!(search.seek(&StopAfter(50.into())));
    assert!(search.progress().work == 0 && search.best() != comb);
    let saved = serde_json::to_string(&search.checkpoint()).unwrap();
    let mut resumed =
        Search::resume(world, weights, serde_json::from_str(&saved).unwrap()).unwrap();
    assert_eq!(resumed.best(), search.best());
    resumed.run(&Budget::work(3));
    assert_eq!(resumed.best(), solve(world, weights, options, &Budget::work(3)).unwrap());
}
