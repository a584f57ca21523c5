use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use gridsmith_puzzles::refraction::{
    Atom, Options, Outcome, Reason, Summary, Symmetry, Task, count, solve, solve_each,
};
use gridsmith_run::{Budget, Control, Random};

use crate::planted::{Plant, forks};
use crate::{is_satisfiable, outcome, task};

fn ring(length: usize) -> String {
    let edges: String =
        (0..length).map(|it| format!("graph_edge({it},{}). ", (it + 1) % length)).collect();
    format!("type(0..{},bender). {edges}", length - 1)
}

#[test]
fn simple_reasons_are_given() {
    for (mission, words) in [
        (&*ring(3), "form a triangle"),
        (&ring(9), "odd ring of 9 benders"),
        (&ring(2), "both ways"),
        (&ring(1), "to itself"),
        ("type(1..101,blocker).", "too few cells: 100 for 101"),
        ("type(a,source). graph_edge(a,b).", "names b, which has no type"),
        ("type(a,source; 1..2,target). graph_edge(a,1..2).", "more edges than its outputs"),
    ] {
        let Outcome::Unsatisfiable(reason) = outcome(&task(mission, 2, 10)) else {
            panic!("{mission}")
        };
        assert!(reason.to_string().contains(words), "{reason}");
    }
}

#[test]
fn rings_close_in_any_dimension_and_at_any_width() {
    assert!(!is_satisfiable(&task(&ring(5), 3, 10)) && is_satisfiable(&task(&ring(7), 3, 10)));
    assert!(
        is_satisfiable(&task(&ring(12), 2, 1_000_000)) && is_satisfiable(&task(&ring(9), 8, 1000))
    );
    assert!(!is_satisfiable(&task(&ring(4), 1, 10)));
}

#[test]
fn shortcuts_lose_no_embedding_on_crowded_grids() {
    let (mut random, mut verdicts) = (Random::new(1), [0; 2]);
    for _ in 0..300 {
        let (dimensions, width) = [(2, 3), (2, 4), (3, 2), (3, 3)][random.below(4)];
        let (linked, cells) = (4 + random.below(4), (width as usize).pow(dimensions as u32));
        let kinds = ["bender", "splitter2", "combiner2"];
        let mut text: String =
            (0..linked).map(|it| format!("type({it},{}). ", kinds[random.below(3)])).collect();
        text.extend((1..linked).map(|it| format!("graph_edge({},{it}). ", it - 1)));
        text += &format!(
            "graph_edge({},{}). ",
            random.below(2) * (linked - 1),
            [0, 3][random.below(2)]
        );
        text +=
            &format!("type(x(1..{}),blocker).", (cells - linked).saturating_sub(random.below(3)));
        // A pin that rules out nothing but mirror images turns the solver's own shortcuts off.
        let (free, mut pinned) = (task(&text, dimensions, width), task(&text, dimensions, width));
        let mut verdict = false;
        for step in 0..width.div_ceil(2) {
            pinned.wishes.pins = vec![Atom::At("0".into(), 0, step.into())];
            verdict |= is_satisfiable(&pinned);
        }
        assert_eq!(is_satisfiable(&free), verdict, "{text}");
        verdicts[usize::from(verdict)] += 1;
    }
    assert!(verdicts[0] > 30 && verdicts[1] > 30, "{verdicts:?}");
}

#[test]
fn wishes_are_met_on_a_level_of_real_size() {
    let mut task =
        task(&(ring(8) + "type(x(1..20),blocker; d(1..6),splitter2; e(1..6),combiner2)."), 2, 10);
    (task.wishes.spacing, task.wishes.symmetry) = (2, Some(Symmetry::Mirror(0)));
    (task.wishes.forbids_crossings, task.wishes.forbids_extra_beams) = (true, true);
    assert!(is_satisfiable(&task));
}

#[test]
fn seeds_give_different_layouts_and_no_time_gives_unknown() {
    let (task, mut options) = (task(&ring(8), 2, 10), Options::default());
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let [one, again, other] = [1, 1, 2].map(|seed| {
        options.seed = seed;
        pool.install(|| solve(&task, options, &Budget::unlimited()))
    });
    assert!(one == again && one != other);
    assert_eq!(solve(&task, options, &Budget::work(0)), Ok(Outcome::Unknown));
}

#[test]
fn counts_pass_128_bits() {
    let expected = (71..=100_u32).map(num_bigint::BigUint::from).product();
    assert_eq!(
        count(&task("type(1..30,blocker).", 2, 10), &Budget::unlimited()),
        Ok(Some(expected))
    );
    let line = task("type(s,source; t,target). graph_edge(s,t).", 2, 1000);
    assert_eq!(count(&line, &Budget::unlimited()), Ok(Some(1_998_000_000_u32.into())));
}

#[test]
fn the_kind_of_budget_changes_no_answer() {
    let (task, options) = (task(&ring(12), 2, 6), Options::default().with_models(5));
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let budgets = [Budget::unlimited(), Budget::time(Duration::from_secs(3600)), Budget::work(99)];
    let [unlimited, timed, counted] =
        budgets.map(|budget| pool.install(|| solve(&task, options, &budget).unwrap()));
    assert!(matches!(&unlimited, Outcome::Satisfiable { embeddings, .. } if embeddings.len() == 5));
    assert!(unlimited == timed && timed == counted);
}

