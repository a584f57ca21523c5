//! Reading and writing DIMACS text.

use gridsmith_flow::{FlowError, MaxFlowProblem};
use proptest::prelude::*;

use crate::support::seeded;

#[test]
fn untidy_text_is_read_and_written_back_tidily() {
    let text =
        "\u{feff}C-- a note\r\n\r\n P MAX\u{a0}3\t2 \r\nN 3 T\r\nA 1 2 7\r\nn 1 s\na 2 3 4\u{a0}";
    let problem = MaxFlowProblem::from_dimacs(text).unwrap();
    assert_eq!(problem, MaxFlowProblem::new(3, 0, 2).with_edges([(0, 1, 7), (1, 2, 4)]));
    assert_eq!(problem.to_dimacs(), "p max 3 2\nn 1 s\nn 3 t\na 1 2 7\na 2 3 4\n");
}

#[test]
fn errors_give_the_line_and_the_cause() {
    for (text, message) in [
        ("", "line 1: the problem line is missing"),
        ("c\na 1 2 3", "line 2: expected `p max NODES EDGES` first"),
        ("p min 2 1", "line 1: expected `p max NODES EDGES`"),
        ("p max 9000000000 1\nx", "line 1: there are 9000000000 nodes, and the limit is 16777216"),
        ("p max 2 0\np max 2 0", "line 2: the problem line is given twice"),
        ("p max 2 0\nn 1 s\nn 2 s", "line 3: the source is given twice"),
        ("p max 2 0\nn 1 s\nn 1 t", "line 3: the source and the sink are the same node"),
        ("p max 2 0\nn 1 s", "line 2: the sink is missing"),
        ("p max 2 1\na 0 1 1", "line 2: there is no node 0"),
        ("p max 2 1\na 1 3 1", "line 2: there is no node 3"),
        ("p max 2 1\na 1 2 -1", "line 2: the capacity must be a whole number"),
        ("p max 2 1\na 1 2 0 9", "line 2: expected `a FROM TO CAPACITY`"),
        ("p max 2 9000000000\nn 1 s\nn 2 t", "line 3: the problem line promises 9000000000 edges"),
    ] {
        let error = MaxFlowProblem::from_dimacs(text).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn damaged_text_is_refused_or_solved() {
    let text = "p max 4 3\nn 1 s\nn 4 t\na 1 2 7\na 2 3 18446744073709551615\na 3 4 2\n";
    proptest!(seeded(1000), |(start in 0..text.len(), lost in 0..3_usize, put in "[0-9acnpst é\n-]{0,2}")| {
        let damaged = [&text[..start], &put, &text[text.len().min(start + lost)..]].concat();
        match MaxFlowProblem::from_dimacs(&damaged) {
            Ok(problem) => prop_assert_eq!(problem.solve().unwrap().check(&problem), Ok(())),
            Err(FlowError::Dimacs { line, .. }) => prop_assert!(line <= damaged.lines().count()),
            Err(other) => panic!("{other}"),
        }
    });
}
