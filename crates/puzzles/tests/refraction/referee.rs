use gridsmith_puzzles::refraction::{Rule, Task, judge, read_atoms};

use crate::task;

const ATOMS: &str = "at(s,0,0) at(s,1,0) port(s,(0,lt),out) at(b,0,2) at(b,1,0) port(b,(0,gt),in) port(b,(1,lt),out) \
at(t,0,2) at(t,1,1) port(t,(1,gt),in) at(x,0,1) at(x,1,1)";

fn corner() -> Task {
    task("type(s,source; b,bender; t,target; x,blocker). graph_edge(s,b; b,t).", 2, 4)
}

fn broken(task: &Task, atoms: &str) -> Vec<Rule> {
    let mut rules: Vec<Rule> =
        judge(task, &read_atoms(atoms).unwrap()).violations.iter().map(|it| it.rule).collect();
    rules.dedup();
    rules
}

#[test]
fn each_rule_is_named_when_it_is_broken() {
    use Rule::{Bend, Edge, Overlap, Ports, Position, Sides};
    for (from, to, rules) in [
        ("at(x,0,1)", "at(x,0,1) at(x,0,1)", &[][..]),
        ("at(x,0,1)", "at(x,0,4)", &[Position]),
        ("at(x,0,1)", "at(x,0,1) at(x,0,0)", &[Position]),
        ("at(x,0,1)", "at(x,0,1) at(y,0,0)", &[Position]),
        ("at(x,0,1) at(x,1,1)", "at(x,0,0) at(x,1,0)", &[Overlap]),
        ("at(x,0,1)", "at(x,0,1) port(x,(0,lt),in)", &[Ports]),
        ("port(b,(1,lt),out)", "port(b,(0,gt),out)", &[Sides, Edge]),
        ("port(b,(1,lt),out)", "port(b,(0,lt),out)", &[Bend, Edge]),
        ("at(x,1,1)", "at(x,1,0)", &[Edge]),
        ("port(s,(0,lt)", "port(s,(0,gt)", &[Edge]),
    ] {
        assert_eq!(broken(&corner(), &ATOMS.replace(from, to)), rules, "{to}");
    }
}

#[test]
fn so_is_each_wish() {
    let mut wishful = corner();
    (wishful.wishes.spacing, wishful.wishes.pins) = (2, read_atoms("at(s,0,1)").unwrap());
    wishful.wishes.symmetry = Some(gridsmith_puzzles::refraction::Symmetry::HalfTurn);
    assert_eq!(broken(&wishful, ATOMS), [Rule::Pin, Rule::Spacing, Rule::Symmetry]);

    let cross = "at(a,0,0) at(a,1,1) port(a,(0,lt),out) at(b,0,2) at(b,1,1) port(b,(0,gt),in) \
    at(c,0,1) at(c,1,0) port(c,(1,lt),out) at(d,0,1) at(d,1,2) port(d,(1,gt),in)";
    for (edges, rule) in [("a,b; c,d", Rule::Crossing), ("a,b", Rule::ExtraBeam)] {
        let mut task =
            task(&format!("type((a;c),source; (b;d),target). graph_edge({edges})."), 2, 3);
        assert_eq!(broken(&task, cross), []);
        (task.wishes.forbids_crossings, task.wishes.forbids_extra_beams) = (true, true);
        assert_eq!(broken(&task, cross), [rule]);
    }
}
