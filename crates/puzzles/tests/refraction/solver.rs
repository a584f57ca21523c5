use gridsmith_puzzles::refraction::{Options, Outcome, Symmetry, count, solve};
use gridsmith_run::{Budget, Random};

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
            pinned.wishes.pins =
                vec![gridsmith_puzzles::refraction::Atom::At("0".into(), 0, step.into())];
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
