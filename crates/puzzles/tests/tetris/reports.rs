use gridsmith_puzzles::report::Verdict;
use gridsmith_puzzles::tetris::{Method, Options, Pieces, Record, Submission, report, solve};
use gridsmith_run::Budget;
use serde_json::{from_value, json, to_value};

#[test]
fn a_report_has_its_figures_and_is_read_back_in_each_form() {
    let pieces: Pieces = "OOOOOO".parse().unwrap();
    let answer = solve(&pieces, Options::default().with_effort(500), &Budget::unlimited()).unwrap();
    let solved = report::solve(&pieces, &answer, false);
    assert_eq!((solved.verdict, solved.figures[0].to_string()), (Verdict::Yes, "Score: 60".into()));
    assert_eq!(solved.sentences[0], "Score 60: 100.0% of the bound, 60.");
    assert_eq!(answer.report.to_string(), "60 points from 6 pieces");
    for text in [solved.answer.unwrap(), solved.json.to_string()] {
        let checked = report::check(&pieces, &Submission::read(&text), "it");
        assert_eq!(
            (&checked.figures, &checked.json["end"]),
            (&solved.figures, &json!("piece_limit"))
        );
    }
    let refused = report::check(&pieces, &Submission::read("N,\u{200b}X"), "it");
    assert_eq!((refused.verdict, &refused.json["error"]), (Verdict::No, &json!("bad_token")));
    assert!(refused.warnings[0].starts_with("it: line 1, column 3"));
}

#[test]
fn pieces_records_and_options_go_through_serde() {
    let given =
        json!(["ILJ", "N,D19", {"method": "monte-carlo", "effort": 4, "seed": 0, "memory": null}]);
    let read: (Pieces, Record, Options) = from_value(given.clone()).unwrap();
    assert_eq!(to_value(read).unwrap(), given);
    assert!(from_value::<Record>(json!("N,D0")).is_err());
    for method in [Method::Greedy, Method::LookAhead, Method::MonteCarlo, Method::Beam] {
        assert_eq!(json!(method), method.to_string());
    }
}
