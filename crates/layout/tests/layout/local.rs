//! Local rules: the incremental evaluator against the referee.

use gridsmith_layout::run::{Budget, Random};
use gridsmith_layout::testing::proptest::prop_oneof;
use gridsmith_layout::testing::{Harness, Strategies};
use gridsmith_layout::{
    Axis, Design, Edit, Evaluator, Game, LayoutError, Layouts, LocalRules, Score, Threshold, View,
};

use crate::games::{options, works};

#[test]
fn the_referee_gives_the_totals_that_the_rules_say() {
    let game = works([5, 2, 1], 1.0).game().unwrap();
    let layout: Vec<_> = "SgSdfr.r..".chars().map(|it| game.number(it).unwrap()).collect();
    // Two sources of strength 2; the dish gathers 2 from the relay at (2, 1), and the fan beside it works.
    assert_eq!(game.judge(&layout).unwrap().totals, [4.5, 3.0]);
    assert_eq!(game.judge(&[9; 10]), Err(LayoutError::UnknownPart));
}

#[test]
fn edits_and_undos_give_what_the_referee_does() {
    let restricted = works([5, 4, 3], 1.0).block([1, 1, 1]).lock([3, 2, 0], 'S').limit('f', 6);
    // The lines of the last are longer than a tile can see.
    for layouts in [works([4, 4, 4], 0.1), restricted.mirror(Axis::X), works([14, 2, 1], 1.0)] {
        let mut search = layouts.search().unwrap();
        search.run(&Budget::work(2));
        let (game, good) = (search.game(), search.answers()[0].design().parts.clone());
        let any = Strategies::new(game.space());
        let layouts = prop_oneof![any.uniform(), any.small(3), any.near(&[good], 3)];
        Harness::default().with_least_feasible(0.05).check(game, layouts).unwrap();
    }
}

#[test]
fn a_warm_move_allocates_nothing() {
    let (game, mut random) = (works([6, 6, 3], 1.0).game().unwrap(), Random::new(1));
    let design = Design::from((0..108).map(|_| random.below(6) as u8).collect::<Vec<_>>());
    let mut state = game.state(game.space()).unwrap();
    game.load(&mut state, &design);
    let counted = allocation_counter::measure(|| {
        for tile in game.space().free_tiles() {
            let old = design.parts[tile.index()];
            let edits = [Edit { tile, old, new: (old + 1) % 6 }];
            assert!(game.edit(&mut state, &edits, &Threshold::ANY).is_some());
            game.undo(&mut state, &edits);
        }
    });
    assert_eq!(counted.count_total, 0);
}

/// Two `x` side by side count each other up for ever, and `!` is worth infinitely much.
struct Unruly;

impl LocalRules for Unruly {
    type Part = char;
    type Value = u32;
    type Totals = [f64; 1];

    fn parts(&self) -> Vec<char> {
        vec!['.', 'x', '!']
    }

    fn evaluate(&self, tile: &View<Self>) -> (u32, [f64; 1]) {
        match tile.part() {
            'x' => (1 + tile.sides().iter().map(|it| it.value()).max().unwrap(), [1.0]),
            '!' => (0, [f64::INFINITY]),
            _ => (0, [0.0]),
        }
    }
}

#[test]
fn a_layout_without_a_score_is_invalid_and_leaves_no_trace() {
    let game = Layouts::new([3, 1, 1], Unruly).game().unwrap();
    let tile = game.space().tile([1, 0, 0]).unwrap();
    for new in [1, 2] {
        let mut state = game.state(game.space()).unwrap();
        game.load(&mut state, &vec![1, 0, 0].into());
        assert_eq!(game.judge(&[1, new, 0]).unwrap().score, Score::INVALID);
        for (old, new, score) in [(0, new, Score::INVALID), (new, 0, Score::new(1.0))] {
            let edits = [Edit { tile, old, new }];
            assert_eq!(game.edit(&mut state, &edits, &Threshold::ANY), Some(score));
            game.keep(&mut state, &edits);
        }
    }
}

#[test]
fn so_it_is_after_any_edits_and_undos() {
    let game = Layouts::new([3, 2, 1], Unruly).game().unwrap();
    let layouts = Strategies::new(game.space()).small(2);
    Harness::default().with_least_feasible(0.02).check(&game, layouts).unwrap();
}

#[test]
fn the_search_goes_round_layouts_without_a_score() {
    let best = Layouts::new([3, 1, 1], Unruly).with_options(options()).solve(&Budget::work(1));
    assert_eq!(best.unwrap().layout.values(), ['x', '.', 'x']);
}
