use gridsmith_puzzles::refraction::{
    Grid, Kind, Overrides, Sense, judge, read_atoms, read_mission, read_task, write_dot,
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
        ("type(4/2,t).", "arithmetic"),
        ("#include \"a.lp\".", "the directive `#include`"),
        ("#show a.", "such as at/3"),
        ("#show X : at(X).", "the variable `X`"),
        ("#program step.", "`base`"),
        ("#const n=1. [final]", "`default` or `override`"),
        (r#"type("\t",t)."#, "an escape other than"),
        ("ports(t,1,-1).", "a number of ports"),
        ("ports(t,one,1).", "a number of ports"),
        ("ports(t,1,0; t,2,0).", "the type t already has ports(t,1,0)"),
        ("ports(target,2,0).", "the type target already has ports(target,1,0)"),
        ("#const n=n().", "nest more than 64"),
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
fn empty_brackets_make_a_name_that_may_be_a_constant() {
    assert_eq!(names("#const a=b. type((a(); f(a()); a(;1); ()),t).", &[]), "b f(b) a(1) ()");
}

#[test]
fn pasting_is_undone_everywhere_but_in_strings() {
    let pieces =
        ["\"a b\"", "\"a\u{a0}b\"", "\"ab\"", "\"a\u{200b}b\"", "\"a\u{2028}\\\"%\u{ad}\""];
    let facts = pieces.map(|name| format!("%* 5\" *% ty\u{ad}pe({name},\u{200b}t). % \"\r\n"));
    assert_eq!(names(&format!("\u{feff}```\n{}```", facts.concat()), &[]), pieces.join(" "));
    assert_eq!(read_atoms("p(\"\") at(\"\u{a0}\",0,1)").unwrap()[0].piece(), "\"\u{a0}\"");
    assert_eq!(names("\"type(a,\u{200b}t).\"", &[]), "a");
}

#[test]
fn ports_facts_define_types_before_or_after_their_use() {
    let text = "type(a,target2; b,wall; c,source; d,f(2)). ports(target2,2,0; wall,0,0; source,0,1; f(n),n,3). \
        #const n=2. #show. #show at/3. #show grid_edge/3. #defined type/2. #program base.";
    let mission = task(text, 2, 5).mission;
    let pieces = mission.pieces().iter();
    assert_eq!(
        Vec::from_iter(pieces.map(|it| (
            it.kind,
            it.type_name(),
            Sense::ALL.map(|sense| it.ports(sense))
        ))),
        [
            (Kind::Custom, "target2", [2, 0]),
            (Kind::Blocker, "blocker", [0, 0]),
            (Kind::Source, "source", [0, 1]),
            (Kind::Custom, "f(2)", [2, 3]),
        ]
    );
    assert_eq!(mission.warnings(), []);
}

#[test]
fn a_mission_may_choose_its_grid_unless_it_is_overridden() {
    let grid = |text: &str, width: Option<u32>, constant: &str| {
        let mut overrides = Overrides::default();
        (overrides.width, overrides.constants) = (width, Vec::from_iter(constant.parse()));
        let read = read_task(&[("m.lp", format!("type(1..width,blocker).\n{text}"))], &overrides);
        read.map_err(|error| error.to_string()).map(|(task, _)| {
            assert_eq!(task.mission.pieces().len(), task.grid.width() as usize);
            (task.grid.dimensions(), task.grid.width())
        })
    };
    let own = "#const width = n. #const n = 4. #const dimensions = 1.";
    assert_eq!([grid("", None, ""), grid(own, None, "")], [Ok((2, 10)), Ok((1, 4))]);
    assert_eq!([grid(own, Some(7), ""), grid(own, None, "n=5")], [Ok((1, 7)), Ok((1, 5))]);
    assert_eq!(grid(own, None, "dimensions=3"), Ok((3, 4)));
    let marked = "#const width=3. [default] #const width=6. [override] #const dimensions=width.";
    assert_eq!([grid(marked, None, ""), grid(marked, Some(2), "")], [Ok((6, 6)), Ok((2, 2))]);
    for bad in ["#const width=0.", "#const width=-1.", "#const dimensions=9.", "#const width=a."] {
        let message = grid(bad, None, "").unwrap_err();
        assert!(message.starts_with("m.lp: line 2: ") && message.contains("grid"), "{message}");
    }
    assert_eq!(grid("#const width=0.", Some(3), ""), Ok((2, 3)));
}

#[test]
fn several_files_are_one_program_and_messages_name_the_file() {
    let read = |second: &str| {
        let files = [("a.lp", "#const k=1. type(s,source; t(1..n),odd)."), ("b.lp", second)];
        read_task(&files, &Overrides::default()).map_err(|error| error.to_string())
    };
    let (task, warnings) = read("#const n=2.\ngraph_edge(s,t(k)). #show lit/1.").unwrap();
    assert_eq!((task.mission.pieces().len(), task.mission.edges()), (3, &[(0, 1)][..]));
    let warnings = Vec::from_iter(warnings.iter().map(ToString::to_string));
    assert!(warnings[0].starts_with("b.lp: line 2: #show lit/1 is ignored"), "{warnings:?}");
    assert!(warnings[1].starts_with("a.lp: line 1: odd is no known type"), "{warnings:?}");
    assert_eq!(read("\n#const k=2.").unwrap_err(), "b.lp: line 2: the constant k is defined twice");
    assert!(read("#const n=x.").unwrap_err().starts_with("a.lp: line 1: `x`"));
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
