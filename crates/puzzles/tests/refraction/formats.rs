use gridsmith_puzzles::refraction::{
    Grid, judge, read_answers, read_atoms, read_mission, write_dot,
};

use crate::task;

fn names(text: &str, constants: &[&str]) -> String {
    let constants: Vec<_> = constants.iter().map(|constant| constant.parse().unwrap()).collect();
    let mission = read_mission(text, Grid::default(), &constants).unwrap();
    Vec::from_iter(mission.pieces().iter().map(|piece| &*piece.name)).join(" ")
}

#[test]
fn terms_are_printed_as_clingo_prints_them() {
    let text =
        r#"type((_b1'; -1; s2( 1 ); (a, 1); (c); (d,); e(); "q \"r\" %"), x). other(1). fact."#;
    assert_eq!(names(text, &[]), r#"_b1' -1 s2(1) (a,1) c (d,) e "q \"r\" %""#);
}

#[test]
fn ranges_and_pools_give_every_combination() {
    assert_eq!(
        names("type(b(1..2,(x;y)),t; c(2..1),t; d(-1..0;5),t).", &[]),
        "b(1,x) b(1,y) b(2,x) b(2,y) d(-1) d(0) d(5)"
    );
    let mission = task(
        "type(p(1..2);q(1..2)). type((p(1..2);q(1..2)),t). graph_edge(p(1..2),q(1..2); p(1),q(1)).",
        2,
        9,
    )
    .mission;
    assert_eq!(mission.edges(), [(0, 2), (0, 3), (1, 2), (1, 3)]);
}

#[test]
fn comments_constants_and_guards() {
    assert_eq!(names("%* a %* b *% % *%\n type(no,t). *% type(yes,t). % type(no,t).", &[]), "yes");
    let text = "type(b(1..n),t) :- n < width, m != no. #const n = k. #const k = 2. type(n(n),t) :- k >= 3.";
    assert_eq!(
        [names(text, &[]), names(text, &["k=3"]), names(text, &["m=no"])],
        ["b(1) b(2)", "b(1) b(2) b(3) n(3)", ""]
    );
}

#[test]
fn all_else_is_refused_with_its_line() {
    let deep = format!("type({}a{},t).", "f(".repeat(100_000), ")".repeat(100_000));
    let doubling: String =
        (0..50).map(|it| format!("#const c{} = (c{it},c{it}). ", it + 1)).collect();
    for (text, words) in [
        ("type(X,t).", "the variable `X`"),
        ("type(1+1,t).", "arithmetic"),
        ("type(3-1,t).", "arithmetic"),
        ("#show type/2.", "the directive `#show`"),
        ("type(a,t) :- piece(a).", "anything but comparisons"),
        ("type(a,t) :- not b.", "negation"),
        (":- type(a,t).", "expected a fact"),
        ("{ a }.", "`{`"),
        ("type(007,t).", "`007`"),
        ("type(a,t,).", "expected a term"),
        ("type(a,t)\n\n", "expected a full stop"),
        ("type(\"a,t).", "string is never closed"),
        ("%* type(a,t).\n", "comment is never closed"),
        ("#const n=1. #const n=1.", "defined twice"),
        ("#const n=f(n).", "nest more than 64"),
        ("type(1..a,t).", "`a`, which is no number"),
        ("type(a,t) :- a < b.", "which is no number"),
        ("type(a,source;a,target).", "two types"),
        ("type(1..2000000000,t).", "expands to more than"),
        ("type((1..9999,1..9999),t).", "expands to more than"),
        (&deep, "nest more than 64"),
        (&doubling, "expands to more than"),
    ] {
        let message =
            read_mission(&format!("ok.\n{text}"), Grid::default(), &[]).unwrap_err().to_string();
        assert!(message.starts_with("line 2: ") && message.contains(words), "{message}");
    }
}

#[test]
fn answers_are_read_bare_and_as_clingo_prints_them() {
    let atoms = read_atoms("at(a,0,3) port(a,(0,lt),in)").unwrap();
    for text in [
        "at(a, 0, 3).\ngrid_edge(a,b,(0,lt)) port(a,(0,lt),in).\nSATISFIABLE",
        "clingo version 5\nSolving...\nAnswer: 1 (Time: 0.1s)\nat(a,0,3) port(a,(0,lt),in)\nSATISFIABLE\n\nModels : 1+",
        r#"{"Call": [{"Witnesses": [{"Value": ["at(a,0,3)", "port(a,(0,lt),in)"]}]}], "Result": "SATISFIABLE"}"#,
    ] {
        assert_eq!(read_answers(text).unwrap(), std::slice::from_ref(&atoms));
    }
    for text in ["Solving...\nUNSATISFIABLE", r#"{"Call": [{}], "Result": "UNSATISFIABLE"}"#] {
        assert!(read_answers(text).unwrap_err().to_string().contains("UNSATISFIABLE"));
    }
    assert!(
        read_answers("\nport(a,(0,le),in)")
            .unwrap_err()
            .to_string()
            .starts_with("line 2: port(a,(0,le),in) is neither")
    );
}

#[test]
fn names_stay_text_in_dot() {
    let task = task(r#"type("a\"]",source). type(x(1),blocker). graph_edge("a\"]",x(1))."#, 2, 5);
    let dot = write_dot(
        &task,
        &judge(
            &task,
            &read_atoms(r#"at("a\"]",0,1) at("a\"]",1,2) at(x(1),0,4) at(x(1),1,0)"#).unwrap(),
        ),
    );
    assert!(
        dot.contains(r#""\"a\\\"]\"" [pos="1,2!"];"#) && dot.contains(r#""\"a\\\"]\"" -> "x(1)";"#),
        "{dot}"
    );
    assert!(dot.contains(r#""x(1)" [pos="4,0!", shape=square, style=filled, fillcolor=grey];"#));
}

#[test]
fn json_of_another_shape_is_refused_at_every_depth() {
    for odd in ["\"a\"", "1", "null", "[1]", "{}"] {
        for shape in [
            r#"{"Call":?}"#,
            r#"{"Call":[?]}"#,
            r#"{"Call":[{"Witnesses":[?]}]}"#,
            r#"{"Call":[{"Witnesses":[{"Value":?}]}]}"#,
            r#"{"result":"sat","models":[?]}"#,
        ] {
            assert!(gridsmith_puzzles::refraction::read_answers(&shape.replace('?', odd)).is_err());
        }
    }
}
