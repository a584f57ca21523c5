use std::io::{BufRead, BufReader};

use serde_json::json;

use crate::desk::Desk;

const CORNER: &str =
    "#const n = 2.\ntype(s,source; b,bender; t,target; x(1..n),blocker).\ngraph_edge(s,b; b,t).\n";

fn desk(more: &[(&str, &str)]) -> Desk {
    Desk::new("refraction", &[&[("m.lp", CORNER)], more].concat())
}

#[test]
fn what_solve_prints_and_writes_passes_check() {
    let desk = desk(&[]);
    let options = "--width 5 --dimensions 3 --pin s=0,1,2 --pin port(t,(2,lt),in) --spacing 2";
    for output in ["--models 3", "--json"] {
        let solved = desk
            .run(&format!("solve m.lp {options} {output} --out a.txt --dot a.dot --picture a.svg"));
        assert!(solved.status == 0 && solved.out.contains("at(s,2,2)"), "{}", solved.error);
        assert_eq!(desk.feed(&format!("check m.lp - {options}"), &solved.out).status, 0);
        assert_eq!(desk.run(&format!("check m.lp a.txt {options} --json")).json()["valid"], true);
    }
    assert!(
        desk.read("a.dot").contains("\"s\" -> \"b\";")
            && desk.read("a.svg").contains(">x(1)</text>")
    );
}

#[test]
fn verdicts_are_in_clingos_words() {
    let desk = desk(&[]);
    assert!(desk.run("solve m.lp").out.contains("\nSATISFIABLE\n\nModels       : 1+\n"));
    let crowded = desk.run("solve m.lp -c n=98");
    assert!(
        crowded.status == 1
            && crowded.out.starts_with("UNSATISFIABLE")
            && crowded.out.contains("too few cells")
    );
    assert_eq!(desk.run("solve m.lp --time 0 --json").json()["result"], "unknown");
    assert_eq!(desk.run("count m.lp -c n=0 --json").json()["count"], "16200");
    assert_eq!(desk.run("count m.lp -c dimensions=1 --project --json").json()["count"], "2");
}

#[test]
fn check_names_the_rule() {
    let outcome =
        desk(&[]).feed("check m.lp - -c n=0 --dimensions 1 --json", "at(s,0,0) at(b,0,0)");
    assert_eq!((outcome.status, &outcome.json()["valid"]), (1, &json!(false)));
    assert!(
        outcome.out.contains("R1, position: t has 0 steps on axis 0")
            && outcome.out.contains("R2, overlap: s and b")
    );
}

#[test]
fn bad_input_is_refused() {
    let desk = desk(&[("bad.lp", "type(a,source).\n#include \"a\".")]);
    desk.refuses("solve bad.lp", "bad.lp: line 2: the directive `#include` is not supported");
    desk.refuses("count m.lp bad.lp", "bad.lp: line 2: ");
    desk.refuses("check m.lp", "and then the file of atoms");
    desk.refuses("check m.lp missing", "missing: ");
    desk.refuses("solve m.lp --symmetry halfturn", "did you mean \"half-turn\"");
    desk.refuses("solve m.lp --dimensions 9", "1 to 8 dimensions");
    desk.refuses("solve m.lp --pin q=1,1", "the pin at(q,0,1) is not about a piece");
    desk.refuses("solve m.lp --pin at(s,0,1),prot(s,(0,lt),out)", "prot(…) is neither");
    desk.refuses("solve m.lp --width 4 -c width=5", "differ");
}

#[test]
fn a_mission_may_have_several_files_its_own_grid_and_its_own_types() {
    let desk = desk(&[
        ("level.lp", "type(s(1..2),source; t,target2). graph_edge(s(1..2),t)."),
        ("setup.lp", "#const width=4. #const dimensions=1. ports(target2,2,0). #show grid_edge/3."),
    ]);
    let count =
        |options: &str| desk.run(&format!("count level.lp setup.lp --json{options}")).json();
    // Three of the cells, with the target in the middle and the sources either way round.
    for (options, expected) in
        [("", "8"), (" --width 5", "20"), (" -c width=3", "2"), (" -n 0 --project", "2")]
    {
        assert_eq!(count(options)["count"], expected, "{options}");
    }
    let solved = desk.run("solve level.lp -n 0 setup.lp --out all.txt");
    assert!(
        solved.out.contains("\nModels       : 8\n") && solved.out.contains("grid_edge(s(1),t,")
    );
    assert_eq!(solved.error, "");
    let checked = desk.run("check level.lp --json setup.lp --width 4 all.txt").json();
    assert_eq!((&checked["valid"], &checked["answers"]), (&json!(true), &json!(8)));
}

#[test]
fn check_reads_back_names_of_every_kind() {
    let mission = "type((\"a\u{1b}\tb\"; \"a b\"; \"a\u{a0}b\"; \"a\u{200b} b\"; \"\u{2028}\u{85}\"),blocker).";
    let desk = desk(&[("odd.lp", mission)]);
    for options in ["-n 1", "-n 2", "-n 1 --json", "-n 2 --json"] {
        let solved = desk.run(&format!("solve odd.lp {options} --out a.txt"));
        assert_eq!(desk.feed("check odd.lp -", &solved.out).status, 0, "{}", solved.out);
        assert_eq!(desk.run("check odd.lp a.txt").status, 0);
        assert_eq!(desk.read("a.txt").matches("at(").count() % 10, 0);
    }
}

#[test]
fn models_are_printed_as_they_come_until_nobody_reads_them() {
    let desk = desk(&[]);
    let mut child =
        desk.command("solve m.lp -c n=1500 --width 100 -n 0 --time 1h").spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap() == "Answer: 3"));
    drop(lines);
    assert_eq!(child.wait().unwrap().code(), Some(0));
}

#[cfg(target_os = "linux")]
#[test]
fn more_models_than_fit_in_memory_are_all_saved() {
    let desk = desk(&[]);
    let arguments =
        "solve m.lp -c n=1000 --width 100 -n 600 --threads 1 --time 1h --out a.txt >/dev/null";
    assert!(desk.in_shell("ulimit -v 120000", arguments).status().unwrap().success());
    assert_eq!(desk.lines("a.txt"), 1200);
}
