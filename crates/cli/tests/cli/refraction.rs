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
    let desk = desk(&[("bad.lp", "type(a,source).\n#show a.")]);
    desk.refuses("solve bad.lp", "bad.lp: line 2: the directive `#show` is not supported");
    desk.refuses("solve m.lp --dimensions 9", "1 to 8 dimensions");
    desk.refuses("solve m.lp --pin q=1,1", "the pin at(q,0,1) is not about a piece");
    desk.refuses("solve m.lp --pin at(s,0,1),prot(s,(0,lt),out)", "prot(…) is neither");
    desk.refuses("solve m.lp --width 4 -c width=5", "differ");
}
