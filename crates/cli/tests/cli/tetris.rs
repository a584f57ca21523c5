use serde_json::json;

use crate::desk::Desk;

fn desk(files: &[(&str, &str)]) -> Desk {
    Desk::new("tetris", files)
}

#[test]
fn what_solve_writes_passes_check() {
    let desk = desk(&[("p.txt", &"TZOSLIJSZO\r\n".repeat(15))]);
    for method in ["beam --width 20", "lookahead --depth 3", "monte-carlo --play-outs 4", "greedy"]
    {
        let solved =
            desk.run(&format!("solve --pieces p.txt --out r.txt --json --method {method}"));
        let checked = desk.run("check r.txt --pieces p.txt --json --picture r.png");
        assert_eq!((solved.status, checked.status), (0, 0));
        let (solved, checked) = (solved.json(), checked.json());
        assert_eq!(solved["record"], desk.read("r.txt").trim());
        assert_eq!((&solved["score"], &checked["blocked"]), (&checked["score"], &json!(0)));
        assert!(solved["score"].as_u64() <= solved["bound"].as_u64());
    }
}

#[test]
fn without_a_file_the_record_is_printed() {
    let outcome = desk(&[]).feed("solve --pieces - --width 500", "OOOOOO");
    assert!(
        outcome.out.starts_with("N,") && outcome.out.contains("Score 60: 100.0% of the bound, 60.")
    );
}

#[test]
fn what_solve_prints_passes_check() {
    let desk = desk(&[("p.txt", &"TZOSLIJSZO".repeat(15))]);
    let solve = "solve --pieces p.txt --width 20";
    let json = desk.run(&format!("{solve} --json"));
    for printed in [&desk.run(solve).out, &json.out] {
        let checked = desk.feed("check - --pieces p.txt --json", printed);
        assert_eq!((checked.status, &*checked.error), (0, ""));
        assert_eq!(
            [&checked.json()["score"], &checked.json()["claimed"]],
            [&json.json()["score"]; 2]
        );
    }
}

#[test]
fn a_false_score_and_an_invisible_mark_are_pointed_out() {
    let desk = desk(&[("p.txt", "OOOOOO")]);
    let check = |score| {
        let form =
            format!("{{record: 'N,L4,D19,N,L2,D19,N,D19,N,R2,D19,N,R4,D19', score: {score}}}");
        desk.feed("check - --pieces p.txt", &form).out
    };
    assert!(check(1060).contains("The file claims 1,060, but the true score is 60."));
    assert!(check(60).contains("Score 60") && !check(60).contains("claims"));
    let marked = desk.feed("check -", "N,D1\u{200b}9");
    assert_eq!(marked.status, 0);
    assert!(marked.error.contains("warning: standard input: line 1, column 5: the game refuses"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_beam_that_cannot_fit_is_refused() {
    let desk = desk(&[]);
    let child = desk.in_shell("ulimit -v 600000", "solve --width 4194304 --time 30").output();
    let output = child.unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("this search needs 6,5"));
}

#[test]
fn an_invalid_record_is_refused_with_its_token_place_and_rule() {
    let desk = desk(&[("r.txt", "N,D19,\nN,L0")]);
    let outcome = desk.run("check r.txt");
    assert_eq!(outcome.status, 1);
    assert!(
        outcome.out.contains("r.txt: line 2, column 3: token 4, \"L0\", breaks a rule: a token is")
    );
    let json = desk.run("check r.txt --json").json();
    assert_eq!([&json["error"], &json["end"]], ["bad_token", "invalid"]);
    assert_eq!(desk.run("watch r.txt").status, 1);
}

#[test]
fn bad_usage_is_refused() {
    let desk = desk(&[("p.txt", "ILX"), ("r.txt", "N,D19")]);
    desk.refuses("solve --pieces p.txt", "p.txt: line 1: 'X' in column 3");
    desk.refuses("solve --method greedy --width 5", "--width is for --method beam");
    desk.refuses("solve --weights r.txt", "r.txt: the data is not a file of Tetris weights");
    desk.refuses("solve --pieces p.txt --out p.txt", "one of the inputs");
    desk.refuses("watch r.txt", "needs a terminal");
}

#[test]
fn tuned_weights_can_be_played_with() {
    let desk = desk(&[("p.txt", &"TZOSLIJSZO".repeat(10))]);
    assert_eq!(desk.run("tune --episodes 2 --out w.bin").status, 0);
    assert_eq!(desk.run("tune --lessons 2 --out alias.bin").status, 0);
    assert!(desk.read("w.bin") == desk.read("alias.bin"));
    assert_eq!(desk.run("solve --pieces p.txt --weights w.bin --width 50").status, 0);
}
