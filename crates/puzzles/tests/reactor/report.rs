//! What a player is told.

use gridsmith_puzzles::reactor::report::Problem;
use gridsmith_puzzles::reactor::{
    Answer, Map, Options, Part, Save, layout_rows, read_layout, solve,
};
use gridsmith_puzzles::report::{Report, Verdict};
use gridsmith_run::{Budget, StopReason};
use serde_json::{Value, json};

fn solved(problem: &Problem) -> (Option<Answer>, Report) {
    let answer = solve(problem.scenario(), Options::default(), &Budget::work(4)).unwrap();
    let report = problem.solved(answer.as_ref(), StopReason::Work);
    (answer, report)
}

/// A save that owns the Island, with `parts` on these tiles of its 22 columns.
fn island(research: Value, parts: &[(usize, &str)]) -> Save {
    let mut tiles = vec![Value::Null; 22 * 15];
    parts.iter().for_each(|&(index, id)| tiles[index] = json!([id, 0, 0, 5]));
    let save = json!([0, 0, research, {"mini": [0, true, true, null, tiles]}]);
    Save::read(&lz_str::compress_to_base64(&*save.to_string())).unwrap()
}

fn on_island(save: &Save) -> Problem {
    Problem::from_save(save.clone(), "Island".parse().unwrap()).unwrap()
}

#[test]
fn every_form_of_a_report_reads_back_as_its_layout() {
    let save = island(json!({"solarCell": 1}), &[]);
    let problem = on_island(&save);
    let (answer, mut report) = solved(&problem);
    assert_eq!((report.verdict, &*report.figures[0].name), (Verdict::Yes, "Power"));
    let new_save = problem.new_save(answer.as_ref(), &mut report).unwrap().unwrap().text();
    let layout = answer.unwrap().layout().clone();
    let read = |text: &str| read_layout(problem.scenario(), text).map_err(|it| it.to_string());
    for text in [
        report.answer.clone().unwrap(),
        report.to_string(),
        format!("warning: of something\n{report}"),
        report.json.to_string(),
        format!("{:#}", report.json),
        problem.check(&layout).to_string(),
        new_save.clone(),
    ] {
        assert_eq!(read(&text), Ok(layout.clone()), "{text}");
    }
    assert!(read(&format!("{report}\n{report}")).unwrap_err().contains("there are 30 rows"));
    assert!(read(r#"{"grid": null}"#).unwrap_err().starts_with("the JSON has no layout"));
    assert!(read(&new_save[..60]).unwrap_err().ends_with("it is cut short"));
    let other = Problem::read("other", "map = 'Village'\nparts = 's'").unwrap();
    let error = read_layout(other.scenario(), &new_save).unwrap_err();
    assert_eq!(error.to_string(), "the save owns no map with this scenario's terrain");
}

#[test]
fn a_save_is_copied_unless_the_answer_is_better_or_theirs_is_ruled_out() {
    let terrain = "Island".parse::<Map>().unwrap().terrain();
    let grass = terrain.iter().filter(|(_, ground)| ground.symbol() == '.');
    let turbines: Vec<_> = grass.map(|(tile, _)| (tile.index(), "windTurbine")).collect();
    let is_copied = |save: &Save, lock: Option<&str>| {
        let locked = [(4, 1)].into_iter().filter(|_| lock.is_some()).collect::<Vec<_>>();
        let part = lock.map(|part| part.parse::<Part>().unwrap());
        let problem = on_island(save).lock(&locked, part).unwrap();
        let (answer, mut report) = solved(&problem);
        let is_same = problem.new_save(answer.as_ref(), &mut report).unwrap().unwrap() == *save;
        assert_eq!(is_same, report.sentences.last().unwrap().contains("is a copy of yours"));
        is_same
    };
    let full = island(json!({}), &turbines);
    assert!(is_copied(&full, None), "the answer is only as good");
    assert!(is_copied(&full, Some("nuclearCell")), "there is no answer");
    assert!(!is_copied(&full, Some("battery")), "their layout breaks the lock");
    assert!(!is_copied(&island(json!({}), &turbines[1..]), None), "the answer is better");
}

#[test]
fn a_search_keeps_a_saves_buildings_and_a_check_allows_them() {
    let problem = on_island(&island(json!({}), &[(26, "office")]));
    let layout = solved(&problem.clone().keep_buildings().unwrap()).0.unwrap().layout().clone();
    assert_eq!(layout_rows(problem.scenario(), &layout)[1], "~~~~J~~~~~~~~~~~~~~~~~");
    let check = |layout| problem.clone().keep_buildings_of(layout).unwrap().check(layout);
    assert_eq!((check(&layout).verdict, check(&layout).warnings.len()), (Verdict::Yes, 0));
    assert_eq!(
        check(problem.scenario().kept()).warnings,
        ["the layout does not keep 1 of the save's buildings, the first at (4, 1)"]
    );
}

#[test]
fn the_locks_are_named_when_they_are_what_fails() {
    for (parts, locked, expected) in [
        ("s1", "sss", "fails: with only the locked parts, the layout explodes in tick 1"),
        ("s1", "c..", "the Coal burner at (0, 0)"),
        ("s1", "xxx", "fails: they leave no tile to build on"),
        ("s1", ".x.", "may be why: they hold 1 of the 3 grass tiles"),
        ("1", ".x.", "these parts cannot make any power"),
    ] {
        let text = format!("terrain = ['...']\nparts = '{parts}'\nlocked = ['{locked}']");
        let report = solved(&Problem::read("tiny", &text).unwrap()).1;
        assert_eq!((report.verdict, &report.answer), (Verdict::No, &None));
        assert!(report.sentences.last().unwrap().contains(expected), "{report}");
    }
}

#[test]
fn numbers_that_are_not_the_parts_own_get_a_warning() {
    let warnings = |numbers: &str| {
        let text =
            format!("map = 'Island'\nparts = 's2'\nupgrades.generatorMaxHeat = 1\n{numbers}");
        Problem::read("f", &text).unwrap().take_warnings()
    };
    assert_eq!(
        warnings("[numbers.generator2]\nmax_heat = 300\nconvert = 900"),
        [
            "f: line 6: \"numbers\" has no effect: at these upgrade levels the convert of Generator 2 is 9, not 900"
        ]
    );
    for (numbers, expected) in [
        ("Numbers = { s = { Heat = '30' } }", "the heat of Solar cell is 3, not \"30\""),
        ("numbers.2.convrt = 9", "did you mean \"convert\"?"),
        ("numbers.generatr2.convert = 9", "did you mean \"generator2\"?"),
        ("numbers.convert = 9", "unknown part \"convert\""),
    ] {
        assert!(warnings(numbers).concat().contains(expected), "{:?}", warnings(numbers));
    }
    assert!(warnings("numbers = 'from the wiki'").is_empty());
    assert!(warnings("numbers.s = { heat = 3.000001, lifetime = 100 }").is_empty());
}
