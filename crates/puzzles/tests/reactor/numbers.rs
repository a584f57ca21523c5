//! Parts whose numbers a user's crate has changed.

use gridsmith_puzzles::reactor::{
    BuiltIn, Estimate, Evaluator, GeneticSearch, Numbers, Options, Part, Scenario, Search,
    SearchError, bound, judge, layout_rows, read_layout, read_scenario, solve,
};
use gridsmith_run::Budget;

fn changed(scenario: &Scenario, part: &str, change: fn(&mut Numbers)) -> Result<Scenario, String> {
    let part: Part = part.parse().unwrap();
    let mut numbers = *scenario.numbers(part);
    change(&mut numbers);
    scenario.clone().with_numbers(part, numbers).map_err(|error| error.to_string())
}

#[test]
fn the_referee_evaluator_bound_and_search_all_follow() {
    let usual = read_scenario("terrain = ['...']\nparts = 'c12'").unwrap();
    let layout = read_layout(&usual, "c1c").unwrap();
    assert_eq!(judge(&usual, &layout).unwrap().outcome.name(), "exploded");
    assert!(matches!(Evaluator::new(&usual).evaluate(&layout), Estimate::Reject(_)));

    // The earlier generator becomes the better one.
    let scenario = changed(&usual, "generator", |numbers| numbers.convert = 900.0).unwrap();
    let scenario = changed(&scenario, "coalBurner", |numbers| numbers.heat = 401.0).unwrap();
    let is_right = |power: f64| (power - 800.0).abs() < 1e-6;
    assert!(is_right(judge(&scenario, &layout).unwrap().outcome.score().unwrap()));
    let estimate = Evaluator::new(&scenario).evaluate(&layout);
    assert!(matches!(estimate, Estimate::Accept(power) if is_right(power)));
    assert!(bound(&usual) < 30.0 && bound(&scenario) >= 800.0);
    let answer = solve(&scenario, Options::default(), &Budget::work(5)).unwrap().unwrap();
    assert_eq!(layout_rows(&scenario, answer.layout()), ["c1c"]);
}

#[test]
fn numbers_that_a_part_cannot_have_are_refused() {
    let scenario = read_scenario("terrain = ['.']\nparts = 's1'").unwrap();
    let refusal = |part, change| changed(&scenario, part, change).unwrap_err();
    let out_of_range = "the heat of Solar cell must be from 1e-30 to 1e90";
    assert_eq!(refusal("s", |numbers| numbers.heat = f64::NAN), out_of_range);
    assert_eq!(refusal("s", |numbers| numbers.heat = -1.0), out_of_range);
    assert!(refusal("s", |numbers| numbers.lifetime = 1.5).ends_with("a whole number"));
    assert!(refusal("1", |numbers| numbers.max_water = 5.0).ends_with("has no such number"));
}

#[test]
fn a_fingerprint_covers_changed_numbers_and_is_as_released_without_them() {
    let checkpoint = |scenario| Search::new(scenario, Options::default()).unwrap().checkpoint();
    let fingerprint =
        |scenario| serde_json::to_value(checkpoint(scenario)).unwrap()["fingerprint"].take();
    let usual = "village-gas".parse::<BuiltIn>().unwrap().scenario();
    let (same, other) =
        (changed(&usual, "2", |_| {}), changed(&usual, "2", |it| it.convert += 1.0));
    let (same, other) = (same.unwrap(), other.unwrap());
    // That of a checkpoint which release 0.1.0 wrote.
    assert_eq!(fingerprint(&usual), "eacb7d11eabcfbc7");
    assert_eq!(fingerprint(&same), fingerprint(&usual));
    assert_eq!(Search::resume(&other, checkpoint(&usual)).err(), Some(SearchError::OtherProblem));
    assert!(Search::resume(&other, checkpoint(&other)).is_ok());
}
