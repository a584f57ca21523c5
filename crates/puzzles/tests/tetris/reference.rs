//! Against the results of the game's own code, in the folder that `GRIDSMITH_REFERENCE` names.

use gridsmith_puzzles::tetris::{End, Pieces, Record, Report, Submission, judge, report};
use serde_json::{Value, json};

fn file(name: &str) -> String {
    let folder = std::env::var("GRIDSMITH_REFERENCE").unwrap();
    std::fs::read_to_string(format!("{folder}/tetris/{name}")).unwrap()
}

#[test]
#[ignore = "needs the reference sets in GRIDSMITH_REFERENCE"]
fn every_case_matches_in_every_field() {
    let (pieces, cases) = (Pieces::contest(), file("cases.jsonl"));
    for line in cases.split('\n').filter(|line| !line.is_empty()) {
        let case: Value = serde_json::from_str(line).unwrap();
        let record = case["record"].as_str().unwrap().parse::<Record>();
        let game = record.as_ref().map_or(Report::default(), |record| judge(&pieces, record));
        let rows = game.board.map(|row| String::from_iter(row.map(|it| it.map_or('.', |_| '#'))));
        let ours = json!({
            "name": case["name"], "record": case["record"],
            "valid": record.is_ok(), "error": record.err().map(|fault| fault.rule.name()),
            "end": game.end.map_or("invalid", End::name), "score": game.score,
            "spawned": game.spawned, "locked": game.locked, "lines": game.lines(),
            "clears": game.clears, "blocked": game.blocked, "board": rows,
        });
        assert_eq!(ours, case);
    }
    assert!(cases.lines().count() > 50);
}

#[test]
#[ignore = "needs the reference sets in GRIDSMITH_REFERENCE"]
fn the_published_records_replay_to_their_scores() {
    let table = file("records.tsv");
    for row in table.lines().skip(1) {
        let row: Vec<&str> = row.split('\t').collect();
        let game = judge(&Pieces::contest(), &file(row[0]).parse().unwrap());
        let ours =
            format!("{} {} {} {}", game.score, game.locked, game.lines(), game.end.unwrap().name());
        assert_eq!(ours, [row[2], row[4], row[5], row[6]].join(" "));
    }
    assert_eq!(table.lines().count(), 4);
}

#[test]
#[ignore = "needs the reference sets in GRIDSMITH_REFERENCE"]
fn the_report_of_every_case_matches_too() {
    let (pieces, cases) = (Pieces::contest(), file("cases.jsonl"));
    for line in cases.split('\n').filter(|line| !line.is_empty()) {
        let case: Value = serde_json::from_str(line).unwrap();
        let ours =
            report::check(&pieces, &Submission::read(case["record"].as_str().unwrap()), "").json;
        for key in
            ["valid", "error", "end", "score", "spawned", "locked", "clears", "blocked", "board"]
        {
            assert_eq!(ours[key], case[key], "{}", case["name"]);
        }
    }
}
