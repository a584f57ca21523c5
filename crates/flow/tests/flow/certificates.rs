//! The checkers refuse what is wrong.

use gridsmith_flow::Node::{Fixed, Sink, Source, Switch, Transit};
use gridsmith_flow::run::Budget;
use gridsmith_flow::{Cut, Flow, Fraction, Network, Outcome, Violation};

use crate::support::network;

fn fractions(text: &str) -> Vec<Fraction> {
    text.split(' ').map(|word| word.parse().unwrap()).collect()
}

fn fork(supply: gridsmith_flow::Node) -> Network {
    let edges = [(0, 1, Some(8)), (1, 2, None), (1, 3, None)];
    network(&[supply, Transit, Sink(3), Sink(9)], &edges, &[1])
}

#[test]
fn each_rule_of_a_flow_is_checked() {
    for (supply, flows, expected) in [
        (Fixed(5), "5 5/2 5/2", Ok(())),
        (Source(9), "9 3 3", Err(Violation::Capacity { edge: 0 })),
        (Source(9), "0 -1 -1", Err(Violation::Capacity { edge: 1 })),
        (Fixed(5), "5 2 3", Err(Violation::UnequalShares { node: 1 })),
        (Fixed(5), "4 2 2", Err(Violation::Amount { node: 0 })),
        (Switch(5), "4 2 2", Err(Violation::Amount { node: 0 })),
        (Source(5), "6 3 3", Err(Violation::Amount { node: 0 })),
        (Source(5), "5 2 2", Err(Violation::Amount { node: 1 })),
        (Source(9), "8 4 4", Err(Violation::Amount { node: 2 })),
        (Source(9), "0 0", Err(Violation::WrongSize)),
    ] {
        let network = fork(supply);
        let checked = Flow::new(&network, fractions(flows)).and_then(|flow| flow.check(&network));
        assert_eq!(checked, expected.map_err(Into::into), "{flows}");
    }
}

#[test]
fn a_cut_must_be_overloaded_to_prove_infeasibility() {
    for (supply, weights, expected) in [
        (7, "1/2 1/2 1 0", Ok(())),
        (6, "1/2 1/2 1 0", Err(Violation::Cut)),
        (7, "1 1 1 0", Err(Violation::Cut)),
        (6, "0 0 1 -1", Err(Violation::Cut)),
        (7, "1", Err(Violation::WrongSize)),
    ] {
        let checked = Cut::new(fractions(weights)).check_infeasible(&fork(Fixed(supply)));
        assert_eq!(checked, expected.map_err(Into::into), "{weights}");
    }
}

#[test]
fn a_lesser_flow_is_not_optimal() {
    let network = fork(Source(9));
    let Ok(Outcome::Optimal(mut optimum)) = network.solve(&Budget::unlimited()) else { panic!() };
    assert_eq!(optimum.cut.upper_bound(&network), Ok(6.into()));
    optimum.flow = Flow::new(&network, fractions("4 2 2")).unwrap();
    assert_eq!(optimum.check(&network), Err(Violation::Cut.into()));
}

#[cfg(feature = "serde")]
#[test]
fn a_saved_proof_is_checked_afresh() {
    let network = fork(Fixed(5));
    let Ok(Outcome::Optimal(optimum)) = network.solve(&Budget::unlimited()) else { panic!() };
    let saved = serde_json::to_string(&(network, optimum)).unwrap();
    let check = |text: &str| {
        let (network, optimum): (_, gridsmith_flow::Optimum) = serde_json::from_str(text).unwrap();
        optimum.check(&network)
    };
    assert_eq!(check(&saved), Ok(()));
    assert_eq!(
        check(&saved.replace(r#""value":"5""#, r#""value":"6""#)),
        Err(Violation::Value.into())
    );
    let unbalanced = saved.replace(r#"amounts":["5","0""#, r#"amounts":["5","1""#);
    assert_eq!(check(&unbalanced), Err(Violation::Balance { node: 1 }.into()));
}
