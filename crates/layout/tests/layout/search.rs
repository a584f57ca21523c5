//! What a search finds, and what it keeps to.

use gridsmith_layout::grid::{Layer3, Size3};
use gridsmith_layout::run::{Budget, Control, StopReason};
use gridsmith_layout::{Axis, EMPTY, Evaluator, Game, LayoutError, Layouts};

use crate::games::{Farm, count, farm, options, works};

/// The best farm has 700 cane (Gonçalves, Pinlou, Rao and Thomassé). Only a periodic pattern comes near it.
#[test]
fn it_finds_the_lattice_of_a_large_farm_whether_or_not_the_budget_has_an_end() {
    for budget in [Budget::work(10), Budget::unlimited()] {
        let mut search = farm(30, 30).search().unwrap();
        (0..10).for_each(|_| _ = search.step(&budget));
        assert!(search.best().unwrap().totals[0] >= 690.0, "{:?}", search.progress());
    }
}

#[test]
fn it_meets_a_constraint_as_well_as_brute_force_in_any_unit() {
    let game = works([7, 1, 1], 1.0).game().unwrap();
    let mut state = game.state(game.space()).unwrap();
    let layouts = (0..6_u32.pow(7))
        .map(|number| (0..7).map(|tile| (number / 6_u32.pow(tile) % 6) as u8).collect::<Vec<_>>());
    let scores = layouts.map(|it| game.load(&mut state, &it.into()));
    let optimum = scores.filter(|it| it.is_feasible()).map(|it| it.value).fold(0.0, f64::max);
    assert!(optimum > 0.0);
    for unit in [2_f64.powi(-30), 1.0, 2_f64.powi(40)] {
        let best = works([7, 1, 1], unit).solve(&Budget::work(10)).unwrap();
        assert_eq!(best.score.value, optimum * unit);
    }
}

#[test]
fn it_keeps_to_blocks_locks_limits_and_mirrors() {
    let layouts = farm(7, 6)
        .block([0, 0, 0])
        .block([6, 0, 0])
        .lock([3, 3, 0], 's')
        .limit('w', 4)
        .confine('w', |[_, y, _]| y >= 3)
        .mirror(Axis::X);
    let best = layouts.solve(&Budget::work(5)).unwrap();
    let rows: Vec<_> = best.layout.values().chunks(7).collect();
    assert_eq!((rows[0][0], rows[3][3], count(&best.layout, 'w')), ('.', 's', 4));
    assert!(rows.iter().all(|row| row.iter().eq(row.iter().rev())));
    assert!(rows[..3].iter().all(|row| !row.contains(&'w')));
    assert!(best.totals[0] >= 13.0, "{:?}", best.totals);
}

#[test]
fn it_leaves_no_idle_part_in() {
    let mut search = farm(8, 8).limit('w', 3).search().unwrap();
    search.run(&Budget::work(3));
    let layout = &search.best().unwrap().layout;
    assert_eq!(['w', 'c', 's'].map(|part| count(layout, part)), [3, 12, 0]);

    let mut search = works([4, 4, 2], 1.0).search().unwrap();
    search.run(&Budget::work(3));
    let (parts, best) = (&search.answers()[0].design().parts, search.best().unwrap().score.value);
    assert!(best > 0.0);
    for tile in (0..parts.len()).filter(|&tile| parts[tile] != EMPTY) {
        let mut without = parts.clone();
        without[tile] = EMPTY;
        let score = search.game().judge(&without).unwrap().score;
        assert!(!score.is_feasible() || score.value < best);
    }
}

#[test]
fn a_start_is_the_first_answer() {
    let size = Size3::try_from([3, 3, 1]).unwrap();
    let start = Layer3::from_values(size, "sc.cwc.c.".chars().collect()).unwrap();
    let best = farm(3, 3).start_from(&start).solve(&Budget::work(0)).unwrap();
    assert_eq!(best.layout.values().iter().collect::<String>(), ".c.cwc.c.");
}

#[test]
fn alternatives_are_in_order_and_unlike() {
    let mut search = farm(6, 5).with_options(options().with_top(3)).search().unwrap();
    search.run(&Budget::work(20));
    let answers = search.answers();
    assert_eq!(answers.len(), 3);
    for (one, other) in [(0, 1), (0, 2), (1, 2)].map(|(a, b)| (&answers[a], &answers[b])) {
        let tiles = one.design().parts.iter().zip(&other.design().parts);
        assert!(one.rank() >= other.rank() && tiles.filter(|(a, b)| a != b).count() > 5);
        assert!(search.game().space().allows(&other.design().parts));
    }
}

#[test]
fn a_search_with_nothing_to_choose_is_finished() {
    let mut search = farm(1, 1).lock([0; 3], 'w').search().unwrap();
    assert_eq!(search.run(&Budget::unlimited()), StopReason::Finished);
    assert_eq!(search.best().unwrap().layout.values(), ['w']);
}

#[test]
fn mistakes_are_errors() {
    let error = |layouts: Layouts<Farm>| layouts.solve(&Budget::work(1)).unwrap_err().to_string();
    let other = Layer3::from_values(Size3::try_from([1; 3]).unwrap(), vec!['w']).unwrap();
    for (layouts, message) in [
        (farm(3, 3).block([3, 0, 0]), "is outside a grid"),
        (farm(3, 3).limit('?', 1), "not one of the game's"),
        (farm(3, 3).limit('.', 1), "the empty part"),
        (farm(3, 3).block([0; 3]).lock([0; 3], 'w'), "may not stand there"),
        (farm(3, 3).lock([0; 3], 'w').limit('w', 0), "its limit is 0"),
        (farm(3, 3).start_from(&other), "but the grid is"),
        (farm(3, 3).subject_to(|[cane]| 7.0 - cane), "no layout that meets the constraints"),
    ] {
        let error = error(layouts);
        assert!(error.contains(message), "{error}");
    }
    assert!(matches!(farm(0, 3).game(), Err(LayoutError::Grid(_))));
    let nobody = farm(3, 3).with_options(options().with_population(0));
    assert!(matches!(nobody.search(), Err(LayoutError::Evolve(_))));
}

#[test]
fn a_stop_ends_a_long_generation() {
    struct Stopped;
    impl Control for Stopped {
        fn should_stop(&self) -> bool {
            true
        }
        fn spent(&self, _: u64) -> f64 {
            0.0
        }
    }
    let mut search = farm(200, 200).search().unwrap();
    assert_eq!((search.run(&Stopped), search.progress().work), (StopReason::Interrupted, 0));
}
