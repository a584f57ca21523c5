//! The search, under each thing that a player can ask.

use gridsmith_puzzles::game::{
    Axis, GeneticSearch, Options, Problem, ProblemError, Request, Rules, Search, SearchError, solve,
};
use gridsmith_run::Budget;

use crate::{built_in, set, under};

fn options() -> Options {
    Options::default().with_population(2)
}

fn best(rules: &Rules, request: &Request, generations: u64) -> (f64, String) {
    let answer =
        solve(&Problem::new(rules, request).unwrap(), options(), &Budget::work(generations));
    answer.unwrap().map(|it| (it.score(), it.layout().to_string())).unwrap()
}

#[test]
fn it_finds_the_proven_best_farm() {
    assert_eq!(best(&built_in("sugar-cane"), &set(&[]), 20).0, 61.0);
}

#[test]
fn it_keeps_to_locks_limits_and_mirrors() {
    let mut request = set(&[]);
    request.size = Some([3, 3, 3]);
    request.locks = ["0,0", "1,1,1=fuel cell"].map(|it| it.parse().unwrap()).into();
    request.own = vec![("active_redstone".into(), 2), ("C".into(), 9)];
    request.without = vec!["Moderator".into(), "wl".into()];
    request.mirrors = vec![Axis::Z];
    let (score, rows) = best(&built_in("nuclearcraft"), &request, 5);
    let levels: Vec<&str> = rows.trim().split("\n\n").collect();
    assert!(score > 2000.0 && levels[0] == levels[2] && &levels[1][5..6] == "C", "{rows}");
    assert!(
        levels.iter().all(|it| it.starts_with('.')) && !rows.contains(['M', 'w', 'l']),
        "{rows}"
    );
    assert!(
        rows.matches('C').count() <= 9 && (1..=2).contains(&rows.matches('R').count()),
        "{rows}"
    );

    request.locks.push("0,1:2,2=C".parse().unwrap());
    assert!(matches!(
        Problem::new(&built_in("nuclearcraft"), &request),
        Err(ProblemError::OverLimit(_, 18, 9))
    ));
}

#[test]
fn it_minimises_and_goes_on_past_layouts_with_no_value() {
    let rules = Rules::read(
        r#"size = [6, 1]
        parts.lamp = { symbol = ["<", ">"], limit = 3 }
        constraints.lit = "all(lamp or any(sides, lamp))"
        goal.minimise = "count(lamp) + 1 / count(lamp)""#,
    );
    assert_eq!(best(&rules.unwrap(), &set(&[]), 3).0, 2.5);
}

#[test]
fn a_start_is_the_least_that_it_gives() {
    let (problem, _) = under(&built_in("sugar-cane"), "cwc#/.c..", set(&[]));
    assert_eq!(Search::new(&problem, options()).unwrap().best().unwrap().score(), 3.0);
}

#[test]
fn a_resumed_search_ends_as_an_unbroken_one_and_only_on_its_own_problem() {
    let rules = built_in("power-plant");
    let (problem, _) = under(&rules, &"....../".repeat(4), set(&[]));
    let mut search = Search::new(&problem, options().with_top(2)).unwrap();
    let budget = Budget::work(6);
    (0..3).for_each(|_| _ = search.seek(&budget));
    let saved = serde_json::to_string(&search.checkpoint()).unwrap();
    let mut resumed = Search::resume(&problem, serde_json::from_str(&saved).unwrap()).unwrap();
    search.run(&budget);
    resumed.run(&budget);
    assert!(search.answers().eq(resumed.answers()) && search.answers().count() == 2);
    let printed = problem.solved(search.answers()).to_string();
    assert_eq!(&rules.read_layout(&printed).unwrap(), search.best().unwrap().layout());

    let (other, _) = under(&rules, &"....../".repeat(4), set(&[("boil", "101")]));
    let refusal = Search::resume(&other, serde_json::from_str(&saved).unwrap()).unwrap_err();
    assert_eq!(refusal, SearchError::OtherProblem);
}

#[test]
fn a_size_does_not_free_the_blocked_tiles_of_a_start() {
    let mut request = set(&[]);
    request.size = Some([3, 1, 1]);
    let (problem, _) = under(&built_in("sugar-cane"), "cw#", request);
    assert_eq!(problem.space().free_tiles().count(), 2);
}