#[test]
fn asked_for_all_it_finds_many_even_where_listing_finds_none() {
    let mission = ring(40) + "type(x(1..20),blocker).";
    let (options, mut found) = (Options::default().with_models(usize::MAX), 0);
    let summary = solve_each(&task(&mission, 2, 8), options, &Budget::unlimited(), |_| {
        found += 1;
        if found < 5 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    assert!(matches!(summary, Ok(Summary::Satisfiable { models: 5, are_all: false, .. })));
}

#[test]
fn a_piece_may_have_a_port_on_every_side_and_no_more() {
    let hub = |outputs: usize| {
        format!("ports(hub,8,{outputs}). type(h,hub; 1..8,source). graph_edge(1..8,h).")
    };
    assert!(is_satisfiable(&task(&hub(8), 8, 3)));
    assert!(!is_satisfiable(&task(&hub(9), 8, 3)) && !is_satisfiable(&task(&hub(1 << 30), 8, 3)));
    let lone = task("ports(hub,5,5). type(h,hub).", 8, 1);
    assert_eq!(count(&lone, &Budget::unlimited()), Ok(Some((4368_u32 * 462).into())));
}

/// Says to stop from its nth question on, and counts the questions.
struct StopsAt(usize, AtomicUsize);

impl Control for StopsAt {
    fn should_stop(&self) -> bool {
        self.1.fetch_add(1, Ordering::Relaxed) >= self.0
    }

    fn spent(&self, _: u64) -> f64 {
        0.0
    }
}

#[test]
fn long_steps_ask_often_whether_to_stop_and_then_prove_nothing() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let mut spare = task("type(x(1..2400),splitter3).", 2, 60);
    spare.wishes.forbids_extra_beams = true;
    let chain: String = (1..300).map(|it| format!("graph_edge({it},{}).", it + 1)).collect();
    let mut pinned = task(&format!("type(1..300,bender). {chain}"), 2, 300);
    pinned.wishes.pins = vec![Atom::At("1".into(), 0, 0)];
    let plant = Plant { pieces: 1000, dimensions: 2, room: 6.0, reach: 4, density: 1.25 };
    let large = task(&plant.mission(&mut Random::new(1)), 2, plant.width());
    let unhurried = StopsAt(usize::MAX, AtomicUsize::new(0));
    pool.install(|| solve(&large, Options::default(), &unhurried)).unwrap();
    // Turning spare ports, the referee, the making of clauses, a shape, and its coordinates.
    for (task, questions) in [
        (spare, 50),
        (task("type(1..20000,blocker).", 8, 1_000_000), 10),
        (pinned, 400),
        (large.clone(), 100),
        (large, unhurried.1.into_inner() - 50),
    ] {
        let control = StopsAt(questions, AtomicUsize::new(0));
        let outcome = pool.install(|| solve(&task, Options::default(), &control));
        assert!(outcome == Ok(Outcome::Unknown), "after {questions} questions");
        assert!(control.1.into_inner() < questions + 10);
    }
}

/// On one thread, and with far less patience than the search with coordinates would need.
fn outcome_soon(task: &Task) -> Outcome {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let control = StopsAt(30_000, AtomicUsize::new(0));
    pool.install(|| solve(task, Options::default(), &control)).unwrap()
}

#[test]
fn large_planted_missions_are_laid_out() {
    for (seed, (pieces, room, reach, density)) in (0..).zip([
        (1000, 6.0, 3, 1.5),
        (1000, 6.0, 3, 1.0),
        (400, 6.0, 6, 1.3),
        (400, 1e6, 4, 1.4),
    ]) {
        let plant = Plant { pieces, dimensions: 2, room, reach, density };
        let task = task(&plant.mission(&mut Random::new(seed)), 2, plant.width());
        assert!(matches!(outcome_soon(&task), Outcome::Satisfiable { .. }), "{plant:?}");
    }
}

#[test]
fn large_missions_meet_wishes_and_leave_room_for_blockers() {
    for (dimensions, width) in [(2, 80), (3, 20), (4, 1000)] {
        let mut task = task(&(forks(100) + "type(x(1..200),blocker)."), dimensions, width);
        (task.wishes.spacing, task.wishes.symmetry) = (2, Some(Symmetry::HalfTurn));
        (task.wishes.forbids_crossings, task.wishes.forbids_extra_beams) = (true, true);
        assert!(matches!(outcome_soon(&task), Outcome::Satisfiable { .. }), "{dimensions}");
    }
    // Only 60 cells may be lit.
    let brimming = task(&(forks(100) + "type(x(1..2940),blocker)."), 2, 60);
    assert!(matches!(outcome_soon(&brimming), Outcome::Satisfiable { .. }));
}

#[test]
fn a_large_mission_is_refuted_by_directions_alone() {
    // Three ways of two edges each cannot join the same two cells of a plane.
    let knot =
        "type(a,splitter3; m(1..3),splitter2; z,combiner3). graph_edge(a,m(1..3); m(1..3),z).";
    let task = task(&(forks(1000) + knot), 2, 1000);
    assert_eq!(outcome_soon(&task), Outcome::Unsatisfiable(Reason::Exhausted));
}
